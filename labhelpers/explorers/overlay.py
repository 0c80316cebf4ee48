"""Turn matplotlib lines into SVG, which a browser draws far sooner than a new picture."""

from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.path import Path

FAR = 1e13  # pixels; a line to a point beyond this would be cut in the wrong place by rounding
MARGIN = 20  # pixels around the axes, so that a marker on the edge keeps its inner half


def line_as_svg(line: Line2D) -> str:
    """A solid or dashed line with round markers, clipped to its axes, in the figure's pixels."""
    ax: Any = line.axes
    left, bottom, width, height = ax.bbox.bounds
    points = (line.get_transform().transform(line.get_xydata()) - (left, bottom + height)) * (1, -1)
    points[~(np.abs(points) < FAR).all(axis=1)] = np.nan
    window = (-MARGIN, -MARGIN, width + MARGIN, height + MARGIN)
    colour, parts = to_hex(line.get_color()), []

    def stroke(path: str, colour: str, size: float, extra: str = "") -> None:
        thickness = size * ax.figure.dpi / 72
        parts.append(f'<path d="{path}" stroke="{colour}" stroke-width="{thickness:.1f}"{extra}/>')

    if line.get_linestyle() != "None":
        dashes = ' stroke-dasharray="9 7"' if line.is_dashed() else ""
        stroke(segments(points, window), colour, line.get_linewidth(), dashes)
    if line.get_marker() != "None":
        size, rim = line.get_markersize(), line.get_markeredgewidth()
        face = to_hex(line.get_markerfacecolor())
        stroke(dots(points, window), to_hex(line.get_markeredgecolor()), size + rim)
        if face != colour:
            stroke(dots(points, window), face, size - rim)
    top = ax.figure.bbox.height - bottom - height
    box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<svg {box} stroke-opacity="{line.get_alpha() or 1}">{"".join(parts)}</svg>'


def segments(points: np.ndarray, window: tuple[float, float, float, float]) -> str:
    """Path data for the visible part of a line. A cycle's hops are drawn once, not 250 times."""
    visible: Any = Path(points).cleaned(remove_nans=True, clip=window, simplify=True)
    parts, drawn, pen, last = [], set(), "", ""
    for point, code in zip(pixels(visible.vertices), visible.codes.tolist(), strict=True):
        if code == Path.LINETO and (last, point) not in drawn:
            parts.append(f"L{point}" if pen == last else f"M{last} {point}")
            drawn.add((last, point))
            pen = point
        last = point
    return "".join(parts)


def dots(points: np.ndarray, window: tuple[float, float, float, float]) -> str:
    """Path data of strokes with no length, which their round caps turn into dots."""
    inside = ((points > window[:2]) & (points < window[2:])).all(axis=1)
    return "".join(f"M{point}h0" for point in dict.fromkeys(pixels(points[inside])))


def pixels(points: np.ndarray) -> list[str]:
    return [f"{x} {y}" for x, y in np.rint(np.nan_to_num(points)).astype(int).tolist()]
