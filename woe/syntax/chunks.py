"""Find base noun phrases in a UD tree."""

from woe.text.records import Chunk, Sentence

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})
_ARGUMENT = frozenset({"nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod"})
_BEFORE_HEAD = frozenset(
    "det det:predet amod compound nummod nmod:poss nmod:desc flat goeswith".split()
)
_AFTER_HEAD = frozenset({"flat", "nummod", "compound", "goeswith", "nmod:desc"})


def children_of(heads: list[int]) -> list[list[int]]:
    """Return each token's dependents in order. The extra last list holds the roots."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for token, head in enumerate(heads):
        children[head].append(token)
    return children


def find_chunks(sentence: Sentence) -> list[Chunk]:
    """Return the base noun phrases, which do not overlap. Dates and place names stay whole."""
    deps, upos, heads = sentence.deps, sentence.upos, sentence.heads
    children = children_of(heads)
    chunks: list[Chunk] = []
    for head, dep in enumerate(deps):
        if upos[head] not in NOMINAL and (dep not in _ARGUMENT or upos[head] == "VERB"):
            continue
        if (chunks and head < chunks[-1].end) or (dep in _BEFORE_HEAD and heads[head] > head):
            continue
        start = end = head
        for child in children[head]:
            if child < head:
                if start == head and _starts_phrase(sentence, child, head):
                    start = _edge(children, child, 0)
            elif _continues_phrase(sentence, children, child, end):
                end = _edge(children, child, -1)
                while upos[end] == "PUNCT" and end > child:
                    end -= 1
        while upos[start] == "PUNCT" and start < head and sentence.words[start] not in '"“(':
            start += 1
        while chunks and chunks[-1].end > start:
            start = min(start, chunks.pop().start)
        chunks.append(Chunk(start, end + 1, head))
    return chunks


def _edge(children: list[list[int]], token: int, side: int) -> int:
    """Return the first (side 0) or last (side -1) token of a subtree."""
    while children[token] and (children[token][side] < token) == (side == 0):
        token = children[token][side]
    return token


def _starts_phrase(sentence: Sentence, child: int, head: int) -> bool:
    dep = sentence.deps[child]
    # "about 40", "nearly $5 million"
    return dep in _BEFORE_HEAD or (dep == "advmod" and sentence.upos[head] in ("NUM", "SYM"))


def _continues_phrase(sentence: Sentence, children: list[list[int]], child: int, end: int) -> bool:
    """Tell whether a dependent belongs to the phrase that so far ends at token `end`."""
    dep, upos, words = sentence.deps[child], sentence.upos, sentence.words
    head = sentence.heads[child]
    if child <= end:  # crossing arcs have put it inside the phrase already
        return False
    if dep in _AFTER_HEAD:
        return child - end <= 3 or upos[head] == "SYM"
    if dep == "nmod" and upos[head] == upos[child] == "NUM":
        return child - end == 2 and words[end + 1] in "-–"  # 1962–1968
    if dep not in ("nmod:unmarked", "appos") or words[end + 1] in "([":
        return False
    if upos[child] == "NUM" or upos[head] == "NUM":  # July 1999, 3 March
        return dep != "appos" and child - end <= 2
    if upos[head] != "PROPN" or upos[child] != "PROPN" or child - end > 4:
        return False
    inner = {sentence.deps[token] for token in children[child]}  # Oakland, California
    in_phrase = any(sentence.deps[token] == "case" for token in children[head])
    plain = inner <= {"punct", "compound", "amod", "flat", "appos", "nmod:unmarked"}
    return plain and (in_phrase or dep != "appos" or inner <= {"punct"})
