"""Setting words and mathematics."""
