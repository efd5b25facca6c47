"""What surrounds the plots in a talk."""
