"""Draw an experiment's charts."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from woe.text.errors import MissingExtraError

if TYPE_CHECKING:
    from woe.evaluation.results import Panel

try:
    from matplotlib import colormaps
    from matplotlib.figure import Figure
except ImportError as error:
    raise MissingExtraError("woe experiment", "plots") from error


def plot(panels: "Sequence[Panel]") -> bytes:
    """Return the panels side by side as a PNG. A series has one colour in all of them."""
    names = list(dict.fromkeys(name for panel in panels for name in panel.series))
    palette = colormaps["tab10"]
    styles = {name: (palette(n % 10), "-" if n < 10 else "--") for n, name in enumerate(names)}
    figure = Figure(figsize=(2 + 4.6 * len(panels), 4.4), layout="constrained")
    handles = {}
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        for number, name in enumerate(panel.series):
            handles[name] = _draw(axes, panel, number, name, *styles[name])
        axes.set(title=panel.title, xlabel=panel.x, ylabel=panel.y, axisbelow=True)
        axes.set_ylim(0, 1.02 if panel.kind == "curves" else None)
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        if panel.kind == "log":
            axes.set_xscale("log")
    figure.legend(handles.values(), handles.keys(), loc="outside right center", frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=90)
    return image.getvalue()


def _draw(axes: Any, panel: "Panel", number: int, name: str, colour: Any, line: str) -> Any:
    xs, ys = ([point[side] for point in panel.series[name]] for side in (0, 1))
    if panel.kind == "bars":
        width = 0.8 / len(panel.series)
        axes.set_xticks(range(len(xs)), xs, rotation=30, ha="right")
        places = [place - 0.4 + width * (number + 0.5) for place in range(len(xs))]
        return axes.bar(places, ys, width, color=colour)
    marker = "o" if panel.kind != "curves" or len(xs) == 1 else ""
    return axes.plot(xs, ys, color=colour, linestyle=line, marker=marker, markersize=5)[0]
