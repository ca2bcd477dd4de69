"""From text to parsed sentences, noun phrases and the collapsed dependency graph."""
