"""Explorers of stochastic gradient descent on the Boston tracts."""

import numpy as np
from matplotlib.axes import Axes

from labhelpers.datasets import boston_split
from labhelpers.explorers.controls import count_slider, rate_slider, slider
from labhelpers.explorers.explorer import Explorer
from labhelpers.language import N_, _
from labhelpers.linear import cost, least_squares, mse
from labhelpers.plots.canvas import axes
from labhelpers.plots.regression import spread_over_seeds
from labhelpers.plots.style import BLUE, GREY, INK, RED, legend_above
from labhelpers.stochastic import sgd

EPOCHS = 101
SEEDS = 30
EPOCH = np.arange(EPOCHS + 1)


def by_epoch(ax: Axes, ylabel: str, ylim: tuple[float, float]) -> None:
    ax.set(xlim=(0, EPOCHS), ylim=ylim, xlabel=N_("epoch"), ylabel=ylabel)


def on_panel(ax: Axes, values: np.ndarray) -> np.ndarray:
    """Pin what is too high to the panel's top edge, so that a blow-up stays in sight."""
    low, high = ax.get_ylim()
    return np.fmin(values, high - (high - low) / 200)


def blew_up(costs: np.ndarray) -> bool:
    """Whether the run ends worse than the random weights that it began with."""
    return not costs[-1] <= costs[0]


def blow_up_sentence(rate: float) -> str:
    return _(
        "At rate {rate:.4g} the error ends higher than it began, far above the top of the picture: "
        "the steps overshoot, so lower the rate."
    ).format(rate=rate)


def explore_sgd() -> Explorer:
    """Rate and seed of one run of per-sample SGD."""
    X_train, X_test, y_train, y_test = boston_split()
    best = least_squares(X_train, y_train)
    exact = {"train": mse(best, X_train, y_train), "test": mse(best, X_test, y_test)}
    left, right = axes(2)
    by_epoch(left, N_("MSE (million $²)"), (20, 70))
    (train_line,) = left.plot([], [], "--", color=BLUE, lw=1.4, label=N_("train"))
    (test_line,) = left.plot([], [], color=RED, lw=1.4, label=N_("test"))
    left.hlines(list(exact.values()), 0, EPOCHS, INK, ":", lw=1, label=N_("least squares"))
    legend_above(left)
    right.plot(X_test @ best, y_test, "o", color=GREY, mfc="none", mew=0.5, label="least squares")
    (predictions,) = right.plot([], [], "o", color=RED, ms=3, mew=0, label="SGD")
    right.axline((0, 0), slope=1, color=INK, ls="--", lw=1)
    right.set(xlim=(-10, 55), ylim=(0, 55))
    right.set(xlabel=N_("predicted test value ($1000)"), ylabel=N_("real test value ($1000)"))
    legend_above(right)

    def update(rate: float, seed: int) -> str:
        weights = sgd(X_train, y_train, [rate], EPOCHS, [seed])[0, 0]
        train, test = mse(weights, X_train, y_train), mse(weights, X_test, y_test)
        train_line.set_data(EPOCH, on_panel(left, train))
        test_line.set_data(EPOCH, on_panel(left, test))
        predictions.set_data(X_test @ weights[-1], y_test)
        if blew_up(train):
            return blow_up_sentence(rate)
        return _(
            "At rate {rate:.4g} with seed {seed}, SGD ends with MSE {train:.2f} on the training "
            "rows and {test:.2f} on the test rows; least squares has {exact[train]:.2f} and "
            "{exact[test]:.2f}."
        ).format(rate=rate, seed=seed, train=train[-1], test=test[-1], exact=exact)

    return Explorer(
        {"rate": rate_slider(0.01, 0.0001, 1), "seed": count_slider(_("seed"), 0, 0, 99)},
        [train_line, test_line, predictions],
        update,
        N_("A higher rate arrives sooner, and then jitters more"),
        N_("Left: training and test error by epoch. Right: real against predicted test values."),
    )


