"""The confidence of a shaped fact: a logistic model over features that name no open-class word."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import orjson

from woe.extractors.shaping.drafts import Draft
from woe.syntax.graph import Graph

COEFFICIENTS = Path(__file__).with_name("coefficients.json")
UNKNOWN_CERTAINTY = 0.93
"""Stands in for the certainty of a parser that reports none."""

_PREPOSITIONS = frozenset("of in on at to for from by with as".split())


@cache
def coefficients(shape: str) -> dict[str, float]:
    """Return the fitted weight of each feature. `training/calibrate.py` fits them."""
    weights: dict[str, float] = orjson.loads(COEFFICIENTS.read_bytes())[shape]
    return weights


def confidence(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    odds = sum([weights.get(name, 0.0) * value for name, value in features.items()])
    return 1 / (1 + math.exp(-max(odds, -30)))


def features_of(graph: Graph, draft: Draft, weight: float) -> dict[str, float]:
    """Describe a draft by w(p), the parser's certainty and its structure."""
    sentence = graph.sentence
    upos, relation = sentence.upos, draft.relation
    subject, second = draft.heads[:2]
    first_words, *others = draft.arguments
    verb = draft.predicates[0]
    features = dict.fromkeys(draft.cues, 1.0)
    features |= {
        "bias": 1,
        f"rule:{draft.rule}": 1,
        f"arg1:{upos[subject]}": 1,
        f"arg2:{upos[second]}": 1,
        f"clause:{graph.deps[verb]}": 1,
        "weight": weight,
        "arg1 length": math.log(len(first_words)),
        "rel length": math.log(len(relation) or 1),
        "arg2 length": math.log(sum(map(len, others))),
        "further arguments": len(others) - 1,
        "sentence length": math.log(len(upos)) - 3,
        "arg1 distance": math.log1p(max(abs(verb - subject) - len(first_words), 0)),
        "arg2 distance": math.log1p(max(abs(second - verb) - len(relation), 0)),
        "reversed": subject > second,
        "bare arg2": sentence.tags[second] == "NN" and len(others[0]) == 1 and bool(relation),
        "vague arg1": upos[subject] == "NOUN" and len(first_words) == 1,
        "disorder": bool(relation) and subject < second < relation[-1],
    }
    if relation and upos[relation[-1]] == "ADP":
        word = sentence.lemmas[relation[-1]]
        features[f"preposition:{word if word in _PREPOSITIONS else 'other'}"] = 1
    if draft.implied:
        features["two names"] = upos[subject] == upos[second] == "PROPN" and not relation
    else:
        features["finite"] = sentence.tags[relation[0]] in ("VBD", "VBZ", "VBP", "MD")
    sure = sentence.certainty or [UNKNOWN_CERTAINTY] * len(upos)
    inside = [sure[token] for part in (relation, *draft.arguments) for token in part]
    path = graph.ancestors(second)
    path = path[: path.index(verb) + 1] if verb in path else path[:2]
    features |= {
        "path certainty": math.prod([sure[token] for token in path]) * sure[subject],
        "sentence certainty": 4 * (sum(sure) / len(sure) - UNKNOWN_CERTAINTY),
        "gaps": sum(part[-1] - part[0] + 1 != len(part) for part in draft.arguments),
        "punctuation": any(upos[token] == "PUNCT" for part in draft.arguments for token in part),
        "arg1 certainty": sure[subject],
        "arg2 certainty": sure[second],
        "verb certainty": sure[verb],
        "least certainty": min(inside),
        "mean certainty": 4 * (sum(inside) / len(inside) - UNKNOWN_CERTAINTY),
    }
    return features
