"""The sample of a corpus that the shallow extractors learn from."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from woe.learning.corpus import Match, read_matches, read_unmatched
from woe.learning.examples import sample
from woe.text.records import Sentence

# Patterns are counted over the whole corpus. The other models level off before these sizes,
# which keep time and memory bounded for a corpus of any size.
MAX_MATCHES, MAX_UNMATCHED, MAX_SELF_LABELLED = 25_000, 12_000, 12_000
MIN_UNMATCHED = 200
"""With fewer, negatives come from the matched sentences too."""


class Material(NamedTuple):
    """Matches, sentences that match nothing, and the sentences for TextRunner to label."""

    matches: list[Match]
    unmatched: list[Sentence]
    parsed: list[Sentence]

    @classmethod
    def read(cls, corpus: Path) -> "Material":
        matches = sample(read_matches(corpus), MAX_MATCHES)
        others = sample((record.sentence for record in read_unmatched(corpus)), MAX_UNMATCHED)
        # TextRunner labels any parsed text, so matched sentences fill up a small sample.
        distinct = {s.text: s for s in chain(others, (match.sentence for match in matches))}
        parsed = list(distinct.values())[:MAX_SELF_LABELLED]
        return cls(matches, others if len(others) >= MIN_UNMATCHED else parsed, parsed)
