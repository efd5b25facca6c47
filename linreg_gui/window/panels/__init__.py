"""The panels of the drawer under the plots."""
