"""Turn parsed sentences into batches for the student, with the noise of real text added."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor

from woe.syntax.embedded.features import FEATURES_PER_WORD, feature_ids, word_features
from woe.text.records import Sentence

MAX_FEATURES = 55_000
BATCH_WORDS = 700
CASINGS = {str: 0.91, str.lower: 0.045, str.upper: 0.025, str.title: 0.02}
NO_STOP = 0.06
HEADLINE, HEADLINE_WORDS = 0.12, 16  # this share of the sentences up to this long


class Examples:
    """Sentences as arrays of `[word, (form, tag, head, label, chunk)]`, and their vocabulary."""

    def __init__(self) -> None:
        self.forms: dict[str, int] = {}
        self.tags: dict[tuple[str, str], int] = {}
        self.labels: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def encode(self, sentences: Iterable[Sentence], noisy: bool = True) -> list[np.ndarray]:
        """Encode sentences. Noise drops some full stops, and turns some into headlines."""
        encoded = []
        for sentence in sentences:
            words, dropped = sentence.words, set()
            if noisy:
                self._counts.update(words)
                is_headline = len(words) <= HEADLINE_WORDS and random.random() < HEADLINE
                if words[-1] == "." and (is_headline or random.random() < NO_STOP):
                    dropped.add(len(words) - 1)
                if is_headline:
                    dropped |= _left_out_of_headline(sentence)
                    words = [word.title() for word in words] if random.random() < 0.5 else words
            dropped -= {*sentence.heads, sentence.heads.index(-1)}
            kept = [token for token in range(len(words)) if token not in dropped]
            encoded.append(np.array(list(self._rows(sentence, words, kept)), np.int32))
        return encoded

    def close(self) -> None:
        """Choose the features, once all sentences are encoded."""
        counts: Counter[str] = Counter()
        for word, count in self._counts.items():
            for casing, share in CASINGS.items():
                for feature in word_features(casing(word)):
                    counts[feature] += count * share
        self.features = sorted(f for f, n in counts.most_common(MAX_FEATURES) if n > 1.5)
        index = {feature: row for row, feature in enumerate(self.features, FEATURES_PER_WORD)}
        self._ids = torch.tensor(
            [[feature_ids(casing(form), index) for form in self.forms] for casing in CASINGS]
        )
        # Rare features are hidden more often, so that the rows for unknown ones get trained.
        rates = [0.02 + 1 / (1 + counts[feature]) for feature in self.features]
        self._hide_rate = torch.tensor([0.0] * FEATURES_PER_WORD + rates)

    def batches(self, sentences: list[np.ndarray], noisy: bool) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield ids and targets for sentences of one length: the fast LSTM takes no padding."""
        by_length = defaultdict(list)
        for sentence in random.sample(sentences, len(sentences)):
            by_length[len(sentence)].append(sentence)
        groups = [
            group[start : start + size]
            for length, group in by_length.items()
            for size in [max(1, BATCH_WORDS // max(length, 4))]
            for start in range(0, len(group), size)
        ]
        for group in random.sample(groups, len(groups)):
            batch = torch.from_numpy(np.stack(group)).long()
            shares = torch.tensor(list(CASINGS.values()) if noisy else [1.0])
            ids = self._ids[torch.multinomial(shares, len(batch), True)[:, None], batch[..., 0]]
            if noisy:
                hidden = torch.rand(ids.shape) < self._hide_rate[ids]
                ids = torch.where(hidden, torch.arange(FEATURES_PER_WORD), ids)
            yield ids, batch[..., [1, 2, 3, 1, 4]]

    def _rows(self, sentence: Sentence, words: list[str], kept: list[int]) -> Iterator[list[int]]:
        position = {token: number for number, token in enumerate(kept)}
        chunk_of = {t: chunk for chunk in sentence.chunks for t in range(chunk.start, chunk.end)}
        previous = None
        for token in kept:
            chunk = chunk_of.get(token)
            yield [
                self.forms.setdefault(words[token], len(self.forms)),
                self.tags.setdefault((sentence.upos[token], sentence.tags[token]), len(self.tags)),
                position.get(sentence.heads[token], position[token]),
                self.labels.setdefault(sentence.deps[token], len(self.labels)),
                "BIO".index("O" if chunk is None else "I" if chunk == previous else "B"),
            ]
            previous = chunk


def _left_out_of_headline(sentence: Sentence) -> set[int]:
    return {
        token
        for token, word in enumerate(sentence.words)
        if word.lower() in ("a", "an", "the") or (sentence.deps[token], word) in _AUXILIARIES
    }


_AUXILIARIES = {("aux:pass", word) for word in ("is", "are", "was", "were")}
