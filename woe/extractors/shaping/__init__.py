"""The extractor `woe`: learned patterns choose the facts, and these rules word them."""
