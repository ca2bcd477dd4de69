"""The relations that are typical of a class of entities (section 4.2.3 of the thesis)."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from woe.knowledge.results import ClassRelation
from woe.knowledge.search import MAX_QUERY, all_of, any_of, has_words, lemma, tag, words_in
from woe.knowledge.store import Store
from woe.storage.reading import find_sources
from woe.text.errors import InputError
from woe.text.report import Report
from woe.wikipedia import dbpedia
from woe.wikipedia.titles import plain_name, resource

MAX_MEMBERS = 20_000
MAX_LEAST = 10

_TYPE = re.compile(r"<([^>]+)> <[^>]+#type> <https?://dbpedia\.org/ontology/(\w+)>")


def class_relations(
    store: Store, names: Iterable[str], is_a: str | None, limit: int
) -> list[ClassRelation]:
    """Rank by the thesis's PMI: the share of a relation's facts whose subject is in the class."""
    members = {t for name in names if len(name) <= MAX_QUERY for t in store.terms("arg1", name)}
    if is_a:
        members |= set(_instances(store, is_a))
    rows = []
    if members:
        query = any_of(tag(f"s{member}") for member in islice(sorted(members), MAX_MEMBERS))
        rows = store.rows(
            """SELECT label, count(*), count(DISTINCT f.arg1), r.facts FROM search(?) s
            JOIN facts f ON f.id = s.rowid JOIN relations r ON r.id = f.rel
            JOIN terms t ON t.id = f.rel WHERE marks & 1 = 0 GROUP BY f.rel""",
            query,
        )
    # A relation must hold of a fair share of the class, or the rarest would all come first.
    least = min(len(members), 2 + len(members) // 50, MAX_LEAST)
    rows = [row for row in rows if row[2] >= least]
    rows.sort(key=lambda row: (-row[1] / row[3], -row[2], row[0]))
    return [ClassRelation(rel, n, own, n / total) for rel, n, own, total in rows[:limit]]


def dbpedia_types(paths: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """Yield each type in DBpedia files, such as `Company`, with the name of an instance."""
    for source in find_sources(paths, dbpedia.SUFFIXES, Report()):
        for _, line in source.lines():
            if (found := _TYPE.match(line)) and (page := resource(found[1])) and page[0] == "en":
                yield found[2], plain_name(page[1])


def instances_of(type_name: str, paths: Iterable[Path]) -> list[str]:
    wanted = type_name.rpartition("/")[2].removeprefix("dbo:").lower()
    if not (names := [name for kind, name in dbpedia_types(paths) if kind.lower() == wanted]):
        raise InputError(f"The DBpedia files hold no instance of the type {type_name}.")
    return names


def _instances(store: Store, noun: str) -> Iterator[int]:
    """Yield the names of which the store says "is a ... <noun>", with the noun as the head."""
    if words := words_in(noun):
        query = all_of([has_words("arg2", words), tag("sxnamex"), tag("isax"), tag("plainx")])
        rows = store.rows(
            f"""SELECT f.arg1, b.key FROM search(?) s JOIN facts f ON f.id = s.rowid
            JOIN terms b ON b.id = f.arg2 JOIN terms r ON r.id = f.rel
            WHERE r.key NOT GLOB '* of' LIMIT {MAX_MEMBERS}""",
            query,
        )
        heads = (words[-1], lemma(words[-1]))
        yield from (name for name, key in rows if key.rpartition(" ")[2] in heads)
