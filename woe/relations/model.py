"""A trained extractor for one relation: how it is learned, stored and run."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from woe.extractors.catalogue import Settings
from woe.extractors.facts import Candidate, Extraction
from woe.extractors.marks import find_marks
from woe.extractors.paths import core_paths
from woe.extractors.pipeline import Extractor
from woe.relations.crfs import HCrf, R1Crf
from woe.relations.pairs import Labelled, Pair, annotated, candidates, separate_names
from woe.relations.ssk import Ssk
from woe.storage.manifest import MANIFEST, FolderFormat
from woe.syntax.annotator import load_annotator
from woe.syntax.graph import Graph
from woe.text.errors import InputError
from woe.text.records import Sentence
from woe.text.report import Report

RELATION = FolderFormat("relation", version=1, command="woe relation train")
Learner = R1Crf | HCrf | Ssk
METHODS: dict[str, type[Learner]] = {"r1-crf": R1Crf, "h-crf": HCrf, "ssk": Ssk}
MIN_EXAMPLES, MAX_EXAMPLES = 10, 10_000
MIN_CONFIDENCE = 0.5


class Labels(NamedTuple):
    """What a source of labels gives.

    With `exact`, people chose the spans. Unless the examples are `complete`, the other pairs in
    their sentences and in the `background` are negatives too. `doubt` is the share of the
    positives that may be wrong. `cues` are the first five letters of the relation's words: a pair
    near one may be a positive that was missed, and is not taken as a negative.
    """

    examples: list[Labelled]
    exact: bool = False
    complete: bool = False
    background: Sequence[str] = ()
    doubt: float = 0
    cues: frozenset[str] = frozenset()


@dataclass(frozen=True)
class RelationModel:
    """A learner, and the kinds of argument that the relation takes."""

    name: str
    learner: Learner
    kinds: list[tuple[str, str]]
    min_confidence: float = MIN_CONFIDENCE
    needs_tree: ClassVar[bool] = True

    def confidences(self, pairs: Sequence[Pair | None]) -> list[float]:
        """Return each pair's confidence, which is 0 for one of other kinds."""
        fitting = {n: pair for n, pair in enumerate(pairs) if pair and pair.kinds in self.kinds}
        found = self.learner.confidences(list(fitting.values())).tolist() if fitting else []
        known = dict(zip(fitting, found, strict=True))
        return [known.get(number, 0.0) for number in range(len(pairs))]

    def extract(self, sentences: Sequence[Sentence]) -> list[list[Extraction]]:
        own = [list(candidates(separate_names(sentence), self.kinds)) for sentence in sentences]
        chances = iter(self.confidences([pair for pairs in own for pair in pairs]))
        scored = [[(pair, next(chances)) for pair in pairs] for pairs in own]
        least = max(self.min_confidence, 0.01)
        return [[self._extraction(*both) for both in pairs if both[1] >= least] for pairs in scored]

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        pairs = list(candidates(separate_names(sentence), self.kinds))
        for pair, chance in zip(pairs, self.confidences(pairs), strict=True):
            one, other = (sentence.text_of(range(*chunk[:2])) for chunk in (pair.arg1, pair.arg2))
            yield Candidate(
                one, other, self.name, chance, "unlikely" if chance < self.min_confidence else None
            )

    def _extraction(self, pair: Pair, confidence: float) -> Extraction:
        graph, heads = Graph(pair.sentence), (pair.arg1.head, pair.arg2.head)
        path = core_paths(graph, heads[0]).get(heads[1])
        verbs = [
            token
            for token in (path.inner if path else graph.ancestors(heads[1]))
            if graph.is_verb(token)
        ]
        marks = find_marks(graph, (verbs if path else verbs[:1]) or heads[1:], heads)
        arguments = [range(chunk.start, chunk.end) for chunk in (pair.arg1, pair.arg2)]
        return Extraction([], arguments, confidence, marks, implied=self.name)

    def save(self, folder: Path, report: Report) -> None:
        method = next(name for name, kind in METHODS.items() if isinstance(self.learner, kind))
        details = {
            "relation": self.name,
            "method": method,
            "kinds": self.kinds,
            "counts": report.counts,
        }
        with RELATION.create(folder, details) as draft:
            self.learner.save(draft)

    @classmethod
    def load(cls, folder: Path, min_confidence: float = MIN_CONFIDENCE) -> "RelationModel":
        manifest = RELATION.read(folder)
        try:
            name, method = str(manifest["relation"]), METHODS[manifest["method"]]
            kinds = [(str(one), str(other)) for one, other in manifest["kinds"]]
        except (LookupError, TypeError, ValueError) as error:
            raise RELATION.damaged(folder / MANIFEST, "it names no known method") from error
        return cls(name, method.load(folder, RELATION), kinds, min_confidence)


