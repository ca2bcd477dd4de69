"""Run the embedded network on ONNX Runtime."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from woe.syntax.chunks import find_chunks
from woe.syntax.embedded.features import FEATURES_PER_WORD, feature_ids
from woe.syntax.embedded.lemmas import lemma_of
from woe.syntax.embedded.mending import graft, reconcile, skeleton
from woe.syntax.embedded.tree import Indices, Scores, best_trees
from woe.syntax.segment import split_sentences, tokenise
from woe.text.errors import ModelError
from woe.text.records import Chunk, Sentence, Span

MODEL = Path(__file__).with_name("model")
WORDS_PER_BATCH = 1000
CACHED_WORDS = 50_000

Mask = NDArray[np.bool_]

_GRAPHS = ("encoder", "tagger", "parser", "labeller")
_INSIDE = 1  # the chunk labels are B, I and O


class EmbeddedAnnotator:
    """A small BiLSTM tagger and biaffine parser. `training/` holds its recipe."""

    def __init__(self, folder: Path = MODEL) -> None:
        try:
            vocabulary = orjson.loads((folder / "vocabulary.json").read_bytes())
            self._graphs = {name: _session(folder / f"{name}.onnx") for name in _GRAPHS}
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise ModelError(f"The parser in {folder} is damaged. Install woe again.") from error
        index = {f: row for row, f in enumerate(vocabulary["features"], FEATURES_PER_WORD)}
        self._upos, self._tags = np.array(vocabulary["tags"], dtype=object).T
        self._labels = np.array(vocabulary["labels"], dtype=object)
        self._root = vocabulary["labels"].index("root")

        @lru_cache(CACHED_WORDS)
        def packed_ids(word: str) -> bytes:
            return np.array(feature_ids(word, index), np.int64).tobytes()

        self._packed_ids = packed_ids
        self._lemma = lru_cache(CACHED_WORDS)(partial(lemma_of, features=index))

    def split(self, text: str) -> Iterable[Span]:
        return split_sentences(text)

    def parse(self, texts: Sequence[str], tree: bool = True) -> list[Sentence]:
        sentences = [
            Sentence(text, 0, spans, [text[a:b] for a, b in spans], [], [], [], [], [], [])
            for text, spans in zip(texts, map(tokenise, texts), strict=True)
        ]
        self._annotate(sentences, tree)
        if tree:
            doubtful = [(s, kept) for s in sentences if (kept := skeleton(s))]
            words = ([s.words[token] for token in kept] for s, kept in doubtful)
            bare = [Sentence("", 0, [], own, [], [], [], [], [], []) for own in words]
            self._annotate(bare, tree)
            for (sentence, kept), second in zip(doubtful, bare, strict=True):
                graft(sentence, kept, second)
            for sentence in sentences:
                reconcile(sentence)
                sentence.chunks = find_chunks(sentence)
        return sentences

    def _annotate(self, sentences: list[Sentence], tree: bool) -> None:
        for batch in _batches(sentences):
            lengths = np.array([len(sentence.words) for sentence in batch], np.int64)
            real = np.arange(lengths[0]) < lengths[:, None]
            ids = np.zeros((*real.shape, FEATURES_PER_WORD), np.int64)
            packed = b"".join([b"".join(map(self._packed_ids, s.words)) for s in batch])
            ids[real] = np.frombuffer(packed, np.int64).reshape(-1, FEATURES_PER_WORD)
            (state,) = self._run("encoder", ids=ids, lengths=lengths)
            (self._add_trees if tree else self._add_chunks)(batch, state, real)

    def _run(self, graph: str, **inputs: Any) -> list[Any]:
        outputs: list[Any] = self._graphs[graph].run(None, inputs)
        return outputs

    def _add_tags(self, batch: list[Sentence], tags: Indices) -> None:
        for sentence, upos, penn in _by_sentence(batch, self._upos[tags], self._tags[tags]):
            sentence.upos, sentence.tags = upos, penn
            sentence.lemmas = list(map(self._lemma, sentence.words, penn))

    def _add_chunks(self, batch: list[Sentence], state: Scores, real: Mask) -> None:
        """The cheap mode. With no tree to name a chunk's head, its last token stands in."""
        tags, chunks = self._run("tagger", state=state)
        self._add_tags(batch, tags.argmax(2)[real])
        labels = chunks.argmax(2)
        within = real & (labels <= _INSIDE)
        continues = np.zeros((len(batch), real.shape[1] + 1), bool)
        continues[:, 1:-1] = within[:, :-1] & within[:, 1:] & (labels[:, 1:] == _INSIDE)
        rows, starts = (within & ~continues[:, :-1]).nonzero()
        lasts = (within & ~continues[:, 1:]).nonzero()[1]
        for row, start, last in zip(rows.tolist(), starts.tolist(), lasts.tolist(), strict=True):
            batch[row].chunks.append(Chunk(start, last + 1, last))

    def _add_trees(self, batch: list[Sentence], state: Scores, real: Mask) -> None:
        lengths = real.sum(1, np.int64)
        tags, arcs, dependent, head = self._run("parser", state=state, lengths=lengths)
        self._add_tags(batch, tags.argmax(2)[real])
        arcs += np.where(real, 0, -np.inf).astype(np.float32)[:, None, :]
        rows, columns = real.nonzero()
        heads = best_trees(arcs, lengths)[real]
        (labels,) = self._run("labeller", dependent=dependent[real], head=head[rows, heads])
        is_root = heads == columns
        labels[:, self._root] = np.where(is_root, 1000, -1000)
        chosen = labels.argmax(1)
        certainty = _share(arcs[real], heads) * _share(labels, chosen)
        trees = (np.where(is_root, -1, heads), self._labels[chosen], certainty)
        for sentence, *tree in _by_sentence(batch, *trees):
            sentence.heads, sentence.deps, sentence.certainty = tree


def _share(scores: Scores, chosen: Indices) -> Scores:
    """Return the probability of each row's chosen column."""
    own = scores[np.arange(len(chosen)), chosen, None]
    share: Scores = 1 / np.exp(np.minimum(scores - own, 50)).sum(1)
    return share


def _by_sentence(batch: list[Sentence], *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """Yield each sentence with its stretch of each column, as lists."""
    lists = [column.tolist() for column in columns]
    end = 0
    for sentence in batch:
        start, end = end, end + len(sentence.words)
        yield sentence, *(values[start:end] for values in lists)


def _batches(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Group sentences of like length, longest first, so that little is padding."""
    ordered = sorted((s for s in sentences if s.words), key=lambda s: -len(s.words))
    start = 0
    while start < len(ordered):
        size = max(1, WORDS_PER_BATCH // len(ordered[start].words))
        yield ordered[start : start + size]
        start += size


def _session(path: Path) -> Any:
    # Official builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # woe runs one process a core
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
