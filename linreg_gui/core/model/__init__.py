"""An experiment worked out: its design matrix, its exact solution and its run."""
