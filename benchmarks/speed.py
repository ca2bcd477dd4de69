"""Time woe beside its peers, on the same input in one run. `benchmarks/README.md` has the setup.

Each time is the least wall-clock time of the repeats, start-up included, on one core unless the
row says otherwise. Runs of the things compared take turns. Linux only.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import woe

SENTENCE = "Dan was not born in Berkeley."
CORES = sorted(os.sched_getaffinity(0))


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run(command: list, cores: int = 1) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


class Bench:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.data, self.repeats, self.scratch = arguments.data, arguments.repeats, scratch
        self.peer = arguments.peer_python
        self.textacy = [self.peer, Path(__file__).with_name("peer_textacy.py"), arguments.spacy]
        with gzip.open(self.data / "web/text/bbc-news.jsonl.gz", "rt", encoding="utf-8") as lines:
            self.articles = [json.loads(line)["text"] for line in lines]
        self.dumps = sorted((self.data / "wiki/merged").glob("*.bz2"))

    def best(self, *commands: tuple[list, int]) -> list[Run]:
        rounds = [[run(*command) for command in commands] for _ in range(self.repeats)]
        return [min(runs) for runs in zip(*rounds, strict=True)]

    def woe(self, *arguments: object, cores: int = 1) -> tuple[list, int]:
        return [sys.executable, "-m", "woe", *arguments, "--jobs", cores], cores

    def saved(self, texts: list[str]) -> tuple[Path, int]:
        path = self.scratch / f"{len(texts)}.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path, sum(len(text.split()) for text in texts)

    def extract(self) -> None:
        path, words = self.saved(self.articles[1::2])
        names = ("woe", "woe --shape frames", "woe-parse", "woe-pos", "o-parser", "o-crf", "o-nb")
        ours = (self.woe("extract", path, "--extractor", *name.split()) for name in names)
        peer, *runs = self.best(([*self.textacy, path], 1), *ours)
        print(f"textacy: {words / peer.seconds:,.0f} words a second, {peer.megabytes:.0f} MB")
        for name, own in zip(names, runs, strict=True):
            ratio = peer.seconds / own.seconds
            print(f"{name}: {words / own.seconds:,.0f} words a second, {ratio:.1f} times textacy")

    def cold(self) -> None:
        path, _ = self.saved([SENTENCE])
        peer, own = self.best(([*self.textacy, path], 1), self.woe("extract", path))
        print(f"cold start: {own.seconds:.2f} s, {own.seconds / peer.seconds:.2f} of textacy's")

    def ingest(self) -> None:
        joined = self.dumps[3:]
        strip = [self.peer, "-m", "wikiextractor.WikiExtractor", "--no-templates", "--processes", 1]
        peers = [([*strip, "-o", self.scratch / "stripped", dump], 1) for dump in joined]
        own, prose, *stripping = self.best(
            self.woe("ingest", *joined, "-o", self.scratch / "corpus"),
            self.woe("prose", *joined),
            *peers,
        )
        peer, size = sum(s.seconds for s in stripping), sum(d.stat().st_size for d in joined) / 1e6
        for name, timed in (("ingest", own), ("prose", prose)):
            rate, ratio = size / timed.seconds, peer / timed.seconds
            print(f"{name}: {rate:.2f} MB of bzip2 a second, {ratio:.2f} times wikiextractor")

    def cores(self) -> None:
        jobs = {
            "extract": ["extract", self.data / "web/text/reuters-21578.jsonl.gz"],
            "ingest": ["ingest", *self.dumps, "-o", self.scratch / "corpus"],
        }
        for name, job in jobs.items():
            one, two = self.best(self.woe(*job), self.woe(*job, cores=2))
            print(f"{name} on two cores: {one.seconds / two.seconds:.2f} times one")

    def memory(self) -> None:
        small, large = (self.saved(self.articles[::step])[0] for step in (10, 1))
        jobs = {
            "extract, ten times the input": [["extract", small], ["extract", large]],
            "ingest, six times the input": [
                ["ingest", *dumps, "-o", self.scratch / "corpus"]
                for dumps in (self.dumps[:1], self.dumps)
            ],
        }
        for name, pair in jobs.items():
            before, after = (run(*self.woe(*job)).megabytes for job in pair)
            print(f"peak memory of {name}: {before:.0f} MB, then {after:.0f} MB")

    def python(self) -> None:
        texts = self.articles[::4]
        sentences = [line for text in texts for line in text.split(". ") if len(line) > 40][:3000]
        woe.extract(SENTENCE)
        started = time.perf_counter()
        for sentence in sentences:
            woe.extract(sentence)
        print(
            f"woe.extract: {(time.perf_counter() - started) / len(sentences) * 1000:.2f} ms a call"
        )
        started = time.perf_counter()
        for _ in woe.Extractor().stream(texts):
            pass
        rate = sum(len(text.split()) for text in texts) / (time.perf_counter() - started)
        print(f"Extractor.stream: {rate:,.0f} words a second")

    def formats(self) -> None:
        archive = self.data / "web/html/article-extraction-benchmark.tar.gz"
        subprocess.run(["tar", "xzf", archive, "-C", self.scratch], check=True)
        pages = self.scratch / "article-extraction-benchmark/pages"
        text, warc, wet = (self.scratch / name for name in ("a.txt", "a.warc.gz", "a.wet.gz"))
        text.write_text("\n\n".join(self.articles[::4]), "utf-8")
        warc.write_bytes((self.data / "web/warc/dolma-sample-0000.warc.gz").read_bytes() * 5)
        record = b"WARC/1.0\r\nWARC-Type: conversion\r\nContent-Type: text/plain\r\n"
        record += b"Content-Length: %d\r\n\r\n%b\r\n\r\n"
        bodies = [article.encode() for article in self.articles[::4]]
        wet.write_bytes(gzip.compress(b"".join(record % (len(body), body) for body in bodies)))
        jsonl = self.saved(self.articles[::4])[0]
        inputs = {"text": text, "jsonl": jsonl, "html": pages, "warc": warc, "wet": wet}
        inputs |= {"conllu": self.data / "ud/ewt-train.conllu.gz", "mediawiki": self.dumps[0]}
        for name, path in inputs.items():
            sizes = [len(document.text.split()) for document in woe.read(path)]
            seconds = run(*self.woe("extract", path)).seconds
            print(f"{name} in: {sum(sizes) / seconds:,.0f} words a second, {sum(sizes):,} words")
        words = sum(len(article.split()) for article in self.articles[::4])
        for name in ("jsonl", "jsonl.zst", "tsv", "csv", "parquet"):
            output = self.scratch / f"facts.{name}"
            rate = words / run(*self.woe("extract", jsonl, "-o", output)).seconds
            size = output.stat().st_size / words
            print(f"{name} out: {rate:,.0f} words a second, {size:.1f} bytes a word")


PARTS = ("extract", "cold", "ingest", "cores", "memory", "python", "formats")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--peer-python", default=sys.executable, help="has the peers installed")
    parser.add_argument("--spacy", default="en_core_web_sm", help="the model's name or folder")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        for part in arguments.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
