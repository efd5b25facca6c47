"""Numbers, formulas, scripts and reports."""
