"""See linear regression learn."""
