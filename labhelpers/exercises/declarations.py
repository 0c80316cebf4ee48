"""The three sorts of exercise. A lesson declares each of its exercises as one of them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]
Function = Callable[..., Any]
CaseMaker = Callable[[np.random.Generator], Sequence[Arguments]]


class Mistake:
    """A known mistake: its kind, what to say, and functions that make it on purpose."""

    def __init__(self, kind: str, cause: str, *variants: Function) -> None:
        self.kind, self.cause, self.variants = kind, cause, variants


def slip(cause: str, *variants: Function) -> Mistake:
    """A known mistake that has no kind of its own."""
    return Mistake("unrecognised", cause, *variants)


@dataclass(frozen=True)
class Case:
    """One call to make. Only ordinary cases must match for a mistake to be named."""

    arguments: Arguments
    ordinary: bool = True
    integer: bool = False  # the case before it holds the same values as floats


@dataclass(frozen=True, kw_only=True)
class Exercise:
    lesson: int
    reference: Function  # a right answer; its name and parameters are the exercise's
    praise: str
    nudge: str
    library: tuple[str, ...] = ()  # labhelpers' functions that would do the exercise outright

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def draw(self, seed: int) -> list[Case]:
        """The calls to make. The same seed gives the same calls in any process."""
        return [Case(())]


@dataclass(frozen=True, kw_only=True)
class Prediction(Exercise):
    """A function of no arguments that returns a number or a letter."""

    feedback: Mapping[Any, str]  # for each likely wrong answer; every wrong letter is listed
    kinds: Mapping[float, str] = field(default_factory=dict)  # of those that have one
    tolerance: float = 1e-3  # relative


@dataclass(frozen=True, kw_only=True)
class Formula(Exercise):
    """A function whose results must equal the reference's."""

    cases: CaseMaker
    mistakes: Sequence[Mistake]
    edges: CaseMaker = lambda rng: ()
    integers: tuple[str, ...] = ()  # parameters that are also tried as integers
    integers_promised: bool = False  # whether even a loud refusal of integers is a mistake

    def draw(self, seed: int) -> list[Case]:
        rng = np.random.default_rng(seed)
        ordinary = self.cases(rng)
        cases = [Case(arguments) for arguments in ordinary]
        cases += [Case(arguments, ordinary=False) for arguments in self.edges(rng)]
        for names in dict.fromkeys([*((name,) for name in self.integers), self.integers]):
            for arguments in ordinary[:3] if names else ():
                cases.append(Case(self._rounded(arguments, names, float), ordinary=False))
                cases.append(Case(self._rounded(arguments, names, int), False, integer=True))
        return cases

    def _rounded(self, arguments: Arguments, names: Sequence[str], kind: type) -> Arguments:
        def whole(value: Any) -> Any:
            rounded = np.round(value).astype(kind)
            return rounded if isinstance(value, np.ndarray) else rounded.tolist()

        pairs = zip(self.parameters, arguments, strict=True)
        return tuple(whole(value) if name in names else value for name, value in pairs)


@dataclass(frozen=True, kw_only=True)
class Partition(Exercise):
    """A function (n, setting, rng) that deals the rows 0 … n − 1 into parts at random."""

    cases: Callable[[np.random.Generator], Sequence[tuple[int, Any]]]
    parts: Callable[[Any], int]  # how many parts a setting asks for
    size_fault: Callable[[list[int], int, Any], str]  # what is wrong with the sizes, or ""

    def draw(self, seed: int) -> list[Case]:
        rng = np.random.default_rng(seed)
        settings = list(self.cases(rng))
        settings += [settings[-1]] * 2  # the last, which is large, shows whether rng matters
        return [Case((*setting, rng.spawn(1)[0])) for setting in settings]
