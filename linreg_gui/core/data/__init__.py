"""Tables of numbers, and the features that are built from their columns."""
