"""Turn a tree with ClearNLP labels, as spaCy's English models give, into a UD tree."""

from woe.syntax.chunks import NOMINAL, children_of
from woe.text.records import Sentence

_RENAMED = {
    "ROOT": "root",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "relcl": "acl:relcl",
    "poss": "nmod:poss",
    "prt": "compound:prt",
    "neg": "advmod",
    "quantmod": "advmod",
    "npadvmod": "obl:unmarked",
    "dobj": "obj",
    "dative": "iobj",
    "attr": "xcomp",
    "acomp": "xcomp",
    "oprd": "xcomp",
    "predet": "det:predet",
    "preconj": "cc:preconj",
    "intj": "discourse",
    "meta": "dep",
    "prep": "advmod",
    "agent": "advmod",
    "pobj": "obl",
    "pcomp": "advcl",
}


def to_universal(sentence: Sentence) -> None:
    """Change the sentence's heads and labels in place."""
    heads, deps = sentence.heads, sentence.deps
    for token, dep in enumerate(deps):
        if dep == "nmod":
            deps[token] = "compound"
        elif dep == "aux" and sentence.tags[token] == "TO":
            deps[token] = "mark"
    for token in reversed(range(len(heads))):
        if sentence.upos[token] in ("ADP", "SCONJ") or deps[token] in ("prep", "agent"):
            _lower_preposition(sentence, token)
    for token, dep in enumerate(deps):
        if dep == "cc":  # it goes with the conjunct that follows
            later = (t for t in range(token, len(heads)) if heads[t] == heads[token])
            heads[token] = next((t for t in later if deps[t] == "conj"), heads[token])
    for token, head in enumerate(heads):
        if deps[token] == "conj" and head >= 0 and deps[head] == "conj":
            heads[token] = heads[head]
    children = children_of(heads)
    for token, lemma in enumerate(sentence.lemmas):
        if lemma == "be" and deps[token] not in ("aux", "auxpass"):
            _lower_copula(sentence, token)
        elif sentence.upos[token] == "PROPN":
            _mark_title(sentence, token, children[token])
    sentence.deps = [_RENAMED.get(dep, dep) for dep in deps]


def _swap(sentence: Sentence, old: int, new: int, label: str) -> None:
    """Make `new` the head of what `old` headed, and `old` its dependent."""
    heads, deps = sentence.heads, sentence.deps
    heads[new], deps[new] = heads[old], deps[old]
    for token, head in enumerate(heads):
        if head == old:
            heads[token] = new
    heads[old], deps[old] = new, label


def _lower_preposition(sentence: Sentence, word: int) -> None:
    heads, deps = sentence.heads, sentence.deps
    below = [token for token, head in enumerate(heads) if head == word]
    objects = [token for token in below if deps[token] in ("pobj", "pcomp")]
    objects += [token for token in below if token > word and deps[token] in ("obl", "nmod")]
    if not objects:
        return
    noun, was = objects[0], deps[word]
    is_clause = deps[noun] == "pcomp" and sentence.upos[noun] in ("VERB", "AUX")
    _swap(sentence, word, noun, "mark" if is_clause else "case")
    if was == "agent":
        deps[noun] = "obl:agent"
    elif was in ("prep", "dative"):
        of_noun = sentence.upos[heads[noun]] in NOMINAL
        deps[noun] = (("obl", "nmod"), ("advcl", "acl"))[is_clause][of_noun]


def _lower_copula(sentence: Sentence, verb: int) -> None:
    deps = sentence.deps
    below = [token for token, head in enumerate(sentence.heads) if head == verb]
    if any(deps[token] == "expl" for token in below):  # "There is a mill"
        for token in below:
            deps[token] = "nsubj" if deps[token] == "attr" else deps[token]
        return
    predicates = [token for token in below if deps[token] in ("attr", "acomp")]
    predicates += [token for token in below if token > verb and deps[token] == "obl"]
    if predicates:
        _swap(sentence, verb, predicates[0], "cop")


def _mark_title(sentence: Sentence, name: int, children: list[int]) -> None:
    """Find the title in "painter Ada Lund", which ClearNLP treats as any other compound."""
    parts = [token for token in children if sentence.deps[token] == "compound"]
    if len(parts) > 1 and sentence.upos[parts[0]] == "NOUN" and sentence.upos[name - 1] == "PROPN":
        sentence.deps[parts[0]] = "nmod:desc"
