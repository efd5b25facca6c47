"""Numbers and words: the readout, the legend and the worked arithmetic."""
