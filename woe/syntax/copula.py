"""Make a copula the head of its clause, so that "is" works like any other verb."""

from woe.syntax.chunks import NOMINAL, children_of
from woe.text.records import Sentence

_SUBJECTS = frozenset({"nsubj", "csubj", "expl", "nsubj:pass"})
_OF_CLAUSE = frozenset(
    "aux aux:pass mark cc advcl obl obl:unmarked obl:tmod parataxis discourse vocative advmod "
    "nsubj:outer csubj:outer punct".split()
)


def promote_copulas(sentence: Sentence) -> tuple[list[int], list[str], list[list[int]]]:
    """Return heads, labels and children with each predicate under its copula.

    A noun or adjective becomes the copula's `attr`, a prepositional phrase its `obl` and a
    clause its `ccomp` or `xcomp`.
    """
    heads, deps = sentence.heads.copy(), sentence.deps.copy()
    children = children_of(heads)
    if "cop" not in deps:
        return heads, deps, children
    for copula, dep in enumerate(sentence.deps):
        predicate = heads[copula]
        if dep != "cop" or predicate < 0:
            continue
        others = [child for child in children[predicate] if child != copula]
        labels = {deps[child] for child in others}
        outer = "cop" in labels or sentence.upos[predicate] == "VERB"
        moved = [
            child
            for child in others
            if (child < copula if outer else _of_clause(sentence, deps, children, child, copula))
        ]
        above = heads[predicate]
        children[above] = sorted({*children[above], copula} - {predicate})
        children[predicate] = [child for child in others if child not in moved]
        children[copula] = sorted([*children[copula], *moved, predicate])
        heads[copula], deps[copula] = above, deps[predicate]
        for child in (*moved, predicate):
            heads[child] = copula
        if outer:
            has_subject = any(deps[child] in _SUBJECTS for child in children[predicate])
            deps[predicate] = "ccomp" if has_subject else "xcomp"
        else:
            cases = [sentence.tags[child] for child in others if deps[child] == "case"]
            deps[predicate] = "obl" if cases and cases[0] != "POS" else "attr"
    return heads, deps, children


def _of_clause(
    sentence: Sentence, deps: list[str], children: list[list[int]], child: int, copula: int
) -> bool:
    """Tell whether a dependent of the predicate belongs to the whole clause."""
    dep, predicate = deps[child], sentence.heads[copula]
    if dep in _SUBJECTS:
        return True
    if dep == "conj":
        inner = {deps[token] for token in children[child]}
        return sentence.upos[child] in ("VERB", "AUX") or bool(inner & {"cop", "nsubj"})
    if dep not in _OF_CLAUSE:
        return False
    if child < copula or dep in ("aux", "advcl", "parataxis"):
        return True
    if dep == "punct":
        return child == len(deps) - 1
    if sentence.upos[predicate] in NOMINAL:
        return dep != "advmod" or sentence.upos[predicate] not in ("NUM", "SYM")
    return sentence.lemmas[child] in ("not", "never", "also", "still", "now", "always")
