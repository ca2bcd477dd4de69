"""What a run kept and dropped."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Report:
    """Counts by dotted name, such as `pages.dropped.redirect`, and where each fault first was."""

    counts: Counter[str] = field(default_factory=Counter)
    places: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    """Each record on which woe itself failed."""

    def skip(self, name: str, place: str) -> None:
        """Count a bad record."""
        self.counts[name] += 1
        self.places.setdefault(name, place)

    def fail(self, name: str, place: str) -> None:
        """Count a record that kept failing, and name it."""
        self.counts[name] += 1
        self.failures.append(place)

    def add(self, other: "Report") -> None:
        """Add the report of a later part of the run."""
        self.counts.update(other.counts)
        self.places = other.places | self.places
        self.failures += other.failures
