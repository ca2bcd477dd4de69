"""Time the store and the relation learners, beside extraction in the same run. Linux only."""

import argparse
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from speed import run

import woe
from woe.evaluation.relation_sets import fewrel

WOE = [sys.executable, "-m", "woe"]


def indexing(data: Path, folder: Path, scratch: Path) -> None:
    dumps = sorted((data / "wiki/merged").glob("*.bz2"))[:2]
    inputs = {folder / "wikipedia.jsonl": dumps, folder / "news.jsonl": [data / "web/text"]}
    extracting = sum(
        run([*WOE, "extract", *given, "-o", to], 2).seconds for to, given in inputs.items()
    )
    lines, tenth = 0, scratch / "tenth.jsonl"
    with tenth.open("wb") as small:
        for path in inputs:
            with path.open("rb") as facts:
                lines += (own := sum(1 for _ in facts))
                facts.seek(0)
                small.writelines(islice(facts, own // 10))
    (folder / "facts.db").unlink(missing_ok=True)
    whole = run([*WOE, "index", *inputs, "-o", folder / "facts.db"])
    part = run([*WOE, "index", tenth, "-o", scratch / "tenth.db"])
    size = (folder / "facts.db").stat().st_size / lines
    print(f"{lines:,} facts: extract, two cores, {extracting:.0f} s; index {whole.seconds:.0f} s")
    print(f"{whole.megabytes:.0f} MB of memory, {size:.0f} bytes a fact on disk")
    print(f"ten times the facts take {whole.seconds / part.seconds:.1f} times as long")


def queries(path: Path) -> None:
    chance = random.Random(1)
    with woe.Store(path) as store:
        facts = [store.fact(chance.randrange(1, 200_000)) for _ in range(300)]
        counts = Counter(
            w for f in facts for w in re.findall(r"\w+", f.evidence[0].sentence.lower())
        )
        often = [word for word, _ in counts.most_common(60)]
        parts = [[("arg1", f.arg1), ("rel", f.rel), ("arg2", f.arg2)] for f in facts]
        kinds = {
            "parts of a fact": [dict(chance.sample(own, chance.randint(1, 3))) for own in parts],
            "frequent words": [
                {name: chance.choice(often) for name, _ in chance.sample(own, chance.randint(1, 3))}
                for own in parts
            ],
            "questions": [
                question
                for f in facts[:75]
                for question in (
                    f"Who {f.rel} {f.arg2}?",
                    f"Where was {f.arg1} born?",
                    f"How is {f.arg1} related to {f.arg2}?",
                    f.arg2,
                )
            ],
        }
        store.ask("What is it?")
        for name, own in kinds.items():
            times = []
            for query in own:
                started = time.perf_counter()
                store.ask(query) if isinstance(query, str) else store.query(**query)
                times.append(1000 * (time.perf_counter() - started))
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"{name}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


def relations(data: Path, folder: Path, scratch: Path) -> None:
    items = [item for own in fewrel(data / "eval/fewrel/val_wiki.json.gz").values() for item in own]
    random.Random(1).shuffle(items)
    for size in (1000, 10_000):
        rows = (i._asdict() | {"label": i.relation in ("P26", "P25", "P40")} for i in items[:size])
        (scratch / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        for method in ("r1-crf", "h-crf", "ssk"):
            flags = ["--labels", scratch / "labels.jsonl", "--method", method]
            timed = run([*WOE, "relation", "train", *flags, "-o", scratch / method])
            print(f"{method} on {size:,} examples: {timed.seconds:.0f} s")
    flags = ["--facts", folder / "facts.db", "--relation", "was born in"]
    run([*WOE, "relation", "train", *flags, "-o", scratch / "born"])
    news = [data / "web/text/ag-news-test.jsonl.gz", "--jobs", 1]
    own, peer = (
        run([*WOE, *c, *news]) for c in (["relation", "extract", scratch / "born"], ["extract"])
    )
    print(f"woe relation extract: {peer.seconds / own.seconds:.2f} times the speed of woe extract")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=("indexing", "queries", "relations"))
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder for the store")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "indexing" in arguments.parts:
            indexing(arguments.data, arguments.output, Path(scratch))
        if "queries" in arguments.parts:
            queries(arguments.output / "facts.db")
        if "relations" in arguments.parts:
            relations(arguments.data, arguments.output, Path(scratch))


if __name__ == "__main__":
    main()
