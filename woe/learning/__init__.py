"""The matcher, the corpus that it fills, and the trainers that read it."""
