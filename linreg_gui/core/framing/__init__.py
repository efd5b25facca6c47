"""What part of J and of the data is in view, and when. It is the same for any way of drawing."""
