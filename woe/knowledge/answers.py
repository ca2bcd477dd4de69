"""Answer the thesis's four kinds of query."""

from collections import defaultdict

from woe.knowledge.questions import Question, read_question
from woe.knowledge.results import Answer, Result
from woe.knowledge.search import all_of, any_of, has_words, tag
from woe.knowledge.store import Store

CANDIDATES = 150
"""How many of the best facts each search contributes."""
FACTS_PER_ANSWER = 3
MAX_QUALITIES = 5
"""A longer description is sought only within single facts."""

Groups = dict[int, list[tuple[int, int, str]]]
"""For each answering term, its facts: the id, the support, and the part that holds the term."""


def answer(store: Store, text: str, limit: int, evidence: int) -> list[Answer]:
    """Return the answers, those with most plain support first. A denial answers nothing."""
    question = read_question(text)
    if question.kind == "relationship":
        one, other = question.words
        facts = [
            fact
            for ends in ((one, other), (other, one))
            for fact in store.query(ends[0], None, ends[1], limit=limit, evidence=evidence)
        ]
        facts.sort(key=lambda fact: fact.id)
        return [Answer(fact.rel, fact.support, [fact]) for fact in facts[:limit]]
    groups: Groups = defaultdict(list)
    for query, part in question.searches:
        _gather(store, groups, query, part)
    has_qualities = question.kind in ("list", "item") and 1 < len(question.words) <= MAX_QUALITIES
    if has_qualities and len(groups) < limit:
        _gather_across_facts(store, groups, question)
    ranked = sorted(groups.values(), key=lambda own: (-sum(n for _, n, _ in own), min(own)))
    return [_answer(store, sorted(set(own)), evidence) for own in ranked[:limit]]


def _gather(store: Store, groups: Groups, query: str, part: str) -> None:
    rows = store.rows(
        f"""SELECT f.id, iif(marks, 0, support), {part} FROM
        (SELECT rowid FROM search(?) ORDER BY rowid LIMIT {CANDIDATES}) s
        JOIN facts f ON f.id = s.rowid JOIN terms t ON t.id = {part} WHERE t.kind != 'pronoun'""",
        all_of([query, tag("statedx")]),
    )
    for fact, support, term in rows:
        groups[term].append((fact, support, part))


def _gather_across_facts(store: Store, groups: Groups, question: Question) -> None:
    """Find names that have all the qualities, though no one fact states them all."""
    is_a = [
        all_of([has_words("rel arg2", [word]), tag("sxnamex"), tag("isax")])
        for word in question.words
    ]
    holders: list[Groups] = [defaultdict(list) for _ in is_a]
    for found, query in zip(holders, is_a, strict=True):
        _gather(store, found, query, "arg1")
        if not found:
            return
    candidates = min(holders, key=len).keys() - groups.keys()
    evidence: Groups = defaultdict(list)
    for query in is_a:
        if not candidates:
            return
        found = defaultdict(list)
        _gather(store, found, all_of([query, any_of(tag(f"s{c}") for c in candidates)]), "arg1")
        candidates = set(found)
        for term in candidates:
            evidence[term].append((found[term][0][0], 0, "arg1"))
    groups |= {term: evidence[term] for term in candidates}


def _answer(store: Store, own: list[tuple[int, int, str]], evidence: int) -> Answer:
    facts: list[Result] = [store.fact(fact, evidence) for fact, _, _ in own[:FACTS_PER_ANSWER]]
    support = sum(n for _, n, _ in own) or min(fact.support for fact in facts)
    return Answer(getattr(facts[0], own[0][2]), support, facts)
