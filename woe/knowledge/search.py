"""Build FTS5 queries. A user's words are only ever quoted, so none acts as an operator."""

import re
import sqlite3
from collections.abc import Iterable
from unicodedata import normalize

from simplemma import lemmatize

from woe.extractors.normal import ARTICLES
from woe.knowledge.loading import term_key
from woe.text.errors import InputError

MAX_QUERY = 500
"""In characters."""
BE = frozenset("be is are was were been being am".split())
HELPERS = BE | {"has", "have", "had", "do", "does", "did"}
LETTERS = {"arg1": "s", "rel": "r", "arg2": "o"}

# FTS5 must see one token in each: it splits at these few signs, which Python takes for letters.
_WORD = re.compile(r"[^\W_\u19b0-\u19c9\u1cf2\u1cf3]+")


def words_in(text: str) -> list[str]:
    """Return the words that are worth looking for."""
    if len(text) > MAX_QUERY:
        raise InputError(f"A query may have {MAX_QUERY} characters, and this has {len(text):,}.")
    words = _WORD.findall(normalize("NFC", re.sub(r"['’]s\b", "", term_key(text))))
    return [word for word in words if word not in ARTICLES] or words


def lemma(word: str) -> str:
    return str(lemmatize(word, "en")).lower()


def any_of(parts: Iterable[str]) -> str:
    return f"({' OR '.join(parts)})"


def all_of(parts: Iterable[str]) -> str:
    return f"({' AND '.join(filter(None, parts))})"


def tag(name: str) -> str:
    return f'tags:"{name}"'


def has_words(columns: str, words: Iterable[str]) -> str:
    """Match facts that have each word, or its lemma, in one of the columns."""
    forms = ({word, *_WORD.findall(lemma(word))} for word in _WORD.findall(" ".join(words)))
    return all_of(any_of(f'{{{columns}}}:"{form}"' for form in sorted(own)) for own in forms)


def find_terms(db: sqlite3.Connection, part: str, text: str) -> list[int]:
    """Return the heads of the synonym sets that the text names exactly."""
    words = words_in(text)
    keys = [
        term_key(text.encode(errors="replace").decode()),
        " ".join(words),
        " ".join(map(lemma, words)),
    ]
    if part == "rel":
        content = [word for word in words if word not in HELPERS]
        bare = " ".join(["bear" if word == "born" else lemma(word) for word in content])
        is_passive = not BE.isdisjoint(words) or content[:1] == ["born"] or content[-1:] == ["by"]
        keys = [keys[0], f"be {bare}".strip() if is_passive else bare or keys[2]]
        keys += [f"be {' '.join(content)}"] * is_passive
    rows = db.execute(
        f"""SELECT DISTINCT coalesce(head, id) FROM terms LEFT JOIN synonyms ON term = id
        WHERE key IN ({",".join("?" * len(keys))}) AND scope = 0 AND (kind = 'relation') = ?""",
        [*keys, part == "rel"],
    )
    return [head for (head,) in rows]


def conditions(db: sqlite3.Connection, part: str, text: str) -> tuple[str | None, str]:
    """Return a query for just this term and its synonyms, if it is one, and a wider query."""
    heads = find_terms(db, part, text)
    exact = any_of(tag(f"{LETTERS[part]}{head}") for head in heads) if heads else None
    words = words_in(text)
    if part == "rel":
        words = [word for word in words if word not in HELPERS] or words
    loose = has_words(part, words) if words else tag("nothingx")
    return exact, any_of([exact, loose]) if exact else loose
