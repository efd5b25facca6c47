"""The settings beside the plots."""
