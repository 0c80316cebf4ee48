"""Gradient descent."""
from dataclasses import dataclass
from typing import Any
import numpy as np
from labhelpers import arguments
from labhelpers.outcome import classify
from labhelpers.rules import plain


@dataclass(frozen=True, eq=False)
class Run:
    path: Any
    final: Any
    outcome: Any
    period: Any
    rate: Any
    steps: int

    def __getitem__(self, i):
        path = self.path[:, i]
        path = path[np.isfinite(path).reshape(len(path), -1).all(axis=1)]
        return Run(path, path[-1], str(self.outcome[i]), int(self.period[i]), float(self.rate[i]), self.steps)

    def __repr__(self):
        return f"{self.outcome} after {self.steps} steps"


@np.errstate(all="ignore")
def descend(gradient, start, rate, steps, *, rule=plain):
    start, rate = arguments.point(start, "start"), arguments.positive(rate, "rate")
    steps = arguments.whole_number(steps, "steps")
    if rate.ndim:
        if start.ndim and rate.ndim > 1 and rate.shape[-1] == 1:
            rate = rate[..., 0]
        runs = [descend(gradient, start, r, steps, rule=rule) for r in rate.flat]
        path = np.full((steps + 1, rate.size, *start.shape), np.nan)
        for i, run in enumerate(runs):
            path[: len(run.path), i] = run.path
        path = path.reshape(steps + 1, *rate.shape, *start.shape)
        return Run(path, path[-1], np.reshape([r.outcome for r in runs], rate.shape), np.reshape([r.period for r in runs], rate.shape), rate, steps)
    x, memory, points = start[()], None, [start]
    for t in range(steps):
        x, memory = rule(x, np.asarray(gradient(x))[()], float(rate), t, memory)
        if not np.isfinite(x).all():
            break
        points.append(x)
    path = np.array(points)
    return Run(path, path[-1], *classify(path, steps), float(rate), steps)
