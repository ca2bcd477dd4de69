"""Read CoNLL-U, for text that was parsed elsewhere and for treebanks."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from woe.storage.reading import Source
from woe.syntax.chunks import children_of, find_chunks
from woe.text.records import Sentence, Span

MAX_WORDS = 2000

# Penn Treebank tags for files without them, by UPOS and, where it decides, a feature.
_PENN = [
    ("VERB AUX", "Tense=Past|VerbForm=Part", "VBN"),
    ("VERB AUX", "VerbForm=Part", "VBG"),
    ("VERB AUX", "VerbForm=Ger", "VBG"),
    ("VERB AUX", "VerbForm=Inf", "VB"),
    ("VERB AUX", "Tense=Past", "VBD"),
    ("VERB AUX", "", "VBZ"),
    ("PRON", "PronType=Rel", "WP"),
    ("PRON", "", "PRP"),
    ("PROPN", "", "NNP"),
    ("NOUN", "", "NN"),
    ("NUM", "", "CD"),
    ("ADJ", "", "JJ"),
    ("ADV", "", "RB"),
    ("DET", "", "DT"),
    ("ADP SCONJ", "", "IN"),
    ("CCONJ", "", "CC"),
]


def blocks(lines: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Group numbered lines into the blocks that blank lines set apart."""
    for filled, block in groupby(lines, key=lambda numbered: not numbered[1].isspace()):
        if filled:
            yield list(block)


def comment(lines: Iterable[str], key: str) -> str | None:
    """Return the value of a block's `# key = value` line, empty if it has only the key."""
    for line in lines:
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            if name.strip() in (key, f"{key} id"):
                return value.strip()
    return None


def parse_block(lines: list[str]) -> Sentence:
    """Return a block's sentence. Raises ValueError, with the cause, if it is malformed."""
    rows = [line.rstrip("\n").split("\t") for line in lines if not line.startswith("#")]
    if any(len(row) < 10 for row in rows):
        raise ValueError("fewer than ten tab-separated columns")
    words = [row for row in rows if row[0].isdecimal()]
    if len(words) > MAX_WORDS:
        raise ValueError(f"more than {MAX_WORDS:,} words")
    if [int(row[0]) for row in words] != list(range(1, len(words) + 1)):
        raise ValueError("word numbers out of order")
    if not all(row[6].isdecimal() and int(row[6]) <= len(words) for row in words):
        raise ValueError("a missing or impossible head")
    heads = [int(row[6]) - 1 for row in words]
    children, reached = children_of(heads), [-1]
    for token in reached:
        reached += children[token]
    if len(reached) <= len(words):
        raise ValueError("a cycle of heads")
    text, spans = _locate(rows, comment(lines, "text"))
    sentence = Sentence(
        text,
        0,
        spans,
        words=[row[1] for row in words],
        lemmas=[row[1].lower() if row[2] == "_" else row[2] for row in words],
        upos=[row[3] for row in words],
        tags=[_penn_tag(row[3], row[5]) if row[4] == "_" else row[4] for row in words],
        heads=heads,
        deps=[row[7].lower() for row in words],
        chunks=[],
    )
    sentence.chunks = find_chunks(sentence)
    return sentence


def read_treebank(path: Path) -> Iterator[Sentence]:
    """Yield every sentence of a treebank; a malformed one is an error."""
    source = Source(path)
    for block in blocks(source.lines()):
        try:
            sentence = parse_block([line for _, line in block])
        except ValueError as error:
            raise source.error(block[0][0], f"the sentence has {error}") from error
        if sentence.words:
            yield sentence


def _penn_tag(upos: str, features: str) -> str:
    present = {"", *features.split("|")}
    for kinds, needed, tag in _PENN:
        if upos in kinds.split() and present.issuperset(needed.split("|")):
            return tag
    return upos


def _locate(rows: list[list[str]], text: str | None) -> tuple[str, list[Span]]:
    """Return the text and each word's span. Text that does not fit the words is rebuilt."""
    tokens: list[tuple[list[str], list[str]]] = []  # a token's row, and the words that it holds
    last = 0
    for row in rows:
        if "-" in row[0]:
            if not (end := row[0].partition("-")[2]).isdecimal():
                raise ValueError("word numbers out of order")
            tokens.append((row, []))
            last = int(end)
        elif row[0].isdecimal():
            if int(row[0]) > last:
                tokens.append((row, []))
            tokens[-1][1].append(row[1])
    rebuilt = "".join(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row, _ in tokens).rstrip()
    if text is None or text.replace(" ", "") != rebuilt.replace(" ", ""):
        text = rebuilt
    spans: list[Span] = []
    position = 0
    for row, words in tokens:
        start = max(text.find(row[1], position), position)
        position = min(start + len(row[1]), len(text))
        spelled = "".join(words) == row[1]
        for word in words:
            spans.append((start, start + len(word)) if spelled else (start, position))
            start += len(word) * spelled
    return text, spans
