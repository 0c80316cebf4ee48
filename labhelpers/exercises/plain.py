"""Results as plain data, which can be compared, printed and sent between processes as JSON."""

from collections.abc import Iterable, Mapping
from itertools import count
from numbers import Integral
from typing import Any

import numpy as np

from labhelpers.exercises.inputs import Given
from labhelpers.rounding import significant

# None, a bool, a number, a string, a list of these, or {"type": name} for anything else.
Plain = Any
DOTS = {"type": "ellipsis"}
MOST_ITEMS = 5000
TOLERANCE = 1e-6


class _TooBig(Exception):
    pass


def to_plain(result: Any) -> Plain:
    items = count()

    def convert(value: Any, depth: int) -> Plain:
        if next(items) > MOST_ITEMS or depth > 8:
            raise _TooBig
        if hasattr(type(value), "__array__"):
            array = np.asarray(value)
            if array.size > MOST_ITEMS:
                raise _TooBig
            value = array.tolist()
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str.__str__(value)[:80]
        if isinstance(value, Integral) and abs(int(value)) < 2**53:
            return int(value)
        if isinstance(value, complex) and value.imag == 0:
            return value.real
        if hasattr(type(value), "__float__"):
            return float(value)
        if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
            return [convert(item, depth + 1) for item in value]
        return {"type": type(value).__name__}

    try:
        return convert(result, 0)
    except _TooBig:
        return {"type": f"{type(result).__name__}, len > {MOST_ITEMS}"}


def unwrapped(value: Plain) -> Plain:
    """`value` without its axes of length one, so that a column counts as a vector."""
    if not isinstance(value, list):
        return value
    return unwrapped(value[0]) if len(value) == 1 else [unwrapped(item) for item in value]


def as_array(value: Plain) -> np.ndarray | None:
    """`value` as an array of floats, or None if it is ragged or holds anything but numbers."""
    try:
        array = np.array(unwrapped(value))
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def agree(value: Plain, expected: Plain, tolerance: float = TOLERANCE, beside: Plain = 0) -> bool:
    """Whether the two are equal, to within a share of the largest of `expected` and `beside`."""
    ours, theirs = as_array(expected), as_array(value)
    if ours is None or theirs is None:
        return bool(value == expected)
    if ours.shape != theirs.shape:
        return False
    sizes = np.abs(np.append(ours, beside))
    scale = sizes[np.isfinite(sizes)].max(initial=0)
    with np.errstate(all="ignore"):
        return np.allclose(theirs, ours, rtol=0, atol=tolerance * scale + 1e-14, equal_nan=True)


def show(value: Plain, digits: int = 6) -> str:
    """A short, rounded text for a result."""
    if isinstance(value, list):
        items = [show(item, digits) for item in value[:12]] + ["…"] * (len(value) > 12)
        text = f"[{', '.join(items)}]"
        return text if len(text) < 400 else text[:400] + "…"
    if isinstance(value, dict):
        return "..." if value == DOTS else f"<{value['type']}>"
    if isinstance(value, float):
        return repr(significant(value, digits))
    return repr(value)


def show_argument(value: Any) -> str:
    """An argument, written so that the learner can paste it into a cell."""
    if isinstance(value, Given):
        return value.text
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng()"
    text = show(to_plain(value), digits=12)
    return f"np.array({text})" if isinstance(value, np.ndarray) else text
