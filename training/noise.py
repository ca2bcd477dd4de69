"""Rewrite parsed sentences into kinds that an encyclopedia lacks, keeping their trees right."""

import random
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from simplemma import lemmatize

from woe.syntax.chunks import find_chunks
from woe.text.records import Sentence

# The share of sentences that each rewrite gets. Headlines and bare clauses are added, not swapped.
PRESENT, ODD_NAME, RELATIVE, JOINED, NO_STOP = 0.15, 0.04, 0.03, 0.04, 0.06
HEADLINE, BARE = 0.2, 0.12

_ESSENTIAL = frozenset(
    "nsubj nsubj:pass obj iobj xcomp cop aux aux:pass compound compound:prt flat fixed case det "
    "mark nummod nmod:poss nmod:desc expl".split()
)
_OPTIONAL = frozenset({"obl", "obl:agent", "amod", "nmod"})


@dataclass(eq=False)
class Word:
    form: str
    upos: str
    tag: str
    dep: str
    head: "Word | None" = None


Words = list[Word]


def with_noise(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Yield each sentence, perhaps rewritten, and after some a short sentence cut from it."""
    recent: deque[Sentence] = deque(maxlen=1000)
    for sentence in sentences:
        recent.append(sentence)
        words = _words(sentence)
        for share, rewrite in ((ODD_NAME, _odd_name), (RELATIVE, _relative), (JOINED, _joined)):
            if random.random() < share:
                words = rewrite(words, _words(random.choice(recent)))
        if random.random() < PRESENT:
            _to_present(words)
        if words[-1].form == "." and random.random() < NO_STOP:
            words = _without(words, [words[-1]])
        yield _sentence(words)
        if (chance := random.random()) < HEADLINE + BARE and (core := _core(_words(sentence))):
            if chance >= HEADLINE:
                yield _sentence([*core, Word(".", "PUNCT", ".", "punct", _root(core))])
                continue
            core = _headline(core)
            if random.random() < 0.15 and (other := _core(_words(random.choice(recent)))):
                core = _link(core, [","], "parataxis", _headline(other))
            if random.random() < 0.5:
                for word in core:
                    word.form = word.form[0].upper() + word.form[1:]
            yield _sentence(core)


def _words(sentence: Sentence) -> Words:
    columns = (sentence.words, sentence.upos, sentence.tags, sentence.deps)
    words = [Word(*cells) for cells in zip(*columns, strict=True)]
    for word, head in zip(words, sentence.heads, strict=True):
        word.head = words[head] if head >= 0 else None
    return words


def _sentence(words: Words) -> Sentence:
    places = {word: number for number, word in enumerate(words)}
    forms = [word.form for word in words]
    upos, tags, deps = ([getattr(word, name) for word in words] for name in ("upos", "tag", "dep"))
    heads = [places[word.head] if word.head else -1 for word in words]
    sentence = Sentence("", 0, [], forms, forms, upos, tags, heads, deps, [])
    sentence.chunks = find_chunks(sentence)
    return sentence


def _root(words: Words) -> Word:
    return next(word for word in words if not word.head)


def _below(words: Words, head: Word, *deps: str) -> Words:
    return [word for word in words if word.head is head and word.dep in deps]


def _without(words: Words, branches: Words) -> Words:
    def stays(word: Word | None) -> bool:
        return word is None or (word not in branches and stays(word.head))

    return [word for word in words if stays(word)] or words


def _core(words: Words) -> Words:
    """Return the main clause with few modifiers, or nothing if it lacks a subject."""
    cut = [
        word
        for word in words
        if word.head
        and word.dep not in _ESSENTIAL
        and (word.dep not in _OPTIONAL or random.random() < 0.4)
    ]
    root = _root(words)
    subjects = _below(words, root, "nsubj", "nsubj:pass")
    if not subjects or _below(words, root, "ccomp") or "-" in [word.form for word in words]:
        return []
    fronted = [w for w in words[: words.index(subjects[0])] if w.head is root]
    core = _without(words, cut + fronted)
    if random.random() < 0.5:
        _to_present(core)
    core[0].form = core[0].form[0].upper() + core[0].form[1:]
    return core if 3 <= len(core) <= 12 else []


def _headline(words: Words) -> Words:
    _to_present(words)
    left_out = [
        word
        for word in words
        if word.form.lower() in ("a", "an", "the")
        or (word.dep == "aux:pass" and not _below(words, word.head or word, "aux"))
    ]
    kept = _without(words, left_out)
    kept[0].form = kept[0].form[0].upper() + kept[0].form[1:]
    return kept


def _to_present(words: Words) -> None:
    """Put the main verb into the present, where it looks like a noun: "coaches", "cuts"."""
    root = _root(words)
    subjects = _below(words, root, "nsubj")
    if (root.upos, root.tag) != ("VERB", "VBD") or not subjects or root.form in ("had", "was"):
        return
    stem = lemmatize(root.form.lower(), "en")
    if stem in ("be", "have") or stem.endswith("ed"):
        return
    is_plural = subjects[0].tag.endswith("S") or _below(words, subjects[0], "conj")
    if is_plural or subjects[0].form.lower() in ("i", "we", "you", "they"):
        root.form, root.tag = stem, "VBP"
    elif stem.endswith("y") and stem[-2:-1] not in "aeiou":
        root.form, root.tag = stem[:-1] + "ies", "VBZ"
    else:
        hisses = stem.endswith(("s", "x", "z", "ch", "sh", "o"))
        root.form, root.tag = stem + "e" * hisses + "s", "VBZ"


def _odd_name(words: Words, other: Words) -> Words:
    """Spell a part of a name as a common word, as in Will, Rose and Shipping."""
    parts = [word for word in words if word.tag == "NNP" and word.dep in ("flat", "compound")]
    common = [word for word in other if word.tag in ("NN", "VB", "VBG", "MD", "JJ")]
    if parts and common:
        part = random.choice(parts)
        first = part.head if part.dep == "flat" and part.head else part
        first.form = random.choice(common).form.title()
    return words


def _relative(words: Words, other: Words) -> Words:
    """Give the subject an object relative clause: "the mill (that) Ada built grinds rye"."""
    verb = _root(other)
    nouns = [noun for noun in _below(words, _root(words), "nsubj") if noun.upos == "NOUN"]
    agents = [agent for agent in _below(other, verb, "nsubj") if agent.upos in ("PROPN", "PRON")]
    if not (nouns and agents and verb.tag in ("VBD", "VBZ") and _below(other, verb, "obj")):
        return words
    after = words.index(nouns[0]) + 1
    if any(word.head is nouns[0] for word in words[after:]):
        return words
    name = [w for w in other if w is agents[0] or w in _below(other, agents[0], "flat", "compound")]
    if agents[0].upos == "PRON" and agents[0].form != "I":
        agents[0].form = agents[0].form.lower()
    verb.head, verb.dep = nouns[0], "acl:relcl"
    pronoun = [Word(form, "PRON", "WDT", "obj", verb) for form in ("that", "that", "which")]
    return [
        *words[:after],
        *random.sample(pronoun, random.randint(0, 1)),
        *name,
        verb,
        *words[after:],
    ]


def _joined(words: Words, other: Words) -> Words:
    """Run two sentences together, so that long ones are seen."""
    if words[-1].form != "." or len(words) < 4 or len(words) + len(other) > 110:
        return words
    if other[0].upos != "PROPN" and other[0].form != "I":
        other[0].form = other[0].form.lower()
    joiner, dep = random.choice(
        [([";"], "parataxis"), ([",", "and"], "conj"), ([";", "and"], "conj")]
    )
    return _link(_without(words, [words[-1]]), joiner, dep, other)


def _link(words: Words, joiner: list[str], dep: str, other: Words) -> Words:
    first, second = _root(words), _root(other)
    second.head, second.dep = first, dep
    if other[-1].form == "." and other[-1].head is second:
        other[-1].head = first
    kinds = {
        "and": ("CCONJ", "CC", "cc"),
        ",": ("PUNCT", ",", "punct"),
        ";": ("PUNCT", ":", "punct"),
    }
    return [*words, *(Word(form, *kinds[form], second) for form in joiner), *other]
