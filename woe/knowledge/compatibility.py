"""Which strings may be synonyms at all. Look-alikes are Resolver's typical error."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from woe.extractors.names import gender_of

MAX_LONGER = 50

# A name is the same with or without these.
_LEGAL = frozenset("inc corp corporation co company ltd limited plc llc ag sa nv fc".split())
_LINKS = frozenset({"of", "and", "for", "&", "the"})
# A name with one of these more is another thing: West Virginia, Oxford University.
_DISTINGUISHING = frozenset(
    "north south east west northern southern eastern western central new old upper lower great "
    "greater little jr sr ii iii iv lake mount fort port saint st san cape university college "
    "school city county river island street road united national royal air bank first second "
    "of and or in at for on to from 's".split()
)
_ACCENT = re.compile("[\u0300-\u036f]")
_SPACES = str.maketrans("-–,", "   ")
_NEGATIONS = frozenset({"not", "never", "no"})
_PREPOSITIONS = frozenset(
    "of in on at to for from by with as into against after before over under".split()
)
_LIGHT = frozenset("his her its their own again both".split())
_LIMITING = frozenset(
    "allegedly reportedly supposedly formerly previously partially unsuccessfully possibly "
    "apparently seemingly ostensibly purportedly probably scarcely "
    "falsely wrongly mistakenly virtually assembly monopoly".split()
)
PLACES = frozenset({"in", "at", "on"})


def words_of(name: str) -> list[str]:
    """Return a name's words, without accents, hyphens and legal endings."""
    words = _ACCENT.sub("", normalize("NFD", name)).translate(_SPACES).split()
    words = words[words[:1] == ["the"] :]
    kept = [word for word in words if word not in _LEGAL]
    # Watford FC is not Watford.
    return [*kept, "co"] if len(kept) == 1 < len(words) else kept or words or [name]


def name_relation(one: list[str], other: list[str]) -> str | None:
    """Return how two names are alike, if they are.

    They are the `same`, they differ in `spacing`, one is the other's `initials`, one has a `typo`,
    or the shorter is the longer's `start`, `surname` or other `ending`, or lacks its `middle` name
    or an `inner` word.
    """
    short, long = sorted((one, other), key=len)
    if short == long:
        return "same"
    if "".join(short) == "".join(long) and len("".join(short)) > 4:
        return "spacing"
    if len(short) == 1 and len(short[0]) > 1 and short[0] == initials(long):
        return "initials"
    if len(short) == len(long):
        differing = [(a, b) for a, b in zip(short, long, strict=True) if a != b]
        (a, b), *rest = differing
        is_word = a.isalpha() and b.isalpha() and min(len(a), len(b)) >= 5
        return "typo" if not rest and is_word and Levenshtein.distance(a, b) == 1 else None
    remaining = iter(long)
    extra = set(long) - set(short)
    if not all(word in remaining for word in short) or extra & _DISTINGUISHING:
        return None
    if any(character.isdigit() for word in extra for character in word):
        return None
    if short[-1] == long[-1]:
        if len(short) == 1 or short[0] != long[0]:
            return "surname" if gender_of(long[0].title()) else "ending"
        is_person = len(short) == 2 and len(extra) < 3 and gender_of(short[0].title())
        return "middle" if is_person or all(len(word) == 1 for word in extra) else "inner"
    return "start" if short[0] == long[0] else None


def initials(words: list[str]) -> str:
    return "".join(word[0] for word in words if word not in _LINKS)


def longer_forms(names: dict[int, list[str]]) -> Iterator[tuple[int, list[int]]]:
    """Yield each name with the names that may spell it out, found through their rarest word."""
    by_word, by_letters = defaultdict(list), defaultdict(list)
    for name, words in names.items():
        for word in set(words):
            by_word[word].append(name)
        by_letters["".join(words)].append(name)
        if len(words) > 2:
            by_letters[initials(words)].append(name)
    for name, words in names.items():
        holders = min((by_word[word] for word in words), key=len)
        others = {*holders[: MAX_LONGER + 1], *by_letters["".join(words)][: MAX_LONGER + 1]}
        if len(holders) <= MAX_LONGER:
            wanted = set(words)
            yield (
                name,
                sorted(
                    other
                    for other in others - {name}
                    if len(names[other]) >= len(words)
                    and (wanted <= set(names[other]) or name_relation(words, names[other]))
                ),
            )


def is_rewording(one: list[str], other: list[str]) -> bool:
    """Tell whether two relations differ only in light words: "be chair of", "serve as chair of"."""
    first, second = _gist(one), _gist(other)
    return bool(first) and first == second and not _PREPOSITIONS.issuperset(first)


def _gist(words: list[str]) -> list[str]:
    start = 2 if words[:2] in (["serve", "as"], ["work", "as"]) and len(words) > 3 else 0
    start += words[:1] in (["be"], ["become"]) and ending(words) != ""
    kept = [
        word
        for word in words[start:]
        if word not in _LIGHT and (not word.endswith("ly") or word in _LIMITING or len(word) < 7)
    ]
    return [*kept[:-1], "in"] if ending(kept) in PLACES else kept


def may_be_one_relation(one: list[str], other: list[str]) -> bool:
    """Rule out a relation and its negation or passive, and "move to" and "move from"."""
    if _NEGATIONS.isdisjoint(one) != _NEGATIONS.isdisjoint(other):
        return False
    ends = {ending(one), ending(other)}
    return (
        len(ends) == 1 or ends <= PLACES or not ends & {"by", "from", "against", "before", "after"}
    )


def ending(words: Iterable[str]) -> str:
    *_, last = "", *words
    return last if last in _PREPOSITIONS else ""
