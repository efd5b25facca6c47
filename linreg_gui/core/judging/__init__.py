"""How good a model is on rows that it has not seen, and whether the user's own run is right."""
