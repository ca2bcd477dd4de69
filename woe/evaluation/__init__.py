"""Scorers, comparisons and the experiments of the two papers."""
