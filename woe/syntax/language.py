"""Tell English prose from what would only give nonsense facts."""

import re
from functools import lru_cache

from simplemma import is_known

WORD = re.compile(r"[^\W\d_]{2,}")
_PARTICLE = re.compile(r"(?: (?:van|von|der|de|du|di|da|la|le|al))+(?= [A-Z])")
_NUMBER = re.compile(r"(?<!\S)[-+$£€(]*\d")
_LATIN = re.compile("[A-Za-z\xc0-\u024f]")
_LETTER = re.compile(r"[^\W\d_]")
_ENGLISH = frozenset(
    "the and of to is was with that for are were has have had from by this it he she they not "
    "be at his her which but said".split()
)
_GLUE = _ENGLISH | {"a", "an", "in", "on", "as", "or", "its", "after"}
# Frequent words of other languages, which an English dictionary lists as loans or abbreviations.
_FOREIGN = frozenset(
    "de la le les el los las un une una uno del al du des et est en es se que qui con por para "
    "su il di che non per da em um uma os das der den dem und ist ein eine mit von zu im auf "
    "sich nicht het een van op te og er av ett och som ja ei na ne je sa si au aux sur dans par "
    "sie wir ich es hat bei aus als".split()
)


def objection(sentence: str) -> str | None:
    """Return `not_english` or `table` for a sentence to skip, or else None.

    >>> objection("Die Mühle steht am Fluss und mahlt."), objection("Otters eat crabs.")
    ('not_english', None)
    """
    tokens = sentence.split()
    english = len(_ENGLISH.intersection(tokens))
    if english >= 3 and english * 10 >= len(tokens):
        return None
    numbers = len(_NUMBER.findall(sentence))
    is_numeric = numbers * 10 >= len(tokens) * 3
    if (
        is_numeric
        and numbers >= 4
        and sum(token.lower() in _GLUE for token in tokens) * 4 < numbers
    ):
        return "table"
    if not sentence.isascii() and len(_LATIN.findall(sentence)) * 3 < len(
        _LETTER.findall(sentence)
    ):
        return "not_english"
    if english >= 2 and english * 8 >= len(tokens):
        return None
    # A capitalised word may be a name, in any language.
    words = [word for word in WORD.findall(_PARTICLE.sub("", sentence)) if word.islower()]
    unknown = sum(map(_is_foreign, words))
    english += any(
        word.endswith(("ed", "ing")) and len(word) > 5 and not _is_foreign(word) for word in words
    )
    if unknown < 2 or unknown < len(words) * 0.4 + 2 * english:
        return None
    return "table" if is_numeric else "not_english"


@lru_cache(50_000)
def _is_foreign(word: str) -> bool:
    return word in _FOREIGN or not is_known(word, "en")
