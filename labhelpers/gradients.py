"""Gradients from values of the function alone, and a check of a gradient against them."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments
from labhelpers.arguments import Array
from labhelpers.calling import Function, at_one_point

Slice = Callable[[float], float]  # f along one coordinate

EPSILON = float(np.finfo(float).eps)
SMOOTH, ROUGH = 1e-8, 1e-3  # good enough to stop searching; too poor to believe


@np.errstate(all="ignore")
def numerical_gradient(f: Function, x: ArrayLike, h: float | None = None) -> Any:
    """(f(x + h) − f(x − h)) / (2h) in each coordinate of `x`, a number or a vector.

    Without `h`, each coordinate gets the step that suits `f` there, whatever its units, and the
    differences at h and 2h are combined to cancel their leading error.
    """
    x = arguments.point(x, "x")
    if h is None:
        slopes = [estimate.slope for estimate in _estimates(f, x)]
    else:
        h = arguments.positive_number(h, "h")
        slopes = [(along(at + h) - along(at - h)) / (2 * h) for along, at in _slices(f, x)]
    return np.array(slopes) if x.ndim else slopes[0]


@np.errstate(all="ignore")
def gradient_error(f: Function, gradient: Function, x: ArrayLike, h: float | None = None) -> float:
    """‖a − n‖ / max(‖a‖, ‖n‖), for the claimed gradient a and the numerical one n.

    Where both all but vanish that would be noise over noise, so the gap is compared with the
    slope a short way off instead. The result is infinite if either gradient is not finite.
    """
    x = arguments.point(x, "x")
    claimed = np.ravel(at_one_point(arguments.function(gradient, "gradient"), x.shape)(x[()]))
    numerical = np.ravel(numerical_gradient(f, x, h))
    gap, size = math.hypot(*claimed - numerical), max(math.hypot(*claimed), math.hypot(*numerical))
    nearby = math.hypot(*(estimate.bend for estimate in _estimates(f, x)))
    if not math.isfinite(gap):
        return math.inf
    return gap and gap / (100 * nearby if size <= 10 * nearby else size)


def _slices(f: Function, x: Array) -> list[tuple[Slice, float]]:
    """For each coordinate: `f` as a function of it alone, and its value in `x`."""
    f = arguments.function(f, "f")

    def height(point: Any) -> float:
        try:
            value = f(point)
        except OverflowError:
            return math.inf
        if not isinstance(value, float):
            value = arguments.numbers(value, "f's answer")
            if value.size != 1:
                raise ValueError(f"f must return one number, not an array of shape {value.shape}")
            value = value.item()
        return float(value)

    def along(i: int) -> Slice:
        def moved(to: float) -> float:
            point = x.copy()
            point[i] = to
            return height(point)

        return moved

    if not x.ndim:
        return [(lambda to: height(np.float64(to)), float(x))]
    return [(along(i), at) for i, at in enumerate(x.tolist())]


class _Estimate(NamedTuple):
    """What five evenly spaced values say about the slope at the middle one."""

    slope: float
    error: float
    bend: float  # how much the slope changes from one point to the next
    roughness: float  # the share of the values' spread that no parabola explains
    blurred: bool  # whether that share may be mere rounding


def _estimates(f: Function, x: Array) -> list[_Estimate]:
    return [_best_estimate(along, at) for along, at in _slices(f, x)]


def _best_estimate(f: Slice, x: float) -> _Estimate:
    """Widen or narrow the step until `f` looks like a parabola, clear of its rounding errors."""
    centre = f(x)
    start = 2.0 ** max(-15, math.frexp(x)[1] - 36)  # a power of two, so that x ± h is exact
    first = best = _estimate(f, x, centre, start)
    for factor in (16, 1 / 16) if first.blurred else (1 / 16, 16):
        h, last = start, first
        for _ in range(30):
            h *= factor
            if best.roughness <= SMOOTH or h < math.ulp(x):
                break
            new = _estimate(f, x, centre, h)
            if factor > 1 and not abs(new.slope - last.slope) <= 100 * last.error:
                break  # the wider step has reached some other feature of f
            # Near a flat inflection no step looks like a parabola; keep the least uncertain.
            clearer = best.roughness >= ROUGH and new.error < best.error
            if clearer or new.roughness < min(best.roughness, ROUGH):
                best = new
            elif best.roughness < ROUGH and not (factor > 1 and new.blurred):
                break
            last = new
        if best is not first and best.roughness < ROUGH:
            break
    return best


def _estimate(f: Slice, x: float, centre: float, h: float) -> _Estimate:
    try:
        a, b, c, d = rises = [f(x + k * h) - centre for k in (-2, -1, 1, 2)]
    except (ArithmeticError, ValueError):  # the step has left f's domain
        a, b, c, d = rises = [math.nan] * 4
    third, fourth = abs(d - a - 2 * (c - b)), abs(a + d - 4 * (b + c))
    spread = max(map(abs, rises))
    rounding = EPSILON * (abs(centre) + spread * (1 + abs(x) / h))  # in f, and in x within f
    misfit = third + fourth + rounding
    return _Estimate(
        slope=(8 * (c - b) - (d - a)) / (12 * h),
        error=misfit / h,
        bend=(abs(b + c) + third) / h,
        roughness=misfit / spread if spread and math.isfinite(misfit) else math.inf,
        blurred=misfit <= 1e4 * rounding,
    )
