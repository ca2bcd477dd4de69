"""Turn parsed sentences into batches for the student, in varied letter case."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor

from training.noise import with_noise
from woe.syntax.embedded.features import FEATURES_PER_WORD, feature_ids, word_features
from woe.text.records import Sentence

MAX_FEATURES = 55_000
BATCH_WORDS = 700
CASINGS = {str: 0.91, str.lower: 0.045, str.upper: 0.025, str.title: 0.02}
OUTSIDE = 2  # the chunk labels are B, I and O


class Examples:
    """Sentences as arrays of `[word, (form, tag, head, label, chunk)]`, and their vocabulary."""

    def __init__(self) -> None:
        self.forms: dict[str, int] = {}
        self.tags: dict[tuple[str, str], int] = {}
        self.labels: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def encode(self, sentences: Iterable[Sentence], noisy: bool = True) -> list[np.ndarray]:
        """Encode sentences: with noise and counted into the vocabulary, or as they are."""
        encoded = []
        for sentence in with_noise(sentences) if noisy else sentences:
            self._counts.update(sentence.words * noisy)
            encoded.append(np.array(list(self._rows(sentence)), np.int32))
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

    def _rows(self, sentence: Sentence) -> Iterator[list[int]]:
        inside = {t: t > c.start for c in sentence.chunks for t in range(c.start, c.end)}
        for token, (word, head) in enumerate(zip(sentence.words, sentence.heads, strict=True)):
            yield [
                self.forms.setdefault(word, len(self.forms)),
                self.tags.setdefault((sentence.upos[token], sentence.tags[token]), len(self.tags)),
                head if head >= 0 else token,
                self.labels.setdefault(sentence.deps[token], len(self.labels)),
                inside.get(token, OUTSIDE),
            ]
