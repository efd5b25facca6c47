"""Gradient descent on any least-squares problem: the rules, a run, and what α will do."""
