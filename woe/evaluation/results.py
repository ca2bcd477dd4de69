"""What an experiment returns, and the three files that it becomes."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from woe.storage.writing import new_file

Points = list[tuple[Any, float]]


@dataclass
class Panel:
    """One chart. `kind` is `curves`, `lines`, `log` (lines on a logarithmic x axis) or `bars`."""

    title: str
    kind: str
    x: str
    y: str
    series: dict[str, Points] = field(default_factory=dict)


@dataclass
class Results:
    """Rows that all have the same keys, and the charts."""

    rows: list[dict[str, Any]]
    panels: list[Panel]

    def cells(self) -> list[list[str]]:
        """Return the table, with its heading first."""
        body = [[shown(value) for value in row.values()] for row in self.rows]
        return [[name.replace("_", " ") for name in self.rows[0]], *body]

    def write(self, folder: Path, details: dict[str, str]) -> None:
        """Write `results.json`, `table.md` and `plot.png`."""
        from woe.evaluation.plots import plot

        heading, *body = self.cells()
        table = "".join(
            f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body]
        )
        files = {
            "results.json": (json.dumps(details | asdict(self)) + "\n").encode(),
            "table.md": table.encode(),
            "plot.png": plot(self.panels),
        }
        for name, content in files.items():
            with new_file(folder / name) as stream:
                stream.write(content)


def shown(value: object) -> str:
    """Return a figure to three decimals, and anything else as it is."""
    return f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)
