"""The extractors by name, and the settings that choose and tune one."""

from dataclasses import dataclass
from pathlib import Path

from woe.extractors.facts import Method
from woe.extractors.model import model_folder
from woe.extractors.o_parser import OParser
from woe.extractors.patterns import PatternDatabase
from woe.extractors.shaping.extractor import SHAPES, Woe
from woe.extractors.woe_parse import WoeParse
from woe.text.errors import InputError

MIN_CONFIDENCE = {
    "woe": 0.6,
    "woe-parse": 0.3,
    "woe-pos": 0.1,
    "o-parser": 0.0,
    "o-crf": 0.1,
    "o-nb": 0.2,
}
"""Each extractor's default, chosen on development data: BenchIE for woe, CaRB for the others."""
MIN_FRAME_CONFIDENCE = 0.4
EXTRACTORS = tuple(MIN_CONFIDENCE)


@dataclass(frozen=True)
class Settings:
    """The options of `woe.Extractor`, which are also the flags of `woe extract`."""

    extractor: str = EXTRACTORS[0]
    shape: str = "triples"
    model: str | Path | None = None
    annotator: str = "embedded"
    min_confidence: float | None = None
    f_min: float = 1
    arg_order: bool = True
    pp_filter: bool = True

    def __post_init__(self) -> None:
        if self.extractor not in EXTRACTORS:
            raise InputError(
                f"There is no extractor {self.extractor!r}. Use {', '.join(EXTRACTORS)}."
            )
        if self.shape not in SHAPES:
            raise InputError(f"There is no shape {self.shape!r}. Use {' or '.join(SHAPES)}.")
        if self.shape != "triples" and self.extractor != "woe":
            raise InputError(f"Only the extractor woe gives the shape {self.shape}.")
        if not 0 <= self.threshold <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {self.min_confidence}.")

    @property
    def threshold(self) -> float:
        """The minimum confidence in force."""
        if self.min_confidence is not None:
            return self.min_confidence
        return MIN_FRAME_CONFIDENCE if self.shape == "frames" else MIN_CONFIDENCE[self.extractor]

    @property
    def folder(self) -> Path:
        """The model folder in force."""
        return model_folder(self.model)

    def load(self) -> Method:
        """Read the model and return the extractor."""
        if self.extractor == "woe":
            return Woe(PatternDatabase.load(self.folder, self.f_min), self.shape, self.threshold)
        if self.extractor == "woe-parse":
            patterns = PatternDatabase.load(self.folder, self.f_min)
            return WoeParse(patterns, self.threshold, self.arg_order, self.pp_filter)
        if self.extractor == "o-parser":
            return OParser()
        from woe.extractors.crf import Weights
        from woe.extractors.shallow import BayesExtractor, CrfExtractor

        kind = BayesExtractor if self.extractor == "o-nb" else CrfExtractor
        return kind(Weights.load(self.folder, f"{self.extractor}.npz"), self.threshold)
