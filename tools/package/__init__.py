"""The app as a folder that needs no Python, and on Windows its installer."""
