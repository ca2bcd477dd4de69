"""Score an extractor, an annotator or a file of another system's output."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from woe.evaluation.benchie import Benchie
from woe.evaluation.carb import Carb
from woe.evaluation.scores import Scores, short_hash, signature
from woe.evaluation.treebank import score_annotator
from woe.evaluation.tuples import Row, rows_of
from woe.extractors.catalogue import Settings
from woe.extractors.facts import Method, to_facts
from woe.extractors.model import MODEL
from woe.extractors.pipeline import Extractor
from woe.formats.conllu import read_treebank
from woe.storage.manifest import sha256
from woe.syntax.annotator import load_annotator
from woe.syntax.embedded.annotator import MODEL as PARSER
from woe.text.errors import InputError
from woe.text.records import Document, Sentence

Benchmark = Carb | Benchie


@dataclass(frozen=True)
class Evaluation:
    """Scores, the settings that they rest on, and how many tuples were and were not scored."""

    scores: Scores
    signature: str
    tuples: int
    ignored: int = 0

    def summary(self) -> dict[str, Any]:
        counts = {"tuples": self.tuples, "ignored": self.ignored}
        return {**self.scores.figures, **counts, "signature": self.signature}


def evaluate_extractor(benchmark: Benchmark, **options: Any) -> Evaluation:
    """Run an extractor on the benchmark's sentences. The options are those of `woe.Extractor`.

    CaRB sweeps the threshold itself, so there the minimum confidence is 0 unless it is given.
    """
    if benchmark.ranks and options.get("min_confidence") is None:
        options["min_confidence"] = 0
    extractor = Extractor(**options)
    rows = rows_of(extractor.stream(documents_of(benchmark.sentences)))
    parts = {"data": _data(benchmark), **describe(extractor.settings)}
    return Evaluation(benchmark.score(rows), signature(parts), len(rows))


def evaluate_file(benchmark: Benchmark, path: Path) -> Evaluation:
    """Score another system's output. Tuples of sentences that have no gold are ignored."""
    rows = benchmark.read_system(path)
    known = [row for row in rows if benchmark.knows(row)]
    if rows and not known:
        raise InputError(f"No sentence of {path} is in the gold file. Is it of another split?")
    parts = {"data": _data(benchmark), "system": short_hash(rows)}
    return Evaluation(benchmark.score(known), signature(parts), len(known), len(rows) - len(known))


def evaluate_annotator(name: str, treebank: Path) -> dict[str, Any]:
    """Return an annotator's F1 for each layer of a CoNLL-U file, and the signature."""
    if not (gold := list(read_treebank(treebank))):
        raise InputError(f"{treebank} holds no sentence.")
    parts = {"data": f"conllu@{short_hash(gold)}", "parser": describe_annotator(name)}
    scores = score_annotator(load_annotator(name), gold)
    return {**scores, "sentences": len(gold), "signature": signature(parts)}


def documents_of(sentences: Mapping[str, str]) -> list[Document]:
    return [Document(key, text, one_sentence=True) for key, text in sentences.items()]


def method_rows(method: Method, sentences: Mapping[str, Sentence]) -> list[Row]:
    """Return what a method finds in sentences that are annotated already."""
    found = zip(sentences.items(), method.extract(list(sentences.values())), strict=True)
    return rows_of(fact for (key, sentence), own in found for fact in to_facts(key, sentence, own))


def describe(settings: Settings) -> dict[str, object]:
    """Return the settings for a signature, leaving out the switches that are at their defaults."""
    defaults = replace(settings, f_min=1, arg_order=True, pp_filter=True)
    switches = {k: v for k, v in vars(settings).items() if v != vars(defaults)[k]}
    return {
        "extractor": settings.extractor,
        "shape": settings.shape,
        "min": settings.threshold,
        **switches,
        "parser": describe_annotator(settings.annotator),
        "model": short_hash(MODEL.read(settings.folder)["files"]),
    }


def describe_annotator(name: str) -> str:
    if name != "embedded":
        return name
    return f"embedded@{short_hash([sha256(path) for path in sorted(PARSER.iterdir())])}"


def _data(benchmark: Benchmark) -> str:
    return f"{benchmark.name}@{short_hash(benchmark.gold)}"
