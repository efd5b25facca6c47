"""Tables in, saved experiments, numbers out. No Qt."""
