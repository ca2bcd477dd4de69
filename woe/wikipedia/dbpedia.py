"""Read attribute values and redirects from DBpedia's N-Triples and N-Quads files."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from woe.text.report import Report
from woe.wikipedia.titles import plain_name, resource
from woe.wikipedia.values import Value, attribute_name, is_layout, literal_values

SUFFIXES = (".nt", ".ttl", ".tql", ".nq")
REDIRECT = "redirect"
MAX_STATEMENT = 100_000

_PROPERTY = re.compile(
    r"https?://(?:dbpedia\.org/(?:ontology|property)|xmlns\.com/foaf/0\.1)/(?:.*/)?([^/]+)"
)


class Statement(NamedTuple):
    """A value of an article's attribute. With `is_page`, the text is the title of a page."""

    title: str
    attribute: str
    text: str
    is_page: bool

    def values(self) -> list[Value]:
        """Return the statement as the matcher takes it."""
        if self.is_page:
            return [Value(self.attribute, plain_name(self.text), self.text)]
        return literal_values(self.attribute, self.text)


class _LastTriple:
    terms: tuple[Any, ...] = ()

    def triple(self, *terms: Any) -> None:
        self.terms = terms


def read_statements(lines: Iterable[tuple[str, str]], report: Report) -> Iterator[Statement]:
    """Yield what the `(place, line)` pairs say of English articles, counting the rest."""
    from rdflib import Literal
    from rdflib.exceptions import ParserError
    from rdflib.plugins.parsers.ntriples import W3CNTriplesParser

    logging.getLogger("rdflib.term").setLevel(logging.CRITICAL)  # it logs each impossible date
    sink = _LastTriple()
    parser = W3CNTriplesParser(sink)  # type: ignore[arg-type]
    for place, line in lines:
        report.counts["rdf.read"] += 1
        try:
            if len(line) > MAX_STATEMENT:
                raise ValueError
            parser.line = _without_graph(line)
            parser.parseline()
            subject, predicate, term = sink.terms
            "".join(sink.terms).encode()
        except (ParserError, OverflowError, ValueError):
            report.skip("rdf.dropped.malformed", place)
            continue
        is_page = not isinstance(term, Literal)
        page, target = resource(subject), resource(term) if is_page else ("en", _lexical(term))
        if page and (page[0] != "en" or (not is_page and (term.language or "en")[:2] != "en")):
            report.counts["rdf.dropped.other_language"] += 1
            continue
        found = _PROPERTY.fullmatch(predicate)
        attribute = (
            attribute_name(found[1]).replace("wiki_page_redirects", REDIRECT) if found else ""
        )
        # Two underscores, here two spaces, mark a node that is no article.
        if not page or not target or is_layout(attribute) or "  " in page[1] or "  " in target[1]:
            report.counts["rdf.dropped.not_an_attribute"] += 1
        else:
            report.counts["rdf.kept"] += 1
            yield Statement(page[1], attribute, target[1], is_page)


def _without_graph(line: str) -> str:
    """Drop the fourth term of a quad, which names the source page."""
    rest, _, last = line.rstrip(". \t").rpartition(" <")
    is_quad = len(rest.split(None, 2)) == 3 and last.endswith(">") and '"' not in last
    return rest + " ." if is_quad else line


def _lexical(literal: Any) -> str:
    """Return a literal's text. Old releases write a year as the first instant of that year."""
    return str(literal)[:4] if str(literal.datatype).endswith("#gYear") else str(literal)
