"""A whole lecture as a PDF, a deck or a web page."""
