"""Tables as people save them, read into a dataset."""