def explore_seeds() -> Explorer:
    """One rate of the search, with its spread over 30 seeds."""
    X_train, X_test, y_train, y_test = boston_split()
    exact = float(mse(least_squares(X_train, y_train), X_test, y_test))
    rates = np.arange(1, 50) / 1000
    scores = mse(sgd(X_train, y_train, rates, EPOCHS, range(SEEDS)), X_test, y_test)
    left, right = axes(2, sharey=True)
    spread_over_seeds(left, rates, scores[:, :, -1], exact)
    (marks,) = left.plot([], [], "o", color=RED, ms=4, mew=0)
    by_epoch(right, "", (30.5, 39))
    right.axhline(exact, color=INK, ls="--", lw=1.2)
    (middle,) = right.plot([], [], color=RED, label=N_("median seed"))
    (extremes,) = right.plot([], [], color=GREY, lw=0.7, label=N_("best and worst seed"))
    legend_above(right)

    def update(rate: float) -> str:
        nearest = np.abs(rates - rate).argmin()
        runs = scores[:, nearest]
        low, median, high = on_panel(right, np.quantile(runs, [0, 0.5, 1], axis=0))
        final = runs[:, -1]
        marks.set_data(np.full(SEEDS, rates[nearest]), on_panel(left, final))
        middle.set_data(EPOCH, median)
        extremes.set_data(np.r_[EPOCH, np.nan, EPOCH], np.r_[low, np.nan, high])
        return _(
            "At rate {rate:g} the test MSE averages {mean:.2f} and runs from {low:.2f} to "
            "{high:.2f}; {wins} of {seeds} seeds beat least squares."
        ).format(
            rate=rates[nearest],
            mean=final.mean(),
            low=final.min(),
            high=final.max(),
            wins=(final < exact).sum(),
            seeds=SEEDS,
        )

    return Explorer(
        {"rate": slider(_("learning rate η"), 0.01, rates[0], rates[-1], 0.001)},
        [marks, middle, extremes],
        update,
        N_("The higher the rate, the more the seed decides"),
        N_("Left: final test error of 30 seeds at each rate. Right: their range by epoch."),
    )


def explore_batches() -> Explorer:
    """Rate, batch size and decay of mini-batch SGD."""
    X, _X_test, y, _y_test = boston_split()
    best = least_squares(X, y)
    lowest = cost(best, X, y)
    left, right = axes(2)
    by_epoch(left, N_("cost above the minimum (million $²)"), (1e-6, 1e3))
    left.set_yscale("log")
    (curve,) = left.plot([], [], color=RED, lw=1.4)
    right.axvline(best[2], color=INK, ls="--", lw=0.8, label=N_("least squares"))
    right.axhline(best[4], color=INK, ls="--", lw=0.8)
    right.set(xlim=(-3, 28), ylim=(-28, 6))
    right.set(xlabel=N_("weight of RM ($1000)"), ylabel=N_("weight of LSTAT ($1000)"))
    (trail,) = right.plot([], [], "o-", color=RED, lw=0.8, ms=3, label=N_("after each epoch"))
    legend_above(right)

    def update(rate: float, batch: int, decay: float) -> str:
        half_life = 1 / decay if decay else None
        weights = sgd(X, y, [rate], EPOCHS, [0], batch, half_life=half_life)[0, 0]
        excess = cost(weights, X, y) - lowest
        curve.set_data(EPOCH, np.fmax(np.fmin(excess, 900), 1.1e-6))
        trail.set_data(*weights[:, [2, 4]].T)
        if blew_up(excess):
            return blow_up_sentence(rate)
        return _(
            "With batches of {batch} and a final rate of {last:.3g}, the last 20 epochs cost "
            "{excess:.2g} more than the minimum, on average."
        ).format(
            batch=batch,
            last=rate / (1 + decay * (EPOCHS - 1)),
            excess=excess[-20:].mean(),
        )

    return Explorer(
        {
            "rate": rate_slider(0.05, 0.001, 2),
            "batch": count_slider(_("batch size"), 6, 1, len(y)),
            "decay": slider(_("decay 1/τ"), 0, 0, 1, 0.01),
        },
        [curve, trail],
        update,
        N_("The cost falls until it meets the noise floor"),
        N_("Left: cost above the minimum by epoch. Right: the path of two of the weights."),
    )
