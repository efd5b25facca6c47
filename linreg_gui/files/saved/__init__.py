"""`.linreg` files: saved work and the built-in lessons."""
