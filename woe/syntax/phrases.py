"""The words of a phrase: whole, or short of what only describes it."""

from collections.abc import Collection

from woe.syntax.graph import CLOSERS, Graph

_MARKERS = frozenset({"case", "cc", "cc:preconj", "mark"})
_ASIDES = frozenset({"parataxis", "list", "discourse", "vocative", "dislocated", "reparandum"})
_CLAUSES = frozenset({"acl", "acl:relcl", "advcl", "advcl:relcl", "ccomp", "xcomp"})
_SEPARATORS = frozenset([*",;:-–—.!?/", "--", "...", "…"])
_PAIRS = CLOSERS | {"-LRB-": "-RRB-", "`": "'", "'": "'"}
_ENDS = frozenset(_PAIRS.values())
# Nouns that say nothing without the clause after them, and modifiers that rest on that clause.
EMPTY_NOUNS = frozenset(
    "those that one thing something anything everything nothing someone anyone everyone all "
    "what way fact kind people anybody everybody".split()
)
_SELECTING = frozenset("only first last second third next same any every all no".split())


def whole(graph: Graph, head: int, without: Collection[int] = ()) -> list[int]:
    """Return a phrase or clause, less its marker, its asides and the branches in `without`."""
    deps, children = graph.deps, graph.children
    tokens = [head]
    for token in tokens:
        for child in children[token]:
            dep = deps[child]
            if not (
                child in without
                or (token == head and dep in _MARKERS and child < head)
                or (dep in _ASIDES and token == head)
            ):
                tokens.append(child)
    return tidy(graph, tokens)


def short(
    graph: Graph, head: int, without: Collection[int] = (), restricted: bool = False
) -> list[int]:
    """Return a noun phrase without the appositives, brackets and clauses that only describe it.

    With `restricted`, a clause that is not set off by a comma stays in.
    """
    deps, children = graph.deps, graph.children
    if not children[head]:
        return [head]
    tokens = [head]
    clauses = []
    for token in tokens:
        for child in children[token]:
            dep = deps[child]
            if child in without or dep in _ASIDES or (token == head and _marks(graph, child, head)):
                continue
            if child > token and dep in _CLAUSES:
                completes = dep == "acl" and graph.dependents(child, "mark")  # "a plan to go"
                wanted = completes or (restricted and token == head) or needs_clause(graph, token)
                wanted = wanted or (dep == "acl:relcl" and _is_only_the(graph, token))
                if wanted and not is_set_off(graph, child):
                    clauses += whole(graph, child, without)
                    clauses += [
                        t for m in graph.dependents(child, "mark") for t in graph.subtree(m)
                    ]
            elif child < token or dep == "punct" or not _is_aside(graph, child):
                tokens.append(child)
    return tidy(graph, tokens + clauses)


def needs_clause(graph: Graph, noun: int) -> bool:
    """Tell whether a fact about the noun would be false or empty without the clause after it."""
    sentence = graph.sentence
    return sentence.lemmas[noun] in EMPTY_NOUNS or any(
        sentence.lemmas[child] in _SELECTING
        or sentence.tags[child] == "JJS"
        or (child and sentence.tags[child - 1] == "RBS")
        for child in graph.children[noun]
        if child < noun
    )


def is_set_off(graph: Graph, head: int) -> bool:
    """Tell whether a comma, a dash or a bracket stands before the phrase."""
    first = head
    while graph.children[first] and graph.children[first][0] < first:
        first = graph.children[first][0]
    words = graph.sentence.words
    return any(word in _SEPARATORS or word == "(" for word in words[max(first - 1, 0) : first + 1])


def tidy(graph: Graph, tokens: list[int]) -> list[int]:
    """Sort the tokens, and drop punctuation that a cut has left hanging."""
    tokens.sort()
    deps, words = graph.deps, graph.sentence.words
    if all(deps[token] != "punct" for token in tokens):
        return tokens
    runs = [[tokens[0]]]
    for token in tokens[1:]:
        if token == runs[-1][-1] + 1:
            runs[-1].append(token)
        else:
            runs.append([token])
    kept: list[int] = []
    for run in runs:
        while run and deps[run[0]] == "punct" and words[run[0]] not in _PAIRS:
            del run[0]
        while run and deps[run[-1]] == "punct" and words[run[-1]] not in _ENDS:
            del run[-1]
        if any(deps[token] != "punct" for token in run):
            kept += run
    return _paired(graph, kept) if kept else tokens


def _paired(graph: Graph, tokens: list[int]) -> list[int]:
    """Drop quotation marks and brackets that stand around the whole phrase, or lack a partner."""
    deps, words = graph.deps, graph.sentence.words
    opened: list[int] = []
    dropped = set()
    for token in tokens:
        if deps[token] != "punct":
            continue
        if opened and _PAIRS[words[opened[-1]]] == words[token]:
            if (opened.pop(), token) == (tokens[0], tokens[-1]):
                dropped |= {tokens[0], token}
        elif words[token] in _PAIRS:
            opened.append(token)
        elif words[token] in _ENDS:
            dropped.add(token)
    after = tokens[-1] + 1
    if (
        opened
        and opened[-1] != tokens[0]
        and words[after : after + 1] == [_PAIRS[words[opened[-1]]]]
    ):
        opened.pop()
        tokens = [*tokens, after]
    if not dropped and not opened:
        return tokens
    kept = [token for token in tokens if token not in dropped and token not in opened]
    while len(kept) > 1 and words[kept[-1]] in _SEPARATORS:
        del kept[-1]
    return kept


def _is_only_the(graph: Graph, noun: int) -> bool:
    """Tell whether nothing but a clause says which one is meant: "the stars who played"."""
    sentence = graph.sentence
    modifiers = [
        sentence.lemmas[child]
        for child in graph.children[noun]
        if graph.deps[child] in ("det", "amod", "compound", "nmod", "nummod", "appos")
    ]
    return sentence.upos[noun] == "NOUN" and modifiers == ["the"]


def _marks(graph: Graph, child: int, head: int) -> bool:
    """Tell whether the child only ties the phrase to its clause, as "in" and "and" do."""
    dep = graph.deps[child]
    if dep == "advmod":
        return child < head and graph.sentence.lemmas[child] in ("also", "then", "even", "later")
    return dep in _MARKERS and (child < head or graph.sentence.tags[child] != "POS")


def _is_aside(graph: Graph, child: int) -> bool:
    dep = graph.deps[child]
    if dep in ("flat", "compound", "case", "conj", "nmod:desc"):
        return False
    if not graph.children[child] and dep != "appos":
        return False
    if graph.in_brackets(child):
        return True
    if dep in ("appos", "nmod:unmarked") and child < graph.base_phrase(graph.heads[child]).stop:
        return False  # "Oakland, California"
    return is_set_off(graph, child) and graph.sentence.words[graph.heads[child] + 1] not in "-–"
