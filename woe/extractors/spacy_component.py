"""The spaCy component: after `nlp.add_pipe("woe")`, `doc._.facts` is a list of `woe.Fact`."""

from collections.abc import Callable
from typing import Any

import orjson
from spacy.language import Language
from spacy.tokens import Doc

from woe.extractors.pipeline import Extractor
from woe.syntax.spacy import from_spacy, is_parsed
from woe.text.records import Document, Fact

_KEY = "woe.facts"
_DEFAULTS = {"extractor": "woe", "shape": "triples", "min_confidence": None, "model": None}


def make_component(
    nlp: Language,
    name: str,
    extractor: str,
    shape: str,
    min_confidence: float | None,
    model: str | None,
) -> Callable[[Doc], Doc]:
    """Use the pipeline's own parse if it has one, and else the embedded parser."""
    reader = Extractor(extractor, shape=shape, min_confidence=min_confidence, model=model)
    return _Component(reader)


class _Component:
    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) and is_parsed(doc):
            sentences = (s for s in map(from_spacy, doc.sents) if s.words)
            documents = [Document("1", s.text, s.start, parsed=s) for s in sentences]
        else:
            documents = [Document("1", doc.text)]
        # Kept as JSON, which survives `Doc.to_bytes` and `nlp.pipe(n_process=...)`.
        doc.user_data[_KEY] = orjson.dumps(list(self._extractor.stream(documents)))
        return doc


def _facts(doc: Any) -> list[Fact]:
    return [Fact.from_dict(record) for record in orjson.loads(doc.user_data.get(_KEY, b"[]"))]


Language.factory("woe", default_config=_DEFAULTS, assigns=["doc._.facts"], func=make_component)
Doc.set_extension("facts", getter=_facts, force=True)
