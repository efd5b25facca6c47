"""The mathematics, and the immutable experiment with its analysis. No Qt, no files."""
