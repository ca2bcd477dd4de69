"""The normal form of each part of a fact, and each argument's kind. Tags and lemmas suffice."""

from collections.abc import Sequence

from woe.text.records import Sentence
from woe.wikipedia.dates import DATE, MONTHS, YEAR, date_of

HONORIFICS = frozenset("mr mrs ms miss mx dr sir dame lady lord prof rev messrs mme madame".split())

ARTICLES = frozenset({"a", "an", "the"})
_NOUNS = frozenset({"NOUN", "PROPN", "NUM", "PRON", "SYM"})
_ENDS_HEAD = frozenset({"ADP", "SCONJ", "AUX", "CCONJ"})
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_CALENDAR = frozenset([*MONTHS, *_DAYS, "yesterday", "today", "tomorrow"])
# These only describe: a famous painter is a painter. Any other modifier may change the meaning,
# as in "former king" and "green technology", and stays.
_DESCRIBING = frozenset(
    "young famous well-known renowned noted notable prominent popular successful influential "
    "acclaimed celebrated distinguished eminent legendary talented accomplished prolific veteran "
    "leading major important significant great big large huge massive giant vast small tiny "
    "beautiful handsome exciting interesting impressive remarkable excellent fine nice lovely "
    "historic prestigious controversial various numerous very really quite extremely highly".split()
)
_NO_PART_OF_NAME = ARTICLES | HONORIFICS
_IMPLIED = {"is": "be", "are": "be", "has": "have"}
_IDLE = frozenset(
    "also then later still now currently subsequently eventually finally actually already "
    "originally initially recently officially just really soon again further".split()
)


def normal_argument(sentence: Sentence, tokens: Sequence[int]) -> tuple[str, str]:
    """Return the normal form and the kind: name, date, number, pronoun, common or other."""
    words, upos, lemmas = sentence.words, sentence.upos, sentence.lemmas
    first = tokens[0]
    if len(tokens) == 1 and upos[first] in ("PRON", "DET"):
        return words[first].lower(), "pronoun"
    head = _head(sentence, tokens)
    if head is None:
        return " ".join([_word(sentence, t) for t in tokens if upos[t] != "PUNCT"]), "other"
    if upos[head] == "NUM" or words[head] in _CALENDAR:
        text = sentence.text_of(tokens)
        if found := DATE.fullmatch(text):
            year, month, day = date_of(found)
            return f"{year:04}-{month:02}" + f"-{day:02}" * bool(day), "date"
        if YEAR.fullmatch(text) or any(words[token] in _CALENDAR for token in tokens):
            return text, "date"
    if upos[head] == "PROPN":
        start = 0
        while (
            tokens[start] < head
            and words[tokens[start] + 1] != "-"
            and (
                lemmas[tokens[start]].lower().rstrip(".") in _NO_PART_OF_NAME
                or _only_describes(sentence, tokens[start])
            )
        ):
            start += 1
        return " ".join(sentence.text_of(tokens[start:]).split()), "name"
    kept = [
        _word(sentence, token)
        for token in tokens
        if upos[token] != "PUNCT"
        and lemmas[token] not in ARTICLES
        and not (token < head and _only_describes(sentence, token))
    ]
    is_number = upos[head] in ("NUM", "SYM") and all(upos[t] != "ADP" or t < head for t in tokens)
    return " ".join(kept), "number" if is_number else "common"


def normal_relation(sentence: Sentence, tokens: Sequence[int], implied: str) -> str:
    """Return lemmas, without tense, aspect, articles and idle adverbs. A passive keeps "be"."""
    upos, lemmas, tags = sentence.upos, sentence.lemmas, sentence.tags
    kept = [_IMPLIED.get(implied, implied)] if implied else []
    helper = None  # the last "be", "have" or "do", which the next verb may show to be an auxiliary
    for number, token in enumerate(tokens):
        lemma, kind = lemmas[token], upos[token]
        if kind in ("VERB", "AUX") and tags[token] != "MD":
            is_passive = tags[token] == "VBN" and lemma != "be"
            if helper is not None and not (is_passive and kept[helper] == "be"):
                del kept[helper]
            elif is_passive and number == 0:
                kept.append("be")  # "the firm, founded in"
            helper = len(kept) if lemma in ("be", "have", "do") else None
        elif kind == "ADV" or tags[token] in ("RB", "MD"):
            if lemma in _IDLE:
                continue
        else:
            helper = None
            if kind == "PUNCT" or lemma in ARTICLES:
                continue
            before_noun = number + 1 < len(tokens) and upos[tokens[number + 1]] in ("NOUN", "ADJ")
            if before_noun and _only_describes(sentence, token):
                continue
        kept.append(_word(sentence, token))
    return " ".join(kept)


def _head(sentence: Sentence, tokens: Sequence[int]) -> int | None:
    """Return the last noun before the first preposition, or None for a clause or an adjective."""
    upos, head = sentence.upos, None
    for token in tokens:
        kind = upos[token]
        if kind in _NOUNS:
            is_suffix = kind == "NUM" and head is not None and upos[head] == "PROPN"  # Apollo 11
            head = head if is_suffix else token
        elif kind in ("VERB", "AUX") and sentence.tags[token] not in ("VBN", "VBG"):
            is_clause = head is None or not any(sentence.tags[t][0] == "W" for t in tokens)
            return None if is_clause and sentence.tags[token - 1] != "TO" else head
        elif head is not None and (kind in _ENDS_HEAD or sentence.words[token] == ","):
            if any(sentence.tags[t] in ("VBD", "VBZ", "VBP", "MD") for t in tokens):
                continue
            break
    return head


def _only_describes(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token]
    return (word.lower() if token == 0 else word) in _DESCRIBING and sentence.upos[token] != "PROPN"


def _word(sentence: Sentence, token: int) -> str:
    """Return a lemma, but a name, a comparison and a pronoun as written."""
    tag = sentence.tags[token]
    if tag in ("JJR", "JJS", "RBR", "RBS", "PRP", "PRP$"):
        return sentence.words[token].lower()
    return "'s" if tag == "POS" else sentence.lemmas[token]
