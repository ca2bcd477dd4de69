"""Score an annotator on a treebank."""

from collections import Counter
from collections.abc import Sequence

from woe.evaluation.scores import f1
from woe.syntax.annotator import Annotator
from woe.text.records import Sentence

_MEASURES = ("tokens", "upos", "xpos", "lemmas", "uas", "las", "las_subtypes", "chunks")


def score_annotator(annotator: Annotator, gold: Sequence[Sentence]) -> dict[str, float]:
    """Return an F1 for each layer, parsing each sentence from its raw text.

    Words are aligned by their spans, so a word that is cut wrongly is wrong in every layer.
    Punctuation counts. As in the CoNLL 2018 task, `las` ignores label subtypes.
    """
    hits: Counter[str] = Counter()
    expected: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for truth, guess in zip(gold, annotator.parse([s.text for s in gold]), strict=True):
        for name, a, b in zip(_MEASURES, _layers(truth), _layers(guess), strict=True):
            hits[name] += len(a & b)
            expected[name] += len(a)
            given[name] += len(b)
    return {m: f1(hits[m] / (given[m] or 1), hits[m] / (expected[m] or 1)) for m in _MEASURES}


def _layers(s: Sentence) -> list[set[object]]:
    heads = [s.spans[head] if head >= 0 else None for head in s.heads]
    columns: list[Sequence[object]] = [
        s.spans,
        s.upos,
        s.tags,
        [lemma.lower() for lemma in s.lemmas],
        heads,
        [(head, dep.partition(":")[0]) for head, dep in zip(heads, s.deps, strict=True)],
        list(zip(heads, s.deps, strict=True)),
    ]
    chunks: set[object] = {(s.spans[c.start][0], s.spans[c.end - 1][1]) for c in s.chunks}
    layers: list[set[object]] = [set(zip(s.spans, column, strict=True)) for column in columns]
    return [*layers, chunks]
