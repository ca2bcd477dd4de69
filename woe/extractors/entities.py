"""Resolve pronouns, surnames and "the <type>" to a name, where a document leaves no doubt.

These are the matcher's subject heuristics, carried over to any text that is read in order.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from woe.extractors.names import SAYING, Name, find_names, gender_of
from woe.text.records import Document, Sentence
from woe.wikipedia.titles import plain_name

MEMORY = 4
"""For how many sentences a pronoun can go on meaning the person who was last the topic."""

_PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_QUOTES = frozenset({'"', "“", "”", "``", "''"})
_COMPANY = frozenset({"Inc", "Inc.", "Corp", "Corp.", "Ltd", "Ltd.", "Plc", "plc", "Co", "Co."})
_YEARS_OF_LIFE = re.compile(r"\((?:[^)]*\bborn\b|[^)]*\d{3,4} ?[–-] ?[^)]*\d{3,4}\))")


@dataclass(eq=False, slots=True)
class _Entity:
    name: str
    gender: str | None = None
    seen: int = 0
    """The number of the sentence that last mentioned it."""


class Entities:
    """What one document has named so far.

    A document whose id is a name in its first sentence is taken to be an article about that name.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self._by_name: dict[str, _Entity] = {}
        self._by_part: dict[str, set[_Entity]] = {}
        self._by_type: dict[str, set[str]] = {}
        self._subject: _Entity | None = None
        self._topic: _Entity | None = None
        self._rivals: list[_Entity] = []
        self._number = 0
        self._mentions: dict[int, tuple[int, _Entity]] = {}

    def read(self, sentence: Sentence) -> None:
        """Take in the next sentence."""
        self._number += 1
        self._mentions = {}
        names = {name.start: name for name in find_names(sentence)}
        if self._number == 1:
            self._find_subject(sentence, list(names.values()))
        led = False  # whether a person has been the subject of a clause in this sentence
        for token, tag in enumerate(sentence.tags):
            if name := names.get(token):
                entity, end = self._named(sentence, name), name.end
            elif tag in ("PRP", "PRP$") and (meant := self._meant(sentence, token)):
                entity, end = meant, token + 1
            else:
                continue
            self._mentions[end - 1] = (token, entity)
            entity.seen = self._number
            if not entity.gender:
                continue
            if _is_subject(sentence, token, end) and (not led or not name):
                self._topic, self._rivals, led = entity, [], True
            elif entity is not self._topic and _is_subject(sentence, token, end):
                self._rivals.append(entity)
            elif not self._topic or self._topic.seen < self._number - 1:
                self._topic, self._rivals = entity, []

    def entity(self, sentence: Sentence, tokens: Sequence[int], kind: str) -> str | None:
        """Return the name that an argument of the last sentence stands for."""
        if kind in ("name", "pronoun"):
            start, entity = self._mentions.get(tokens[-1], (0, None))
            # "the mayor of Ash", "Ash and Elm" and "northern Ash" are not Ash.
            before = [sentence.upos[token] for token in tokens if token < start]
            titles = {"DET", "NOUN", "PROPN", "ADJ", "ADV", "PART", "PUNCT", "NUM"}
            is_whole = (
                titles.issuperset(before) if entity and entity.gender else set(before) <= {"DET"}
            )
            is_bare = entity and " " not in entity.name and entity is not self._subject
            # A single word that the text never spells out may be anyone's surname.
            is_known = not is_bare or (kind == "pronoun" and not (entity and entity.gender))
            return entity.name if entity and is_whole and is_known else None
        if kind == "common" and len(tokens) == 2 and sentence.words[tokens[0]].lower() == "the":
            names = self._by_type.get(sentence.words[tokens[1]], ())
            return next(iter(names)) if len(names) == 1 else None
        return None

    def add_type(self, name: str, noun: str) -> None:
        """Note that the text has called the name a company, a film or the like."""
        self._by_type.setdefault(noun, set()).add(name)

    def _find_subject(self, sentence: Sentence, names: list[Name]) -> None:
        title = plain_name(self.document.id)
        parts = title.partition(",")[0].split()
        if not parts or not parts[0][0].isupper() or not set(parts) <= set(sentence.words):
            return
        is_person = _YEARS_OF_LIFE.search(sentence.text) and len(parts) > 1
        subject = _Entity(title, (gender_of(parts[0]) or "person") if is_person else None)
        self._subject = self._by_name[" ".join(parts)] = subject
        if is_person:
            self._by_part[parts[-1]] = {subject}
            for name in names[:1]:  # the full form, with middle names
                if parts[-1] in name.words:
                    self._by_name[" ".join(name.words)] = subject

    def _named(self, sentence: Sentence, name: Name) -> _Entity:
        key = " ".join(name.words)
        owners = self._by_part.get(key, set()) if not name.is_thing else set()
        if name.gender in ("he", "she"):
            owners = {owner for owner in owners if owner.gender in (name.gender, "person", None)}
        if self._subject and self._subject in owners:
            entity = self._subject
        elif len(owners) == 1:
            (entity,) = owners
        elif key in self._by_name:
            entity = self._by_name[key]
        else:
            entity = _Entity(" ".join(sentence.text_of(range(name.start, name.end)).split()))
            self._remember(entity, name)
        # "Federer admitted he" is a person's doing, whatever the name.
        speaks = sentence.upos[name.end : name.end + 1] == ["VERB"] and not name.is_thing
        speaks = speaks and sentence.words[name.end + 1 : name.end + 2] in (["he"], ["she"])
        if (name.gender or speaks) and entity.gender in (None, "person"):
            entity.gender = name.gender or "person"
        return entity

    def _remember(self, entity: _Entity, name: Name) -> None:
        words = name.words
        self._by_name[" ".join(words)] = entity
        if len(words) > 1 and words[-1] in _COMPANY:
            self._by_part.setdefault(" ".join(words[:-1]), set()).add(entity)
            self.add_type(entity.name, "company")
        elif len(words) > 1 and name.gender:
            for cut in range(1, len(words)):
                self._by_part.setdefault(" ".join(words[cut:]), set()).add(entity)

    def _meant(self, sentence: Sentence, token: int) -> _Entity | None:
        word = sentence.words[token].lower()
        if word == "it":
            return self._it(sentence, token)
        if not (gender := _PRONOUNS.get(word)) or _is_quoted(sentence, token):
            return None
        topic = self._topic
        if (
            not topic
            or topic.gender not in (gender, "person")
            or topic.seen < self._number - MEMORY
        ):
            topic = self._subject
        if not topic or topic.gender not in (gender, "person"):
            return None
        if any(rival.gender in (gender, "person") for rival in self._rivals):
            return None
        if word == "him" and topic is self._topic and topic.seen == self._number:
            return None  # "Lund met him" is about someone else
        topic.gender = gender
        return topic

    def _it(self, sentence: Sentence, token: int) -> _Entity | None:
        """Resolve "Acme said it", and an "It" that opens a sentence of an article."""
        if sentence.deps[token : token + 1] == ["expl"]:
            return None
        if token == 0:
            subject = self._subject
            is_fresh = subject and not subject.gender and subject.seen >= self._number - 2
            return subject if is_fresh else None
        _, speaker = self._mentions.get(token - 2, (0, None))
        acts = sentence.lemmas[token + 1 : token + 2] != ["be"]
        reports = acts and sentence.lemmas[token - 1] in SAYING
        return speaker if speaker and not speaker.gender and reports else None


def _is_quoted(sentence: Sentence, token: int) -> bool:
    """Tell whether the word is inside a quotation, where "he" is not the speaker."""
    marks = [place for place, word in enumerate(sentence.words) if word in _QUOTES]
    before = sum(place < token for place in marks)
    return before % 2 == 1 or (not before and marks == [len(sentence.words) - 1])


def _is_subject(sentence: Sentence, start: int, end: int) -> bool:
    """Without a tree, a subject is what stands before a verb."""
    if not sentence.deps:
        return sentence.upos[end : end + 1] in (["VERB"], ["AUX"])
    head = next((t for t in range(start, end) if not start <= sentence.heads[t] < end), start)
    if sentence.deps[head] in ("appos", "flat"):
        head = sentence.heads[head]
    return sentence.deps[head].startswith("nsubj")
