"""The record of a descent, and the sentence that sums it up."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from labhelpers.arguments import Array
from labhelpers.language import N_, _
from labhelpers.outcome import CLOSE, OUTCOMES, Integers, landmarks
from labhelpers.rounding import significant

SENTENCES = {
    "converged": N_(
        "Converged: at rate {rate} the run is at the minimum, {final}, by step {steps}."
    ),
    "stalled": N_(
        "Stalled at {final}, where the ground is level but is not a minimum: start somewhere else."
    ),
    "cycling": N_(
        "Cycling: at rate {rate} the run repeats every {period} steps, so lower the rate."
    ),
    "wandering": N_(
        "Wandering: at rate {rate} the run neither settles nor repeats, so lower the rate."
    ),
    "diverged": N_(
        "Diverged: at rate {rate} the run blows up, so lower the rate, "
        "or check that the function has a minimum."
    ),
}
CREEPING = N_(
    "Unfinished: {steps} steps at rate {rate} get as far as {final}, "
    "so take more steps or raise the rate."
)
SWINGING = N_(
    "Unfinished: after {steps} steps at rate {rate} the run is still swinging, "
    "so take more steps or lower the rate."
)
BARELY_BEGUN = N_("Unfinished: the run has barely begun, so take more steps.")


def read_only(array: Any) -> Any:
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """One descent, or one for each of an array of rates; then `run[i]` picks one out.

    `path` includes the start. A single run that blew up ends at its last finite point; in an
    array, its later points are NaN. `period` is 0 unless the outcome is `cycling`.
    """

    path: Array
    outcome: Any
    period: Any
    rate: Any
    steps: int

    @classmethod
    def of(cls, path: Array, outcome: Integers, period: Integers, rate: Array) -> "Run":
        """A run from its full-length path and its place in OUTCOMES."""
        path[np.isinf(path)] = np.nan
        return cls._trimmed(path, OUTCOMES[outcome], period, rate)

    @classmethod
    def _trimmed(cls, path: Array, outcome: Any, period: Any, rate: Any) -> "Run":
        steps = len(path) - 1
        if np.ndim(rate):
            return cls(
                read_only(path), read_only(outcome), read_only(period), read_only(rate), steps
            )
        finite = np.isfinite(path).reshape(len(path), -1).all(axis=1).sum()
        return cls(read_only(path[:finite]), str(outcome), int(period), float(rate), steps)

    @property
    def final(self) -> Any:
        return self.path[-1] if self.path.ndim > 1 else float(self.path[-1])

    def __getitem__(self, index: Any) -> "Run":
        if not np.ndim(self.rate):
            raise TypeError("a single run has no parts: its points are in run.path")
        rate = self.rate[index]
        runs = np.arange(self.rate.size).reshape(self.rate.shape)[index]
        path = self.path.reshape(len(self.path), -1, *self.path.shape[1 + self.rate.ndim :])
        return self._trimmed(path[:, runs], self.outcome[index], self.period[index], rate)

    def __repr__(self) -> str:
        if np.ndim(self.rate):
            return summary(self.outcome)
        return _(SENTENCES.get(self.outcome) or self._advice()).format(
            steps=self.steps, rate=f"{self.rate:.6g}", period=self.period, final=self._place()
        )

    def _advice(self) -> str:
        if self.steps < 2:
            return BARELY_BEGUN
        lately = self.path[(self.steps - 1) // 2 :][-17:]  # an early overshoot is over by now
        moves = np.diff(lately.reshape(-1, np.size(self.final)) / 2, axis=0)
        moves /= abs(moves).max() or 1
        # Turns that are mere rounding, beside a coordinate that still travels, do not count.
        return SWINGING if ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any() else CREEPING

    def _place(self) -> str:
        """The last point, without the digits that are still to settle."""
        final = np.ravel(self.final)
        blur = np.full(len(final), 1e-12 * abs(final).max())
        if self.outcome != "unfinished":
            blur = np.maximum(
                blur, np.ptp(CLOSE * self.path[landmarks(len(self.path) - 1)], axis=0)
            )
        shown = [_rounded(*pair) for pair in zip(final[:6], blur, strict=False)]
        text = ", ".join(shown + ["…"] * (len(final) > 6))
        return f"({text})" if self.path.ndim > 1 else text


def _rounded(number: float, blur: float) -> str:
    if abs(number) <= 2 * blur:
        return "0"
    digits = int(
        np.clip(np.floor(np.log10(abs(number))) - np.floor(np.log10(blur or 5e-324)), 1, 6)
    )
    return f"{significant(number, digits):g}"


def summary(outcomes: Any) -> str:
    counts = Counter(outcomes.ravel().tolist())
    return _(
        "{runs} runs: {converged} converged, {unfinished} unfinished, {cycling} cycling, "
        "{wandering} wandering, {diverged} diverged, {stalled} stalled."
    ).format(runs=outcomes.size, **{name: counts[name] for name in OUTCOMES.tolist()})
