"""Train the embedded tagger and parser on the teacher's parses, then on the treebanks."""

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from training.examples import BATCH_WORDS, Examples
from training.network import Student
from woe.formats.conllu import read_treebank
from woe.syntax.embedded.features import FEATURES_PER_WORD
from woe.text.records import Sentence

LEARNING_RATE = 4e-3
BATCHES_PER_STEP = 2
GOLD_EPOCHS = 3
# Of tags, arcs, labels, the cheap mode's tags and its chunks.
LOSS_WEIGHTS = (0.7, 1.0, 1.0, 0.4, 0.4)


@torch.no_grad()
def accuracy(student: Student, examples: Examples, sentences: list[np.ndarray]) -> str:
    """Score greedy heads on gold tokens, as a progress report."""
    hits = []
    for ids, gold in examples.batches(sentences, noisy=False):
        guessed = torch.stack([scores.argmax(2) for scores in student.eval()(ids)], 2)
        hits.append((guessed == gold).flatten(0, 1))
    tag, head, label, cheap_tag, chunk = torch.cat(hits).float().unbind(1)
    scores = {"tags": tag, "UAS": head, "LAS": head * label, "cheap": cheap_tag, "chunks": chunk}
    return "  ".join(f"{name} {hit.mean():.2%}" for name, hit in scores.items())


def train(
    student: Student, examples: Examples, epochs: list[list[np.ndarray]], dev: list[np.ndarray]
) -> None:
    optimizer = torch.optim.AdamW(
        student.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    total, seen = sum(len(sentence) for epoch in epochs for sentence in epoch), 0
    for epoch, sentences in enumerate(epochs, 1):
        for number, (ids, gold) in enumerate(examples.batches(sentences, noisy=True), 1):
            with torch.autocast("cpu", torch.bfloat16):
                scores = student.train()(ids, gold[..., 1])
            losses = [
                weight * cross_entropy(s.float().flatten(0, 1), g.flatten(), reduction="sum")
                for weight, s, g in zip(LOSS_WEIGHTS, scores, gold.unbind(2), strict=True)
            ]
            (torch.stack(losses).sum() / (BATCH_WORDS * BATCHES_PER_STEP)).backward()
            seen += ids.shape[0] * ids.shape[1]
            if number % BATCHES_PER_STEP == 0:
                share = min(1, seen / 100_000, 0.01 + 1.2 * (1 - seen / total))
                optimizer.param_groups[0]["lr"] = LEARNING_RATE * share
                torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
        report = accuracy(student, examples, dev)
        print(f"epoch {epoch}  {time.process_time() / 60:.1f} min  {report}", flush=True)


def read(paths: list[Path]) -> Iterator[Sentence]:
    for path in paths:
        yield from read_treebank(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--silver", type=Path, nargs="+", required=True, help="teacher's parses")
    parser.add_argument("--train", type=Path, nargs="+", required=True, help="treebanks")
    parser.add_argument("--dev", type=Path, required=True, help="treebank to report on")
    parser.add_argument("--epochs", type=int, default=7, help="passes over the teacher's parses")
    parser.add_argument("-o", "--output", type=Path, required=True, help="folder for the model")
    arguments = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)

    examples = Examples()
    silver = examples.encode(read(arguments.silver))
    golds = [examples.encode(read(arguments.train)) for _ in range(3)]  # each with its own noise
    dev = examples.encode(read([arguments.dev]), noisy=False)
    examples.close()
    epochs = [silver + golds[n % 3] + golds[(n + 1) % 3] for n in range(arguments.epochs)]
    for n in range(GOLD_EPOCHS):
        epochs.append(golds[n % 3] + random.sample(silver, min(len(silver), len(golds[0]) // 2)))
    sizes = (FEATURES_PER_WORD + len(examples.features), len(examples.tags), len(examples.labels))
    student = Student(*sizes)
    train(student, examples, epochs, dev)

    arguments.output.mkdir(parents=True, exist_ok=True)
    tables = {name: list(getattr(examples, name)) for name in ("features", "tags", "labels")}
    (arguments.output / "vocabulary.json").write_text(json.dumps(tables, indent=0), "utf-8")
    student.export(arguments.output)


if __name__ == "__main__":
    main()
