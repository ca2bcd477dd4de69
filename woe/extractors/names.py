"""Find the names in a sentence, and tell which are people's."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from woe.extractors.normal import HONORIFICS
from woe.text.records import Sentence

SAYING = frozenset("say tell add warn insist admit explain believe announce claim".split())

_GENDERS = dict.fromkeys("mr sir lord king prince".split(), "he")
_GENDERS |= dict.fromkeys("mrs ms miss dame lady queen princess baroness".split(), "she")
_TITLES = HONORIFICS | _GENDERS.keys()
_TITLES |= set(
    "president minister secretary chancellor senator governor mayor judge justice professor "
    "general colonel captain chairman director ceo mp bishop pope sen gov gen rep".split()
)
_NO_SURNAME = frozenset(
    "inc corp co ltd plc llc group bank company university college school institute party union "
    "club city united county state states street road avenue park river island islands church "
    "hospital museum library centre center hall award awards prize cup open league council "
    "commission committee association society foundation trust fund office house court "
    "airport airways airlines motors records systems news times show band act war day".split()
)
_PARTICLES = frozenset("van von der de da di la le al bin el -".split())


class Name(NamedTuple):
    """A run of proper nouns, without its title. `gender` is "he", "she", "person" or unknown."""

    start: int
    end: int
    words: list[str]
    gender: str | None
    is_thing: bool


def find_names(sentence: Sentence) -> Iterator[Name]:
    """Yield the names in order."""
    upos, words = sentence.upos, sentence.words
    end = 0
    for start, kind in enumerate(upos):
        if kind != "PROPN" or start < end:
            continue
        end = start + 1
        while end < len(upos) and (
            upos[end] == "PROPN"
            or (words[end] in _PARTICLES and upos[end + 1 : end + 2] == ["PROPN"])
        ):
            end += 1
        yield _name(sentence, start, end)


def gender_of(given: str) -> str | None:
    return _given_names().get(given)


def _name(sentence: Sentence, start: int, end: int) -> Name:
    words = sentence.words
    gender, first = None, start
    for token in range(start, end - 1):
        if (word := words[token].lower().rstrip(".")) in _TITLES:
            gender, start = _GENDERS.get(word, "person"), token + 1
    given = next((t for t in range(start, end - 1) if gender_of(words[t])), None)
    if words[end - 1].lower().rstrip(".") in _NO_SURNAME:
        return Name(first, end, words[first:end], None, True)
    if given is not None:  # what stands before a given name is a title: "Chelsea's Ada Lund"
        is_double = given > start + 1 and words[given - 1] == "-"  # "Jean-Pierre"
        start, gender = given - 2 * is_double, gender_of(words[given])
    is_thing = not gender and first > 0 and words[first - 1].lower() == "the"
    if not gender and not is_thing and 2 <= end - start <= 3:
        after = sentence.lemmas[end : end + 2]
        speaks = not SAYING.isdisjoint([*after[:1], *sentence.lemmas[max(first - 1, 0) : first]])
        is_described = first > 0 and sentence.deps[first - 1 : first] == ["nmod:desc"]
        gender = "person" if speaks or is_described or after == [",", "who"] else None
    return Name(start, end, words[start:end], gender, is_thing)


@cache
def _given_names() -> dict[str, str]:
    lines = Path(__file__).with_name("given-names.txt").read_text("utf-8").splitlines()
    return {name: gender for gender, *names in map(str.split, lines) for name in names}
