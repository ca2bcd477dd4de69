"""From parsed sentences to facts."""
