"""The tagger and parser that ship in the wheel."""