class RelationExtractor(Extractor):
    """Like `woe.Extractor`, for the one relation of a folder from `woe relation train`."""

    def __init__(
        self, model: str | Path, annotator: str = "embedded", min_confidence: float | None = None
    ) -> None:
        least = MIN_CONFIDENCE if min_confidence is None else min_confidence
        self.settings = Settings(annotator=annotator, min_confidence=least)
        self.method = RelationModel.load(Path(model), least)
        self.checksums = str(RELATION.read(Path(model)))


def train_relation(
    name: str,
    labels: Labels,
    method: str,
    report: Report,
    annotator: str = "embedded",
    limit: int = MAX_EXAMPLES,
) -> RelationModel:
    """Learn a relation from at most `limit` examples."""
    chance = random.Random(1)
    examples = labels.examples
    if len(examples) > limit:
        examples = [examples[n] for n in sorted(chance.sample(range(len(examples)), limit))]
        report.counts["examples.dropped.over_the_limit"] += len(labels.examples) - limit
    parsed = annotated(examples, load_annotator(annotator), labels.exact)
    report.counts["examples.dropped.arguments_overlap"] += parsed.count(None)
    rows = [(pair, e.holds) for pair, e in zip(parsed, examples, strict=True) if pair]
    seen = Counter(pair.kinds for pair, holds in rows if holds)
    kinds = sorted(
        kind for kind, n in seen.items() if n >= seen.total() * (0.01 if labels.complete else 0.15)
    )
    kinds = kinds or [kind for kind, _ in seen.most_common(3)]
    rows = [(pair, holds) for pair, holds in rows if pair.kinds in kinds]
    if not labels.complete:
        rows += _more_negatives(rows, labels, kinds, annotator, chance, limit)
    positives = sum(holds for _, holds in rows)
    if min(positives, len(rows) - positives) < MIN_EXAMPLES:
        raise InputError(
            f"{name!r} has {positives} positive and {len(rows) - positives} negative examples, "
            f"where {MIN_EXAMPLES} of each are needed."
        )
    report.counts.update(
        {"examples.positive": positives, "examples.negative": len(rows) - positives}
    )
    holds = np.array([holds for _, holds in rows], np.int64)
    return RelationModel(
        name, METHODS[method].train([p for p, _ in rows], holds, labels.doubt), kinds
    )


def _more_negatives(
    rows: list[tuple[Pair, bool]],
    labels: Labels,
    kinds: list[tuple[str, str]],
    annotator: str,
    chance: random.Random,
    limit: int,
) -> list[tuple[Pair, bool]]:
    """Return unlabelled pairs, half from the examples' own sentences and half from others."""
    labelled = {(pair.sentence.text, pair.arg1.head, pair.arg2.head) for pair, _ in rows}
    own = {pair.sentence.text: pair.sentence for pair, _ in rows}
    room = min(max(limit - len(rows), len(rows)), max(8 * len(rows), 2000)) // 2
    others = [text for text in labels.background if text not in own][:room]
    parsed = map(separate_names, load_annotator(annotator).parse(others))
    uncued = [s for s in parsed if labels.cues.isdisjoint(lemma[:5] for lemma in s.lemmas)]
    chosen = []
    for sentences in (list(own.values()), uncued):
        pairs = [
            pair
            for sentence in sentences
            for pair in candidates(sentence, kinds)
            if (sentence.text, pair.arg1.head, pair.arg2.head) not in labelled
            and not _is_cued(pair, labels.cues)
        ]
        picked = sorted(chance.sample(range(len(pairs)), min(room, len(pairs))))
        chosen += [(pairs[number], False) for number in picked]
    return chosen


def _is_cued(pair: Pair, cues: frozenset[str]) -> bool:
    """Tell whether a cue lies on the path from the first argument to the second."""
    if not cues or pair.arg1.head > pair.arg2.head:
        return False
    path = core_paths(Graph(pair.sentence), pair.arg1.head).get(pair.arg2.head)
    return any(pair.sentence.lemmas[token][:5] in cues for token in (path.inner if path else ()))
