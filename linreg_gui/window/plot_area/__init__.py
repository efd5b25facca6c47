"""The plots, and the bars above and below them."""
