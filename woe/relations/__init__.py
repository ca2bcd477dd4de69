"""Extractors for one chosen relation, and the sources of their labels."""
