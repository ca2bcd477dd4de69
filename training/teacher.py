"""Fine-tune the teacher, a RoBERTa tagger and parser, on UD treebanks."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from training.network import ArcScorer, Labeller
from woe.formats.conllu import read_treebank
from woe.text.records import Sentence

BASE = "FacebookAI/roberta-base"
LAYERS = 8  # of twelve: the top four add little to syntax and half again to the time
BATCH_PIECES, MAX_PIECES, EPOCHS = 500, 500, 3
PADDING = -100


class Teacher(nn.Module):
    """Scores tags, arcs and labels from the mean of each word's pieces."""

    def __init__(self, tags: list[tuple[str, str]], labels: list[str]) -> None:
        super().__init__()
        self.tags, self.labels = tags, labels
        self.tokenizer = AutoTokenizer.from_pretrained(BASE, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            BASE,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.tag = nn.Linear(width, len(tags))
        self.arcs = ArcScorer(width)
        self.labeller = Labeller(len(labels))

    @classmethod
    def load(cls, path: Path) -> "Teacher":
        saved = torch.load(path, weights_only=True)
        teacher = cls(saved["tags"], saved["labels"])
        teacher.load_state_dict(saved["weights"])
        return teacher.eval()

    def forward(self, sentences: list[list[str]]) -> tuple[Tensor, ...]:
        pieces = self.tokenizer(
            sentences, is_split_into_words=True, padding=True, return_tensors="pt"
        )
        pool = torch.zeros(len(sentences), max(map(len, sentences)), pieces.input_ids.shape[1])
        for row in range(len(sentences)):
            places = [(w, p) for p, w in enumerate(pieces.word_ids(row)) if w is not None]
            pool[row, [w for w, _ in places], [p for _, p in places]] = 1
        hidden = self.encoder(**pieces).last_hidden_state
        state = (pool / pool.sum(2, keepdim=True).clamp(min=1)).to(hidden.dtype) @ hidden
        arcs, dependent, head = self.arcs(state, 0.1 * self.training)
        arcs = arcs.float().masked_fill(pool.sum(2)[:, None] == 0, -1e4)
        return self.tag(state), arcs, dependent, head

    def label(self, dependent: Tensor, head: Tensor, heads: Tensor) -> Tensor:
        """Score the labels of the chosen arcs."""
        return self.labeller(dependent, head.take_along_dim(heads.clamp(min=0)[..., None], 1))

    def batches(self, sentences: Sequence[list[str]], size: int) -> list[list[int]]:
        """Group the sentences' numbers by length in pieces, in a random order."""
        encoded = self.tokenizer(list(sentences), is_split_into_words=True).input_ids
        lengths = [len(pieces) for pieces in encoded]
        groups: list[list[int]] = [[]]
        for number in sorted(range(len(lengths)), key=lambda n: lengths[n] + random.random()):
            if lengths[number] <= MAX_PIECES:
                if groups[-1] and (len(groups[-1]) + 1) * lengths[number] > size:
                    groups.append([])
                groups[-1].append(number)
        random.shuffle(groups)
        return groups

    def gold(self, sentences: list[Sentence]) -> Tensor:
        """Return `[sentence, word, (tag, head, label)]`."""

        def row(s: Sentence, word: int) -> list[int]:
            pair, label = (s.upos[word], s.tags[word]), s.deps[word]
            return [
                self.tags.index(pair) if pair in self.tags else 0,
                s.heads[word] if s.heads[word] >= 0 else word,
                self.labels.index(label) if label in self.labels else 0,
            ]

        rows = [torch.tensor([row(s, word) for word in range(len(s.words))]) for s in sentences]
        return pad_sequence(rows, True, PADDING)


def scores(teacher: Teacher, sentences: list[Sentence], heads: Tensor | None) -> list[Tensor]:
    """Return tag, arc and label scores, labelling the given heads or else the best ones."""
    with torch.autocast("cpu", torch.bfloat16):
        tags, arcs, dependent, head = teacher([sentence.words for sentence in sentences])
        chosen = arcs.argmax(2) if heads is None else heads
        return [tags, arcs, teacher.label(dependent, head, chosen)]


@torch.no_grad()
def accuracy(teacher: Teacher, sentences: list[Sentence]) -> str:
    hits = []
    for group in teacher.batches([s.words for s in sentences], BATCH_PIECES):
        batch = [sentences[number] for number in group]
        gold = teacher.gold(batch)
        guessed = torch.stack([s.argmax(2) for s in scores(teacher.eval(), batch, None)], 2)
        hits.append((guessed == gold)[gold[..., 0] >= 0])
    tag, head, label = torch.cat(hits).float().unbind(1)
    return f"tags {tag.mean():.2%}  UAS {head.mean():.2%}  LAS {(head * label).mean():.2%}"


def train(sentences: list[Sentence], dev: list[Sentence], output: Path) -> None:
    tags = sorted({pair for s in sentences for pair in zip(s.upos, s.tags, strict=True)})
    teacher = Teacher(tags, sorted({label for s in sentences for label in s.deps}))
    new = [p for name, p in teacher.named_parameters() if not name.startswith("encoder")]
    pretrained = teacher.encoder.encoder.parameters()
    groups = [{"params": pretrained, "lr": 1e-4}, {"params": new, "lr": 2e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    epochs = [teacher.batches([s.words for s in sentences], BATCH_PIECES) for _ in range(EPOCHS)]
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 100, 1.3 * (1 - step / steps), 1)
    )
    for number, epoch in enumerate(epochs, 1):
        for group in epoch:
            batch = [sentences[n] for n in group]
            gold = teacher.gold(batch).unbind(2)
            losses = [
                cross_entropy(s.float().flatten(0, 1), g.flatten(), reduction="sum")
                for s, g in zip(scores(teacher.train(), batch, gold[1]), gold, strict=True)
            ]
            (torch.stack(losses).sum() / BATCH_PIECES).backward()
            nn.utils.clip_grad_norm_(teacher.parameters(), 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad(set_to_none=False)
        print(f"epoch {number}  {accuracy(teacher, dev)}", flush=True)
        saved = {"tags": teacher.tags, "labels": teacher.labels, "weights": teacher.state_dict()}
        torch.save(saved, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=Path, nargs="+", required=True, help="CoNLL-U files")
    parser.add_argument("--dev", type=Path, required=True, help="CoNLL-U file to report on")
    parser.add_argument("-o", "--output", type=Path, required=True, help="file for the weights")
    arguments = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    sentences = [sentence for path in arguments.train for sentence in read_treebank(path)]
    train(sentences, list(read_treebank(arguments.dev)), arguments.output)


if __name__ == "__main__":
    main()
