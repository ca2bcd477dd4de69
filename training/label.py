"""Parse Wikipedia prose with the teacher, and write CoNLL-U for the student to learn from."""

import argparse
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from training.teacher import Teacher
from woe.syntax.embedded.tree import best_trees
from woe.syntax.segment import split_sentences, tokenise

BATCH_PIECES = 1500
SENTENCES_PER_FILE = 10_000
MIN_WORDS, MAX_WORDS = 3, 60
# Speech, the present and the future are rare in an encyclopedia and common elsewhere.
_LIKE_NEWS = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|said|says|told|will|may|must|should|if|If|percent)\b|n't|\?"
)


def chosen_sentences(prose: Path) -> list[str]:
    """Return the distinct sentences in a seeded order that favours those like news."""
    chance = random.Random(1)
    ranks: dict[str, float] = {}
    with prose.open(encoding="utf-8") as lines:
        for line in lines:
            text = json.loads(line)["text"]
            for start, end in split_sentences(text):
                sentence = text[start:end].strip()
                weight = 3 if _LIKE_NEWS.search(sentence) else 1 if "." in sentence[-2:] else 0.2
                ranks[sentence] = chance.random() / weight
    return sorted(ranks, key=ranks.__getitem__)


@torch.inference_mode()
def parse(teacher: Teacher, texts: list[str]) -> Iterator[str]:
    """Yield a CoNLL-U block for each text of a usable length."""
    tokenised = ([text[start:end] for start, end in tokenise(text)] for text in texts)
    sentences = [words for words in tokenised if MIN_WORDS <= len(words) <= MAX_WORDS]
    for group in teacher.batches(sentences, BATCH_PIECES):
        batch = [sentences[number] for number in group]
        tags, arcs, dependent, head = teacher(batch)
        heads = best_trees(arcs.numpy(), np.array([len(words) for words in batch]))
        labels = teacher.label(dependent, head, torch.from_numpy(heads))
        labels[..., teacher.labels.index("root")] = -1e4
        columns = (tags.argmax(2).tolist(), heads.tolist(), labels.argmax(2).tolist())
        for sentence in zip(batch, *columns, strict=True):
            rows = []
            for number, (word, tag, above, label) in enumerate(zip(*sentence, strict=False)):
                arc = (0, "root") if above == number else (above + 1, teacher.labels[label])
                cells = (number + 1, word, "_", *teacher.tags[tag], "_", *arc, "_", "_")
                rows.append("\t".join(map(str, cells)) + "\n")
            yield "".join(rows) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="the output of `woe prose`")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--files", type=int, default=24, help="each of 10,000 sentences")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    teacher = Teacher.load(arguments.teacher).bfloat16()
    texts = chosen_sentences(arguments.prose)
    arguments.output.mkdir(parents=True, exist_ok=True)
    for number in range(arguments.files):
        path = arguments.output / f"{number:03}.conllu"
        if not path.exists():  # a rerun carries on, and several runs can share the work
            path.touch()
            part = texts[number * SENTENCES_PER_FILE : (number + 1) * SENTENCES_PER_FILE]
            path.write_text("".join(parse(teacher, part)), encoding="utf-8")
            print(path, flush=True)


if __name__ == "__main__":
    main()
