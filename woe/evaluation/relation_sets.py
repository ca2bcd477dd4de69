"""Public sets of labelled pairs, each as examples of one relation at a time."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate, permutations
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import orjson

from woe.evaluation.scores import short_hash
from woe.relations.pairs import Labelled
from woe.storage.reading import Source
from woe.syntax.segment import split_sentences
from woe.text.records import Span

_LINK = re.compile(r"<a ([^>]*)>(.*?)</a>|<[^>]*>")
_RELATION = re.compile(r'relation="(\w+)"')


class Item(NamedTuple):
    """An ordered pair of entities, and the relation that holds of them, or an empty string."""

    text: str
    arg1: Span
    arg2: Span
    relation: str
    types: tuple[str, str] | None = None

    def labelled(self, relation: str, typed: bool = False) -> Labelled:
        return Labelled(*self[:3], self.relation == relation, self.types if typed else None)


Splits = dict[str, list[Item]]


def conll04(path: Path) -> Splits:
    """Every ordered pair of entities in a sentence is an item."""
    splits: Splits = {}
    for name, sentences in _json(path).items():
        items = splits[name] = []
        for sentence in sentences:
            stated = {(r["head"], r["tail"]): r["type"] for r in sentence["relations"]}
            entities, tokens = sentence["entities"], sentence["tokens"]
            for a, b in permutations(range(len(entities)), 2):
                spans = [_span(tokens, entities[n]["start"], entities[n]["end"]) for n in (a, b)]
                types = (entities[a]["type"], entities[b]["type"])
                items.append(
                    Item(" ".join(tokens), spans[0], spans[1], stated.get((a, b), ""), types)
                )
    return _without_leaks(splits)


def fewrel(path: Path) -> Splits:
    """Only one file is public, so a hash of each sentence puts it in a split, 2 to 1 to 1."""
    splits: Splits = {"train": [], "dev": [], "test": []}
    for relation, rows in _json(path).items():
        for row in rows:
            text = " ".join(row["tokens"])
            one, other = (_span(row["tokens"], row[e][2][0][0], row[e][2][0][-1] + 1) for e in "ht")
            split = ("train", "train", "dev", "test")[int(short_hash(text), 16) % 4]
            splits[split].append(Item(text, one, other, relation))
    return splits


def culotta(train: Path, test: Path) -> Splits:
    """A link is paired with its sentence's first mention of the page's subject, if there is one."""
    items = list(_culotta_items(train))
    is_dev = [int(short_hash(item.text), 16) % 4 == 0 for item in items]
    parts = {
        name: [i for i, dev in zip(items, is_dev, strict=True) if dev == (name == "dev")]
        for name in ("train", "dev")
    }
    return _without_leaks(parts | {"test": list(_culotta_items(test))})


def _culotta_items(path: Path) -> Iterator[Item]:
    subject = None
    for _, line in Source(path).lines():
        if line.startswith("url="):
            names = unquote(line.strip().rpartition("/")[2]).partition("_(")[0].split("_")
            subject = re.compile(rf"\b(?:{re.escape(names[-1])}|[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
            continue
        text, links, position = "", [], 0
        for tag in _LINK.finditer(line):
            text += html.unescape(line[position : tag.start()])
            anchor, position = html.unescape(re.sub("<[^>]*>", "", tag[2] or "")), tag.end()
            if anchor:
                named = _RELATION.search(tag[1])
                links.append((len(text), len(text) + len(anchor), named[1] if named else ""))
            text += anchor
        text += html.unescape(line[position:].rstrip())
        for start, end in split_sentences(text) if subject else ():
            own = [(a - start, b - start, name) for a, b, name in links if start <= a and b <= end]
            found = (m.span() for m in subject.finditer(text[start:end])) if subject else ()
            mention = next((m for m in found if not any(a <= m[0] < b for a, b, _ in own)), None)
            if mention:
                yield from (Item(text[start:end], mention, (a, b), name) for a, b, name in own)


def _without_leaks(splits: Splits) -> Splits:
    held_out = {item.text for name in ("dev", "test") for item in splits[name]}
    return splits | {"train": [item for item in splits["train"] if item.text not in held_out]}


def _json(path: Path) -> Any:
    return orjson.loads("".join(line for _, line in Source(path).lines()))


def _span(tokens: list[str], start: int, end: int) -> Span:
    offsets = [0, *accumulate(len(token) + 1 for token in tokens)]
    return offsets[start], offsets[end] - 1
