"""Turn matplotlib lines into SVG, which a browser draws far sooner than a new picture."""

from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

FAR = 1e5  # in pixels; browsers draw wrongly, or slowly, much further out than this


def line_as_svg(line: Line2D) -> str:
    """A solid or dashed line with round markers, clipped to its axes, in the figure's pixels."""
    ax: Any = line.axes
    left, bottom, width, height = ax.bbox.bounds
    points = (line.get_transform().transform(line.get_xydata()) - (left, bottom + height)) * (1, -1)
    points = distinct_pixels(points)
    pixels_per_point = ax.figure.dpi / 72
    colour, parts = to_hex(line.get_color()), []

    def stroke(path: str, colour: str, size: float, extra: str = "") -> None:
        width = size * pixels_per_point
        parts.append(f'<path d="{path}" stroke="{colour}" stroke-width="{width:.1f}"{extra}/>')

    if line.get_linestyle() != "None":
        dashes = ' stroke-dasharray="9 7"' if line.is_dashed() else ""
        stroke(segments(points), colour, line.get_linewidth(), dashes)
    if line.get_marker() != "None":
        size, rim = line.get_markersize(), line.get_markeredgewidth()
        face = to_hex(line.get_markerfacecolor())
        stroke(dots(points), to_hex(line.get_markeredgecolor()), size + rim)
        if face != colour:
            stroke(dots(points), face, size - rim)
    top = ax.figure.bbox.height - bottom - height
    box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<svg {box} stroke-opacity="{line.get_alpha() or 1}">{"".join(parts)}</svg>'


def distinct_pixels(points: np.ndarray) -> np.ndarray:
    """Round to pixels, pull far points in along their direction, and drop repeats."""
    reach = np.abs(points).max(axis=1, keepdims=True, initial=FAR)
    points = np.rint(points * (FAR / reach))
    moved = np.ones(len(points), dtype=bool)
    moved[1:] = (points[1:] != points[:-1]).any(axis=1)
    return points[moved]


def segments(points: np.ndarray) -> str:
    """Path data that joins the points, lifts the pen at NaN, and draws no hop twice."""
    parts, drawn, pen, last = [], set(), None, None
    for point in names(points):
        if point and last and (last, point) not in drawn:
            parts.append(f"L{point}" if pen == last else f"M{last} {point}")
            drawn.add((last, point))
            pen = point
        last = point
    return "".join(parts)


def dots(points: np.ndarray) -> str:
    """Path data of strokes with no length, which their round caps turn into dots."""
    return "".join(f"M{point}h0" for point in dict.fromkeys(names(points)) if point)


def names(points: np.ndarray) -> list[str]:
    """Each point as "x y", or as "" where it is NaN."""
    known = np.isfinite(points).all(axis=1)
    whole = np.where(known[:, None], points, 0).astype(int).tolist()
    return [f"{x} {y}" if ok else "" for (x, y), ok in zip(whole, known.tolist(), strict=True)]
