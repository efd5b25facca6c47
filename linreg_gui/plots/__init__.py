"""Plots draw a frame and report gestures. They hold no other truth."""
