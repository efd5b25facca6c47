"""The rows, and the hypothesis among them."""
