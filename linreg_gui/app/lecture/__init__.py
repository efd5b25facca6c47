"""Writing scenes, and giving a talk with them."""
