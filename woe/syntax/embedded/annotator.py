"""Run the embedded network on ONNX Runtime."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from simplemma import lemmatize

from woe.syntax.chunks import find_chunks
from woe.syntax.embedded.features import FEATURES_PER_WORD, feature_ids
from woe.syntax.embedded.tree import best_trees
from woe.syntax.segment import split_sentences, tokenise
from woe.text.errors import ModelError
from woe.text.records import Sentence, Span

MODEL = Path(__file__).with_name("model")
WORDS_PER_BATCH = 1000
CACHED_WORDS = 50_000

_INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR"})
_CLITICS = {"n't": "not", "'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will"}
_CLITICS |= {"'d": "would", "wo": "will", "ca": "can", "sha": "shall"}


class EmbeddedAnnotator:
    """A small BiLSTM tagger and biaffine parser. `training/` holds its recipe."""

    def __init__(self, folder: Path = MODEL) -> None:
        try:
            vocabulary = orjson.loads((folder / "vocabulary.json").read_bytes())
            self._encoder = _session(folder / "encoder.onnx")
            self._labeller = _session(folder / "labeller.onnx")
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

    def split(self, text: str) -> Iterable[Span]:
        return split_sentences(text)

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        return self.parse_tokens(texts, [tokenise(text) for text in texts])

    def parse_tokens(self, texts: Sequence[str], tokens: Sequence[list[Span]]) -> list[Sentence]:
        """Parse sentences whose tokens are given."""
        sentences = [
            Sentence(text, 0, spans, [text[a:b] for a, b in spans], [], [], [], [], [], [])
            for text, spans in zip(texts, tokens, strict=True)
        ]
        for batch in _batches(sentences):
            self._fill(batch)
        return sentences

    def _fill(self, batch: list[Sentence]) -> None:
        lengths = np.array([len(sentence.words) for sentence in batch], np.int64)
        real = np.arange(lengths[0]) < lengths[:, None]
        ids = np.zeros((*real.shape, FEATURES_PER_WORD), np.int64)
        packed = b"".join([b"".join(map(self._packed_ids, s.words)) for s in batch])
        ids[real] = np.frombuffer(packed, np.int64).reshape(-1, FEATURES_PER_WORD)

        tag_scores, arcs, dependent, head = self._encoder.run(
            None, {"ids": ids, "lengths": lengths}
        )
        arcs += np.where(real, 0, -np.inf).astype(np.float32)[:, None, :]
        rows, columns = real.nonzero()
        heads = best_trees(arcs, lengths)[real]
        (label_scores,) = self._labeller.run(
            None, {"dependent": dependent[real], "head": head[rows, heads]}
        )
        is_root = heads == columns
        label_scores[:, self._root] = np.where(is_root, np.inf, -np.inf)
        tag_ids = tag_scores.argmax(2)[real]

        all_upos, all_tags = self._upos[tag_ids].tolist(), self._tags[tag_ids].tolist()
        all_deps = self._labels[label_scores.argmax(1)].tolist()
        all_heads = np.where(is_root, -1, heads).tolist()
        end = 0
        for sentence in batch:
            start, end = end, end + len(sentence.words)
            sentence.upos, sentence.tags = all_upos[start:end], all_tags[start:end]
            sentence.heads, sentence.deps = all_heads[start:end], all_deps[start:end]
            sentence.lemmas = list(map(_lemma, sentence.words, sentence.tags))
            sentence.chunks = find_chunks(sentence)


def _batches(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Group sentences of like length, longest first, so that little is padding."""
    ordered = sorted((s for s in sentences if s.words), key=lambda s: -len(s.words))
    start = 0
    while start < len(ordered):
        size = max(1, WORDS_PER_BATCH // len(ordered[start].words))
        yield ordered[start : start + size]
        start += size


@lru_cache(CACHED_WORDS)
def _lemma(word: str, tag: str) -> str:
    if tag in ("NNP", "NNPS", "POS"):
        return word
    lower = word.lower().replace("’", "'")
    if lower in _CLITICS and tag[0] in "VMR":
        return _CLITICS[lower]
    return lemmatize(lower, "en").lower() if tag in _INFLECTED and lower.isalpha() else lower


def _session(path: Path) -> Any:
    # Official builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # woe runs one process a core
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
