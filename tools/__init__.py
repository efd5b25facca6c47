"""What `run.py` does besides running and testing the app."""
