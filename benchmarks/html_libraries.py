"""Compare main-text extractors on saved pages, for speed and accuracy.

Needs: pip install justext readability-lxml trafilatura
"""

import argparse
import json
import re
import tarfile
import time
from collections import Counter
from pathlib import Path

import justext
import lxml.html
import readability
import trafilatura

from woe.evaluation.scores import f1
from woe.formats.markup import decode_page, main_text

STOPWORDS = justext.get_stoplist("English")
LIBRARIES = {
    "woe": main_text,
    "trafilatura": lambda page: trafilatura.extract(page, fast=True, include_comments=False) or "",
    "readability": lambda page: lxml.html.fromstring(
        readability.Document(page).summary()
    ).text_content(),
    "justext": lambda page: "\n".join(
        part.text for part in justext.justext(page.encode(), STOPWORDS) if not part.is_boilerplate
    ),
}


def english_pages(archive: Path) -> list[tuple[str, dict]]:
    with tarfile.open(archive) as files:
        content = {
            m.name.partition("/")[2]: files.extractfile(m).read() for m in files if m.isfile()
        }
    gold = map(json.loads, content["gold.jsonl"].splitlines())
    return [(decode_page(content[row["file"]]), row) for row in gold if row["english"]]


def shingles(text: str) -> Counter:
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the two archives of pages")
    folder = parser.parse_args().folder
    articles = english_pages(folder / "article-extraction-benchmark.tar.gz")
    mixed = english_pages(folder / "trafilatura.tar.gz")
    print("| library | pages a second | F1, articles | F1, mixed pages |\n|---|---|---|---|")
    for name, extract in LIBRARIES.items():
        started = time.process_time()
        texts = [extract(page) for page, _ in articles + mixed]
        rate = len(texts) / (time.process_time() - started)
        precision = recall = 0.0
        for text, (_, row) in zip(texts, articles, strict=False):
            found, gold = shingles(text), shingles(row["text"])
            precision += (found & gold).total() / (found.total() or 1) / len(articles)
            recall += (found & gold).total() / (gold.total() or 1) / len(articles)
        hits, wanted = Counter(), sum(len(row["with"]) for _, row in mixed)
        for text, (_, row) in zip(texts[len(articles) :], mixed, strict=True):
            for side in ("with", "without"):
                hits[side] += sum(part in " ".join(text.split()) for part in row[side])
        snippets = f1(hits["with"] / hits.total(), hits["with"] / wanted)
        print(f"| {name} | {rate:.0f} | {f1(precision, recall):.3f} | {snippets:.3f} |")


if __name__ == "__main__":
    main()
