"""The ways in which an article refers to its subject, in the paper's order of trust."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from woe.text.records import Span
from woe.wikipedia.titles import plain_name

_POSSESSIVES = {"He": "his", "She": "her", "It": "its", "They": "their"}
_OPENING_PRONOUN = re.compile(r"[.\n] ?(He|She|It|They) ")
_BOLD = re.compile(r"'''([^'\n\[\]{}]{2,100}(?:'[^'\n\[\]{}]{1,50})?)'''")
# The noun phrase after "is a", up to the first word that cannot be part of it.
_LINKING = "of|in|on|at|by|for|from|to|with|as|that|which|who|and|near|between"
_DEFINITION = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the) ((?:[\w'’–-]+ ){0,8}?[a-z]{3,})"
    rf"(?=[,.;]| \(| (?:{_LINKING}|built|written|known|made|held|set)\b"
    rf"| [a-z]+(?:ed|ing) (?:(?:{_LINKING}|the|an?)\b|[A-Z0-9]))"
)
_NAME_BEFORE = re.compile(
    r"(?<![\w'’])(?!(?:The|In|On|At|As|When|After|But|Mrs?|Dr|Sir)\b)[A-Z][\w.]* $"
)
_NAME_AFTER = re.compile(r" [A-Z]|-\w")


class Mention(NamedTuple):
    """A place where a sentence refers to the subject."""

    span: Span
    heuristic: str


def find_words(phrase: str, text: str) -> Iterator[Span]:
    """Yield each place where the text has the phrase as whole words."""
    start = text.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end
        start = text.find(phrase, end)


def bold_names(lead: str) -> list[str]:
    """Return the names that the wikitext of a lead sets in bold."""
    return [name.strip() for name in _BOLD.findall(lead)]


def defined_type(first_paragraph: str) -> str | None:
    """Return the noun that defines the subject.

    >>> defined_type("Skarn is a small fishing village located on the Arle.")
    'village'
    """
    found = _DEFINITION.search(first_paragraph, 0, 600)
    return found[1].rpartition(" ")[2] if found else None


def main_pronoun(text: str, may_be_person: bool) -> str | None:
    """Return the pronoun that starts most sentences. A plot's "he" is never the film."""
    counts = Counter(_OPENING_PRONOUN.findall(text))
    allowed = (p for p, _ in counts.most_common() if may_be_person or p in ("It", "They"))
    return next(allowed, None)


class Subject:
    """Finds the mentions of one article's subject."""

    def __init__(
        self, title: str, synonyms: Iterable[str], types: Iterable[str], pronoun: str | None
    ) -> None:
        name = plain_name(title)
        short = name.partition(", ")[0]
        self.names = {name: "full_name"}
        for synonym in (short, *synonyms):
            if len(synonym) > 2:
                self.names.setdefault(synonym, "synonym")
        words = short.removesuffix(" Jr.").removesuffix(" Sr.").split()
        self._phrases = dict(self.names)
        for cut in range(1, len(words)):
            for part in (words[:cut], words[cut:]):
                if all(w[0].isupper() and len(w) > 2 and w != "The" for w in (part[0], part[-1])):
                    self._phrases.setdefault(" ".join(part), "partial_name")
        for noun in types:
            self._phrases |= {f"{article} {noun}": "the_type" for article in ("The", "the")}
        if pronoun:
            forms = [pronoun, _POSSESSIVES[pronoun].capitalize()]
            # Inside a sentence, "it" and "they" usually mean something nearer.
            forms += [form.lower() for form in forms if pronoun in ("He", "She")]
            self._phrases |= dict.fromkeys(forms, "pronoun")

    def mentions(self, sentence: str) -> list[Mention]:
        """Return the mentions in a sentence, the most trusted first."""
        return [
            Mention(span, heuristic)
            for phrase, heuristic in self._phrases.items()
            if phrase in sentence
            for span in find_words(phrase, sentence)
            if heuristic not in ("partial_name", "synonym") or _stands_alone(span, sentence)
        ]


def _stands_alone(span: Span, sentence: str) -> bool:
    """Tell "Rudge" from "John Rudge" and "Rudge Street"."""
    before = sentence[max(span[0] - 30, 0) : span[0]]
    return not _NAME_BEFORE.search(before) and not _NAME_AFTER.match(sentence, span[1])
