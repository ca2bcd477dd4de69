"""Lemmas from simplemma, which sees no tags, mended where the tag says that it is wrong."""

import re
from collections.abc import Container

from simplemma import lemmatize

_INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR"})
_CLITICS = {"n't": "not", "'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will"}
_CLITICS |= {"'d": "would", "wo": "will", "ca": "can", "sha": "shall"}
# Past forms that are also other words, and plurals that are also verbs.
_PASTS = (
    "left:leave thought:think born:bear borne:bear bore:bear felt:feel gone:go won:win broke:break "
    "rose:rise shot:shoot saw:see found:find fell:fall lay:lie bound:bind wound:wind ground:grind "
    "bit:bite lit:light stole:steal spoke:speak drove:drive dove:dive struck:strike stuck:stick"
)
_PLURALS = "lives:life wives:wife leaves:leaf thieves:thief shelves:shelf skies:sky halves:half"
_IRREGULAR = {
    (form, tag): lemma
    for forms, tags in ((_PASTS, ("VBD", "VBN")), (_PLURALS, ("NNS",)))
    for form, lemma in (pair.split(":") for pair in forms.split())
    for tag in tags
}
_SUFFIXES = {"VBG": "ing", "VBD": "ed", "VBN": "ed", "VBZ": "s", "NNS": "s"}
_WANTS_E = re.compile(r"(?:^|[^aeiou])[aeiou][^aeiouwxy]$")


def lemma_of(word: str, tag: str, features: Container[str]) -> str:
    """Return a word's lemma. `features` tells which words are common, as `w=word`."""
    if tag in ("NNP", "NNPS", "POS"):
        return word
    lower = word.lower().replace("’", "'")
    if lower in _CLITICS and tag[0] in "VMR":
        return _CLITICS[lower]
    if tag not in _INFLECTED or not lower.isalpha():
        return lower
    lemma = _IRREGULAR.get((lower, tag)) or lemmatize(lower, "en").lower()
    stem = lower.removesuffix(_SUFFIXES.get(tag, ""))
    if len(stem) < 3 or stem == lower or (lemma != lower and f"w={lemma}" in features):
        return lemma
    if lower.endswith("s"):
        guesses = [] if lower.endswith(("ss", "ics", "ws", "ies", "us", "is")) else [stem]
    elif stem[-1] == stem[-2]:
        guesses = [stem, stem[:-1]] if stem[-1] in "lsfz" else [stem[:-1], stem]
    else:
        guesses = [stem + "e", stem] if _WANTS_E.search(stem) else [stem, stem + "e"]
    return next((guess for guess in guesses if f"w={guess}" in features), lemma)
