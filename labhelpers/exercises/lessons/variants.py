"""Ways to make a mistake on purpose, by bending a right answer."""

import inspect
from typing import Any

import numpy as np

from labhelpers.exercises.declarations import Function, Mistake
from labhelpers.language import N_

DIVIDED_TWICE = N_("You divide by the number of rows twice. A mean has already divided once.")
BY_COLUMNS = N_("You divide by the number of columns. The mean is over the rows.")
BROADCASTING = N_(
    "A column of shape (m, 1) met a flat vector of shape (m,), and NumPy made an m × m table that "
    "pairs every row with every other. Keep both flat."
)


def then(function: Function, change: Function) -> Function:
    """`function`, with `change` applied to its result."""
    return lambda *arguments: change(function(*arguments))


def times(function: Function, factor: float) -> Function:
    return then(function, lambda result: factor * np.asarray(result))


def given(function: Function, **changes: Function) -> Function:
    """`function`, with a change applied to each named argument before the call."""
    names = list(inspect.signature(function).parameters)

    def bent(*arguments: Any) -> Any:
        pairs = zip(names, arguments, strict=False)
        return function(*(changes[name](x) if name in changes else x for name, x in pairs))

    return bent


def climbing(function: Function) -> Mistake:
    cause = N_("Your steps go uphill. The gradient points uphill, so a step must go against it.")
    return Mistake("sign", cause, given(function, rate=lambda rate: -rate))
