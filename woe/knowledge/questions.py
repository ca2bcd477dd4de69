"""Read a question as searches for facts, each with the argument that answers it."""

import re
from itertools import pairwise
from typing import NamedTuple

from woe.knowledge.search import BE, HELPERS, all_of, any_of, has_words, lemma, tag, words_in
from woe.syntax.annotator import load_annotator

_RELATIONSHIP = re.compile(
    r"(?:.*\bbetween (.+) and (.+)|how (?:is|was) (.+) (?:related|connected|linked) to (.+)"
    r"|how (?:are|were) (.+) and (.+) (?:related|connected|linked))",
    re.IGNORECASE,
)
_ASKING = frozenset("who whom what which where when how why".split())
_FILLERS = HELPERS | _ASKING | {"list", "all", "of", "that", "and", "many", "much"}
_PLACING = ("in", "at", "on", "to", "near", "from")


class Search(NamedTuple):
    """An FTS5 query, and the part of each match that is the answer."""

    query: str
    answer: str


class Question(NamedTuple):
    """`kind` is `relationship`, `factoid`, `list` (a qualified list) or `item` (an unnamed one)."""

    kind: str
    words: list[str]
    searches: list[Search]


def read_question(text: str) -> Question:
    words = words_in(text)
    text = " ".join(text.encode(errors="replace").decode().split()).rstrip("?. ")
    if found := _RELATIONSHIP.fullmatch(text):
        return Question("relationship", list(filter(None, found.groups())), [])
    if not words:
        return Question("list", [], [])
    sentence = load_annotator("embedded").parse([text + "?" * (words[0] in _ASKING)], tree=False)[0]
    tagged = [(w.lower(), t) for w, t in zip(sentence.words, sentence.tags, strict=True)]
    verb = _main_verb(tagged) if words[0] in _ASKING else None
    if verb is None:
        content = [word for word in words if word not in _FILLERS] or words
        nouns = [t for w, t in tagged if t[:2] == "NN" or w in ("of", "in", "from")]
        head = next((a for a, b in pairwise([*nouns, ""]) if b[:2] != "NN"), "")
        is_list = head in ("NNS", "NNPS") or not BE.isdisjoint(set(words) & {"are", "were"})
        return Question("list" if is_list else "item", content, _descriptions(content, words[0]))
    before, after = (
        words_in(" ".join(w for w, _ in part)) for part in (tagged[1:verb], tagged[verb + 1 :])
    )
    return Question("factoid", words, _factoids(words[0], before, tagged[verb][0], after))


def _main_verb(tagged: list[tuple[str, str]]) -> int | None:
    """Return the first verb that is no auxiliary. After "did" there must be one."""
    verbs = [n for n, (word, kind) in enumerate(tagged) if kind[0] == "V" and word not in HELPERS]
    if verbs:
        return verbs[0]
    words = [word for word, _ in tagged if word.isalnum()]
    if not {"did", "does", "do"}.isdisjoint(words):
        return len(words) - 1 - (words[-1] in _PLACING)
    return 1 if len(words) > 2 and BE.isdisjoint(words) else None


def _factoids(asking: str, before: list[str], verb: str, after: list[str]) -> list[Search]:
    action = has_words("rel", [verb])
    helper = next((n for n, word in enumerate(before) if word in HELPERS), len(before))
    subject = [word for word in before[helper:] if word not in HELPERS]
    rest = has_words("rel arg2", after) if after else ""
    if not subject:  # "Who founded X?", also found as "X was founded by" and "is the founder of"
        searches = [Search(all_of([action, rest, tag("activex") * ("by" not in after)]), "arg1")]
        if after:
            agent = any_of(
                has_words("rel", [lemma(verb).rstrip("e") + end]) for end in ("er", "or")
            )
            searches += [
                Search(all_of([action, has_words("arg1", after), tag("passivex")]), "arg2"),
                Search(all_of([agent, has_words("arg2", after)]), "arg1"),
            ]
        return searches
    wanted = ""
    if asking == "when" or before[:1] == ["year"]:
        wanted = tag("oxdatex")
    elif asking == "where":
        wanted = all_of([tag("oxnamex"), any_of(f'rel:"{word}"' for word in _PLACING)])
    elif before[:1] in (["many"], ["much"]):
        wanted = any_of([tag("oxnumberx"), tag("oxcommonx")])
    voice = "passivex" if "by" in after else "activex"
    rest = has_words("rel", after) if after else ""
    searches = [
        Search(all_of([has_words("arg1", subject), action, rest, wanted, tag(voice)]), "arg2")
    ]
    if not wanted and not after:
        searches.append(
            Search(all_of([action, has_words("arg2", subject), tag("passivex")]), "arg1")
        )
    return searches


def _descriptions(words: list[str], asking: str) -> list[Search]:
    """Look for "X is <words>" and for "<words> is X"."""
    be = 'rel:"be"'
    if asking in ("where", "when"):
        kind = tag("oxdatex" if asking == "when" else "oxnamex")
        place = any_of(f'rel:"{word}"' for word in _PLACING[:3])
        return [Search(all_of([has_words("arg1", words), be, place, kind]), "arg2")]
    return [
        Search(all_of([has_words("rel arg2", words), tag("sxnamex"), tag("isax")]), "arg1"),
        Search(all_of([has_words("arg1", words), tag("isax")]), "arg2"),
    ]
