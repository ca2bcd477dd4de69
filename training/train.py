"""Train the embedded tagger and parser on UD treebanks and export it to ONNX."""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training.network import Encoder, Labeller, export
from woe.formats.conllu import read_treebank
from woe.syntax.embedded.features import FEATURES_PER_WORD, feature_ids, word_features
from woe.text.records import Sentence

BATCH_WORDS = 400
BATCHES_PER_STEP = 2
LEARNING_RATE = 4e-3
# Shares of sentences shown in lower case, in capitals and without their last punctuation mark.
LOWER, UPPER, NO_STOP = 0.04, 0.02, 0.06


class Vocabulary:
    """The features, tags and labels of the training data."""

    def __init__(self, sentences: list[Sentence]) -> None:
        counts = Counter(f for s in sentences for word in s.words for f in word_features(word))
        self.features = sorted(feature for feature, count in counts.items() if count > 1)
        self.tags = sorted({pair for s in sentences for pair in zip(s.upos, s.tags, strict=True)})
        self.labels = sorted({label for s in sentences for label in s.deps})
        self.index = {f: row for row, f in enumerate(self.features, FEATURES_PER_WORD)}
        # Rare features are hidden more often, so that the rows for unknown ones get trained.
        rarity = [0.05 + 0.8 / (1 + counts[feature]) for feature in self.features]
        self.hide_rate = torch.tensor([0.0] * FEATURES_PER_WORD + rarity)

    def encode(self, sentence: Sentence, words: list[str]) -> Tensor:
        """Return one row a word: its feature ids, then its tag, head and label."""
        rows = []
        for i, word in enumerate(words):
            pair, label = (sentence.upos[i], sentence.tags[i]), sentence.deps[i]
            tag_id = self.tags.index(pair) if pair in self.tags else -1
            label_id = self.labels.index(label) if label in self.labels else -1
            head = sentence.heads[i] if sentence.heads[i] >= 0 else i
            rows.append([*feature_ids(word, self.index), tag_id, head, label_id])
        return torch.tensor(rows)


def variants(sentence: Sentence, vocabulary: Vocabulary) -> list[Tensor]:
    """Encode a sentence as written, in lower case, in capitals and without its full stop."""
    words = sentence.words
    last = len(words) - 1
    has_stop = last > 0 and words[last] == "." and last not in sentence.heads
    forms = [words, [w.lower() for w in words], [w.upper() for w in words]]
    forms.append(words[:-1] if has_stop and sentence.heads[last] >= 0 else words)
    return [vocabulary.encode(sentence, form) for form in forms]


def batches(sentences: list[Tensor]) -> Iterator[Tensor]:
    """Stack sentences of equal length: PyTorch's fast LSTM kernel takes no padding."""
    by_length = defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence)].append(sentence)
    for length, group in by_length.items():
        size = max(1, BATCH_WORDS // max(length, 4))
        for start in range(0, len(group), size):
            yield torch.stack(group[start : start + size])


def predict(model: torch.nn.ModuleList, ids: Tensor, heads: Tensor | None) -> list[Tensor]:
    """Return tag, arc and label scores, labelling the given heads or else the best ones."""
    encoder, labeller = model
    tags, arcs, dependent, head = encoder(ids)
    chosen = arcs.argmax(2) if heads is None else heads
    return [tags, arcs, labeller(dependent, head.take_along_dim(chosen[..., None], 1))]


def loss_of(model: torch.nn.ModuleList, batch: Tensor, vocabulary: Vocabulary) -> Tensor:
    ids, gold = batch[..., :FEATURES_PER_WORD], batch[..., FEATURES_PER_WORD:].unbind(2)
    hidden = torch.rand(ids.shape) < vocabulary.hide_rate[ids]
    ids = torch.where(hidden, torch.arange(FEATURES_PER_WORD), ids)
    with torch.autocast("cpu", torch.bfloat16):
        scores = predict(model, ids, gold[1])
    losses = [
        cross_entropy(s.float().flatten(0, 1), g.flatten(), reduction="sum")
        for s, g in zip(scores, gold, strict=True)
    ]
    return torch.stack(losses).sum() / (BATCH_WORDS * BATCHES_PER_STEP)


@torch.no_grad()
def accuracy(model: torch.nn.ModuleList, sentences: list[Tensor]) -> str:
    """Score greedy heads, as a progress report; `benchmarks/parser.py` scores real trees."""
    hits = []
    for batch in batches(sentences):
        scores = predict(model.eval(), batch[..., :FEATURES_PER_WORD], None)
        guessed = torch.stack([s.argmax(2) for s in scores], 2)
        hits.append((guessed == batch[..., FEATURES_PER_WORD:]).flatten(0, 1))
    tag, head, label = torch.cat(hits).float().unbind(1)
    return f"tags {tag.mean():.2%}  UAS {head.mean():.2%}  LAS {(head * label).mean():.2%}"


def train(train_set: list[Sentence], dev_set: list[Sentence], epochs: int, folder: Path) -> None:
    vocabulary = Vocabulary(train_set)
    examples = [variants(sentence, vocabulary) for sentence in train_set]
    dev = [vocabulary.encode(sentence, sentence.words) for sentence in dev_set]
    encoder = Encoder(len(vocabulary.hide_rate), len(vocabulary.tags))
    model = torch.nn.ModuleList([encoder, Labeller(len(vocabulary.labels))])
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.99))
    optimizer = torch.optim.AdamW(
        model.parameters(), LEARNING_RATE, betas=(0.9, 0.95), weight_decay=0.03, fused=True
    )
    weights = [1 - LOWER - UPPER - NO_STOP, LOWER, UPPER, NO_STOP]
    for epoch in range(epochs):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(1, 1.5 * (1 - epoch / epochs))
        shown = [random.choices(forms, weights)[0] for forms in examples]
        random.shuffle(shown)
        stacked = list(batches(shown))
        random.shuffle(stacked)
        for number, batch in enumerate(stacked, 1):
            loss_of(model.train(), batch, vocabulary).backward()  # type: ignore[no-untyped-call]
            if number % BATCHES_PER_STEP == 0:
                torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
                optimizer.step()
                optimizer.zero_grad()
            if number % (10 * BATCHES_PER_STEP) == 0:
                average.update_parameters(model)
        report = accuracy(average.module, dev)
        print(f"epoch {epoch + 1}  {time.process_time() / 60:.1f} min  {report}", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    tables = {name: getattr(vocabulary, name) for name in ("features", "tags", "labels")}
    (folder / "vocabulary.json").write_text(json.dumps(tables, indent=0), encoding="utf-8")
    export(average.module[0], average.module[1], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=Path, nargs="+", required=True, help="CoNLL-U files")
    parser.add_argument("--dev", type=Path, required=True, help="CoNLL-U file to report on")
    parser.add_argument("--epochs", type=int, default=60)
    parser.add_argument("-o", "--output", type=Path, required=True, help="folder for the model")
    arguments = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    train_set = [sentence for path in arguments.train for sentence in read_treebank(path)]
    train(train_set, list(read_treebank(arguments.dev)), arguments.epochs, arguments.output)


if __name__ == "__main__":
    main()
