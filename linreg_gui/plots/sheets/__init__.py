"""Numbers and words: the readout and the worked arithmetic."""
