"""What the experiments share: the data folder, the annotated sentences and the extractors."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from woe.evaluation.carb import Carb
from woe.evaluation.results import Points
from woe.evaluation.scores import Scores, signature
from woe.evaluation.systems import describe, method_rows
from woe.evaluation.tuples import Row
from woe.extractors.catalogue import EXTRACTORS, Settings
from woe.extractors.facts import Method
from woe.extractors.pipeline import Extractor
from woe.formats.documents import SUFFIXES, read_items
from woe.formats.records import ReadOptions
from woe.jobs.extract import extract_documents
from woe.jobs.shards import Runner
from woe.knowledge.indexing import update_store
from woe.knowledge.store import Store
from woe.learning.material import Material
from woe.storage.reading import find_sources
from woe.syntax.annotator import load_annotator
from woe.text.errors import InputError
from woe.text.records import Sentence

K = TypeVar("K")
V = TypeVar("V")

SYSTEMS: dict[str, dict[str, Any]] = {
    "woe frames": {"shape": "frames"},
    "woe triples": {},
    **{name: {"extractor": name} for name in EXTRACTORS[1:]},
}


@dataclass
class Bench:
    """The settings of an experiment. `docs/papers.md` shows the layout of the data folder."""

    data: Path
    runner: Runner
    split: str = "test"
    corpus: Path | None = None
    model: Path | None = None
    annotator: str = "embedded"
    store: Path | None = None

    def path(self, name: str) -> Path:
        """Return a file or folder below the data folder."""
        if not (path := self.data / name).exists():
            raise InputError(f"{path} is missing. --data names the folder that holds {name}.")
        return path

    def signature(self) -> str:
        settings = describe(Settings(model=self.model, annotator=self.annotator))
        return signature({"split": self.split} | {k: settings[k] for k in ("parser", "model")})

    def extractor(self, **options: Any) -> Extractor:
        return Extractor(model=self.model, annotator=self.annotator, **options)

    def steps(self, stage: str, items: Mapping[K, V]) -> Iterator[tuple[K, V]]:
        """Yield the items, and show how far the stage has come."""
        for number, item in enumerate(items.items()):
            self.runner.progress(stage, number, len(items))
            yield item

    @cached_property
    def carb(self) -> Carb:
        return Carb.load(self.path(f"eval/carb/{self.split}_gold.tsv"))

    def rows(self, method: Method) -> list[Row]:
        """Return what a method finds in CaRB's sentences."""
        return method_rows(method, self._annotated[method.needs_tree])

    @cached_property
    def material(self) -> Material:
        """The sample to train on, from the given corpus or else from the data folder's dumps."""
        if self.corpus:
            return Material.read(self.corpus)
        from woe.jobs.ingest import ingest

        dumps, dbpedia = self.path("wiki/merged"), self.path("wiki/dbpedia")
        with tempfile.TemporaryDirectory() as folder:
            ingest([dumps], [dbpedia], Path(folder, "corpus"), self.annotator, 1, self.runner)
            return Material.read(Path(folder, "corpus"))

    @contextmanager
    def opened_store(self) -> Iterator[Store]:
        """Open the given store, or else make one from two Wikipedia shards and all the news."""
        with tempfile.TemporaryDirectory() as folder:
            path = self.store or self._make_store(Path(folder))
            with Store(path) as store:
                yield store

    def _make_store(self, folder: Path) -> Path:
        report, settings = self.runner.report, {"model": self.model, "annotator": self.annotator}
        dumps = sorted(self.path("wiki/merged").glob("*.xml*"))[:2]
        for name, paths in {"wikipedia": dumps, "news": [self.path("web/text")]}.items():
            sources = find_sources(paths, SUFFIXES, report)
            items, output = read_items(sources, ReadOptions(), report), folder / f"{name}.jsonl"
            extract_documents(items, sources, settings, output, "jsonl", self.runner)
        facts = find_sources([folder], [".jsonl"], report)
        update_store(folder / "facts.db", facts, report, progress=self.runner.progress)
        return folder / "facts.db"

    @cached_property
    def _annotated(self) -> dict[bool, dict[str, Sentence]]:
        annotator, texts = load_annotator(self.annotator), list(self.carb.sentences)
        modes = (False, True)
        return {tree: dict(zip(texts, annotator.parse(texts, tree), strict=True)) for tree in modes}


def figures(scores: Scores) -> dict[str, float]:
    return {name: value for name, value in scores.figures.items() if name != "threshold"}


def curve(scores: Scores) -> Points:
    """Return about a hundred points of a precision-recall curve, without its noisy start."""
    points = [point for point in scores.curve if point[0] >= 0.01]
    return points[:: -max(len(points) // 100, 1)][::-1]
