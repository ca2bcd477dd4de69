"""Write a store as RDF, or as the two CSV files that Neo4j imports."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from woe.formats.facts import sheet_cell
from woe.knowledge.results import Result
from woe.knowledge.store import Store
from woe.storage.writing import new_file
from woe.wikipedia.quantities import NUMBER, number_of

BASE = "urn:woe:"
_ALL = 10**9
_TERMS = """SELECT a.key, a.scope, r.key, b.key, b.scope, f.arg1, f.arg2 FROM facts f
JOIN terms a ON a.id = f.arg1 JOIN terms r ON r.id = f.rel JOIN terms b ON b.id = f.arg2
WHERE f.id = ?"""
_DATES = {4: "gYear", 7: "gYearMonth", 10: "date"}
_ISO = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}")


def write_rdf(store: Store, stream: IO[bytes], syntax: str, base: str = BASE) -> None:
    """Write each fact as a statement with its sources. Only a plain one is also asserted."""
    from rdflib import PROV, Graph

    facts = store.facts(_ALL)
    while batch := list(islice(facts, 200)):
        graph = Graph("SimpleMemory", bind_namespaces="core")
        for prefix, iri in {"woe": f"{BASE}term:", "prov": str(PROV)}.items():
            graph.bind(prefix, iri)
        for fact in batch:
            for triple in _rdf_triples(fact, store.rows(_TERMS, fact.id)[0], base):
                graph.add(triple)
        stream.write(graph.serialize(format=syntax, encoding="utf-8"))


def write_neo4j(store: Store, folder: Path) -> None:
    """Write `nodes.csv` and `edges.csv`. A marked fact is an edge of the type QUALIFIED."""
    with new_file(folder / "nodes.csv") as first, new_file(folder / "edges.csv") as second:
        node_rows, edge_rows = (_writer(stream) for stream in (first, second))
        node_rows(["id:ID", "name", "title", ":LABEL"])
        edge_rows(_EDGE_COLUMNS)
        seen: set[int] = set()
        for fact in store.facts(_ALL):
            *keys, one, other = store.rows(_TERMS, fact.id)[0]
            ends = zip((one, other), (fact.arg1, fact.arg2), fact.titles, fact.kinds, strict=True)
            for term, name, title, kind in ends:
                if term not in seen:
                    seen.add(term)
                    node_rows([term, name, title or "", kind.capitalize()])
            name = "QUALIFIED" if fact.marks else re.sub(r"\W+", "_", keys[2]).strip("_").upper()
            documents = sorted({evidence.doc for evidence in fact.evidence})
            figures = [fact.support, fact.confidence, fact.marks, documents]
            edge_rows(
                [
                    one,
                    other,
                    name or "RELATED",
                    fact.rel,
                    fact.extra,
                    *figures,
                    fact.evidence[0].sentence,
                ]
            )


_EDGE_COLUMNS = (
    ":START_ID :END_ID :TYPE relation extra support:int confidence:float marks documents sentence"
).split()


def _writer(stream: IO[bytes]) -> Any:
    def write(row: list[Any]) -> None:
        line = io.StringIO()
        csv.writer(line, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerow(
            map(sheet_cell, row)
        )
        stream.write(line.getvalue().encode())

    return write


def _rdf_triples(fact: Result, keys: tuple[Any, ...], base: str) -> Iterator[tuple[Any, Any, Any]]:
    from rdflib import PROV, RDF, RDFS, Literal, Namespace, URIRef

    woe = Namespace(f"{BASE}term:")

    def iri(kind: str, name: str) -> URIRef:
        return URIRef(f"{base}{kind}/{quote(name.replace(' ', '_'), safe='')}")

    def node(key: str, scope: int, kind: str, title: str | None) -> URIRef:
        if title:
            return URIRef("http://dbpedia.org/resource/" + _dbpedia_name(title))
        return iri(f"local/{scope}" if scope else "entity" if kind == "name" else "concept", key)

    subject = node(keys[0], keys[1], fact.kinds[0], fact.titles[0])
    predicate = iri("relation", keys[2])
    value = _literal(keys[3], fact.arg2, fact.kinds[1])
    if value is None:
        value = node(keys[3], keys[4], fact.kinds[1], fact.titles[1])
        yield value, RDFS.label, Literal(fact.arg2)
    yield subject, RDFS.label, Literal(fact.arg1)
    yield predicate, RDFS.label, Literal(keys[2])
    if not fact.marks and not fact.extra:
        yield subject, predicate, value
    statement = iri("fact", str(fact.id))
    yield statement, RDF.type, RDF.Statement
    yield from zip(
        [statement] * 3,
        (RDF.subject, RDF.predicate, RDF.object),
        (subject, predicate, value),
        strict=True,
    )
    yield statement, woe.support, Literal(fact.support)
    yield statement, woe.confidence, Literal(Decimal(str(fact.confidence)))
    yield from ((statement, woe.mark, Literal(mark)) for mark in fact.marks)
    yield from ((statement, woe.extra, Literal(extra)) for extra in fact.extra)
    for number, evidence in enumerate(fact.evidence, 1):
        mention = iri("mention", f"{fact.id}-{number}")
        is_url = re.fullmatch(r"https?://[^\s<>\"{}|\\^`\x00-\x1f]+", evidence.doc)
        yield statement, PROV.wasDerivedFrom, mention
        yield mention, PROV.value, Literal(evidence.sentence)
        yield (
            mention,
            PROV.wasQuotedFrom,
            URIRef(evidence.doc) if is_url else iri("document", evidence.doc),
        )


def _dbpedia_name(title: str) -> str:
    """Encode a title as DBpedia's current extractor does."""
    return re.sub(r'["#%<>?\[\\\]^`{|}\s]', lambda found: quote(found[0]), title.replace(" ", "_"))


def _literal(key: str, text: str, kind: str) -> Any:
    """Return a date or number as a typed literal, other such text as a plain one, or None."""
    from rdflib import XSD, Literal

    if kind == "date" and _ISO.fullmatch(key):
        try:
            date.fromisoformat(f"{key}-01-01"[:10])
        except ValueError:  # 31 February
            return Literal(text)
        return Literal(key, datatype=XSD[_DATES[len(key)]], normalize=False)
    if kind == "number" and (found := NUMBER.fullmatch(text)):
        number = number_of(found)
        return Literal(int(number) if number == int(number) else number)
    return Literal(text) if kind in ("date", "number", "other") else None
