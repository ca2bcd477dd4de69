"""A fact that is worded but not yet weighed."""

from typing import NamedTuple


class Draft(NamedTuple):
    """What a rule proposes. It becomes a fact only if its pattern was learned.

    `heads` are those of the arguments, `predicates` the tokens whose marks the fact takes, and
    `cues` name the constructions that it rests on.
    """

    rule: str
    pattern: str
    relation: list[int]
    arguments: list[list[int]]
    heads: tuple[int, ...]
    predicates: tuple[int, ...]
    cues: tuple[str, ...] = ()
    implied: str = ""
