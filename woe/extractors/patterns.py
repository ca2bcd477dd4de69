"""The pattern database, DBp: how often each generalised path stated an infobox value."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from woe.extractors.model import MODEL, model_folder
from woe.text.errors import InputError

TABLE = "patterns.tsv"

_HEADER = "frequency\tpattern"
_ROW = re.compile(r"([1-9][0-9]{0,17})\t(N(?: (?:<[a-z]+|[a-z]+>) [A-Z])+)")


class PatternDatabase:
    """Frequencies of patterns, most frequent first, and the weight w(p) of each.

    >>> database = PatternDatabase({"N <nsubj V dobj> N": 54274, "N <nsubjpass V prep> N": 31767})
    >>> round(database.weight("N <nsubjpass V prep> N"), 2)
    0.95
    """

    def __init__(self, frequencies: Mapping[str, int], f_min: float = 1) -> None:
        if not f_min >= 1:
            raise InputError(f"f_min must be at least 1, not {f_min}.")
        self.frequencies = dict(sorted(frequencies.items(), key=lambda item: (-item[1], item[0])))
        f_max = max(frequencies.values(), default=1)
        self._weights = {
            pattern: math.log(frequency / f_min) / math.log(f_max / f_min)
            for pattern, frequency in frequencies.items()
            if frequency > f_min
        }

    def weight(self, pattern: str) -> float:
        """Return w(p) = max(log f_p - log f_min, 0) / (log f_max - log f_min)."""
        return self._weights.get(pattern, 0.0)

    @classmethod
    def load(cls, model: Path | None = None, f_min: float = 1) -> "PatternDatabase":
        """Read the database of a model folder, or the shipped one."""
        path = MODEL.verified(model_folder(model), TABLE)
        frequencies = {}
        for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
            if row := _ROW.fullmatch(line):
                frequencies[row[2]] = int(row[1])
            elif line.strip() not in ("", _HEADER):
                raise MODEL.damaged(path, f"line {number} is not a frequency and a pattern")
        return cls(frequencies, f_min)

    def save(self, folder: Path) -> None:
        """Write the table into a model folder that is being made."""
        rows = [f"{frequency}\t{pattern}" for pattern, frequency in self.frequencies.items()]
        (folder / TABLE).write_bytes("\n".join([_HEADER, *rows, ""]).encode())
