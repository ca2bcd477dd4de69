"""What the network sees of a word. Training and inference share this one definition."""

import re
import unicodedata

FEATURES_PER_WORD = 6

_PLAIN = str.maketrans("‘’‚`´“”„«»–—−123456789", "'''''\"\"\"\"\"---000000000")
_ESCAPES = {
    "``": '"',
    "''": '"',
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "…": "...",
}
_LONG_RUN = re.compile(r"(.)\1{2,}")


def word_features(word: str) -> tuple[str, ...]:
    """Return the word's form, prefix, three suffixes and shape. The form comes first.

    >>> word_features("McKay's")
    ("w=mckay's", 'p=mck', "s2='s", "s3=y's", "s4=ay's", "h=XxXxx'x")
    """
    plain = unicodedata.normalize("NFC", _ESCAPES.get(word, word)).translate(_PLAIN)
    lower = plain.lower()
    shape = "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in plain[:24])
    return (
        f"w={lower}",
        f"p={lower[:3]}",
        f"s2={lower[-2:]}",
        f"s3={lower[-3:]}",
        f"s4={lower[-4:]}",
        "h=" + _LONG_RUN.sub(r"\1\1", shape),
    )


def feature_ids(word: str, index: dict[str, int]) -> list[int]:
    """Return the word's embedding rows. Row `k` stands for an unknown feature of kind `k`."""
    return [index.get(feature, kind) for kind, feature in enumerate(word_features(word))]
