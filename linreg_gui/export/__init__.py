"""Figures and video, from the plots that draw the screen."""
