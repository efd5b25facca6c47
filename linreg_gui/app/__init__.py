"""The user's work, and all that can be done to it. It uses QtCore and no widget."""
