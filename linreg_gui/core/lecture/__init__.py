"""What a lecturer adds to a scene: words with formulas, and marks on the plots."""
