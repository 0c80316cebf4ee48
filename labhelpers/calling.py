"""Calling a gradient that someone else wrote, at one point or at many."""

import math
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from labhelpers import arguments
from labhelpers.arguments import Array
from labhelpers.rules import Rule, Step, plain

Function = Callable[[Any], Any]


class DoesNotBroadcast(Exception):
    """Given many points at once, a gradient failed or mixed them up."""


def at_one_point(gradient: Function, shape: tuple[int, ...]) -> Function:
    """`gradient`, made to answer in the point's shape, spare its argument and overflow to NaN."""
    nowhere = np.full(shape, np.nan)[()]

    def checked(answer: Any) -> Any:
        g = np.array(arguments.numbers(answer, "gradient's answer"))
        if g.shape == shape or g.size == math.prod(shape) == 1:
            return g.reshape(shape)[()]
        raise ValueError(f"gradient must return the shape of its point, {shape}, not {g.shape}")

    def at_number(x: Any) -> Any:
        try:
            g = gradient(x) if math.isfinite(x) else nowhere
        except OverflowError:
            return nowhere
        return g if isinstance(g, float) else checked(g)

    def at_vector(x: Array) -> Any:
        try:
            return checked(gradient(x.copy())) if np.isfinite(x).all() else nowhere
        except OverflowError:
            return nowhere

    return at_vector if shape else at_number


def point_by_point(gradient: Function) -> Function:
    return lambda points: np.array([gradient(x) for x in points])


def all_at_once(gradient: Function, one_point: Function) -> Function:
    """`gradient` on a stack of points. Each answer is spot-checked: `t[0]` or `norm(t)` would
    accept a stack without complaint, and mean something else by it."""
    calls = count()
    first_size = 0.0

    def at_stack(points: Array) -> Array:
        nonlocal first_size
        call = next(calls)
        try:
            g = arguments.numbers(gradient(points.copy()), "gradient's answer")
            if g.shape != points.shape:
                raise DoesNotBroadcast
            for turn in range(call, call + (4 if call < 4 else 1)):
                row = turn * 7919 % len(points)  # a prime stride reaches every row in time
                alone = one_point(points[row])
                size, gap = abs(alone), abs(g[row] - alone)
                if points.ndim > 1:
                    size, gap = size.max(), gap.max()
                first_size = first_size or size
                # Near a minimum the gradient is all rounding, which differs between the two.
                if size < 1e300 and not gap <= 1e-9 * size + 1e-12 * first_size:
                    raise DoesNotBroadcast
        except Exception as error:
            raise DoesNotBroadcast from error
        return g

    return at_stack


def or_nan(function: Function) -> Function:
    """`function` for points that the run never visited, which may lie outside its domain."""

    def attempt(x: Any) -> Any:
        try:
            return function(x)
        except Exception:
            return x * np.nan

    return attempt


def or_stop(rule: Rule) -> Rule:
    """`rule` for steps that the run never took, which it may be unable to give."""
    if rule is plain:
        return rule

    def attempt(x: Any, *rest: Any) -> Step:
        try:
            return rule(x, *rest)
        except Exception:
            return x * np.nan, None

    return attempt
