"""Samples, lessons and icons, installed as linreg_gui.resources."""
