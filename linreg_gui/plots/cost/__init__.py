"""J over θ, and J over the steps."""
