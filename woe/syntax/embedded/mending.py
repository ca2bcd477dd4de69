"""Mend the faults that are typical of a small network."""

from collections.abc import Iterable
from itertools import pairwise

from woe.text.records import Sentence

MIN_INSERT = 7
"""In tokens. The network sees across a shorter one."""

_OPENERS = frozenset("which who whom whose where although though after while despite with".split())
_OF_WHOM = (["of", "whom"], ["of", "which"])


def skeleton(sentence: Sentence) -> list[int] | None:
    """Return the tokens outside the long inserts that part a subject from its verb, if any do.

    Such an insert stands between commas, as "which had put it off" does in "the council, which
    had put it off, bought a plough". A long one makes the network lose sight of the subject.
    """
    words, tags, upos = sentence.words, sentence.tags, sentence.upos
    if words.count(",") < 2:
        return None
    inserted: set[int] = set()
    for start, end in pairwise(token for token, word in enumerate(words) if word == ","):
        after = [tag for tag in tags[end + 1 : end + 3] if tag != "RB"]
        if (
            end - start > MIN_INSERT
            and upos[start - 1] in ("NOUN", "PROPN")
            and after[:1] in (["VBD"], ["VBZ"], ["VBP"], ["VBN"], ["MD"])
            and (words[start + 1] in _OPENERS or words[start + 2 : start + 4] in _OF_WHOM)
        ):
            inserted.update(range(start, end + 1))
    return [token for token in range(len(words)) if token not in inserted] if inserted else None


def graft(sentence: Sentence, kept: list[int], bare: Sentence) -> None:
    """Take the parse of the tokens `kept` from `bare`, and hang the inserts from it."""
    if (
        not sentence.certainty
        or not bare.certainty
        or _doubt(bare, range(len(kept))) >= _doubt(sentence, kept)
    ):
        return
    for own, token in enumerate(kept):
        sentence.heads[token] = kept[bare.heads[own]] if bare.heads[own] >= 0 else -1
        for column in ("upos", "tags", "lemmas", "deps", "certainty"):
            getattr(sentence, column)[token] = getattr(bare, column)[own]
    for token in set(range(len(sentence.words))).difference(kept):
        if sentence.heads[token] < 0:
            sentence.heads[token] = max((t for t in kept if t < token), default=kept[0])
            sentence.deps[token] = "parataxis"


def reconcile(sentence: Sentence) -> None:
    """Tags and arcs are chosen apart. Where they disagree, keep the reading that both allow."""
    upos, heads, deps = sentence.upos, sentence.heads, sentence.deps
    for token, dep in enumerate(deps):
        head = heads[token]
        if dep == "obj" and upos[head] in ("NOUN", "PROPN") and head < token:  # "coaches rowers"
            ends_in_s = sentence.words[head].lower().endswith("s")
            upos[head], sentence.tags[head] = "VERB", "VBZ" if ends_in_s else "VBP"
        elif dep == "flat" and (upos[head], upos[token]) == ("NOUN", "PROPN") and token == head + 1:
            if upos[token + 1 : token + 2] == ["PROPN"]:
                _make_title(sentence, head, token)
        elif dep in ("obj", "iobj") and sentence.tags[token : token + 2] == ["NN", "NNP"]:
            is_bare = all(deps[t] not in ("det", "nmod:poss") for t in range(head, token))
            if is_bare and heads[token + 1] == head and deps[token + 1] in ("obj", "xcomp"):
                heads[token], deps[token], deps[token + 1] = token + 1, "nmod:desc", "obj"
        elif dep == "compound" and head == token + 1 and sentence.tags[head] in ("VBZ", "VBD"):
            has_subject = any(heads[t] == head and deps[t].startswith("nsubj") for t in range(head))
            deps[token] = dep if has_subject else "nsubj"


def _doubt(sentence: Sentence, tokens: Iterable[int]) -> float:
    sure = sentence.certainty or []
    return sum(1 - sure[token] for token in tokens if sentence.deps[token] != "punct")


def _make_title(sentence: Sentence, noun: int, name: int) -> None:
    """In "sculptor Dina Roth" a common noun is no part of the name, but its title."""
    heads, deps = sentence.heads, sentence.deps
    for token in range(name + 1, len(heads)):
        heads[token] = name if heads[token] == noun else heads[token]
    for token in range(noun):
        if heads[token] == noun and deps[token] in ("case", "cc", "cop", "nsubj", "mark"):
            heads[token] = name
    heads[name], deps[name] = heads[noun], deps[noun]
    heads[noun], deps[noun] = name, "nmod:desc"
