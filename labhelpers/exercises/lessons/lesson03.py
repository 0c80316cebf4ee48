"""Checking gradients."""

import numpy as np
from numpy.linalg import norm

from labhelpers.exercises.declarations import Formula, Function, Mistake, Prediction, slip
from labhelpers.exercises.inputs import surface, vector
from labhelpers.exercises.lessons.differences import central, difference_mistakes
from labhelpers.exercises.lessons.variants import given, then
from labhelpers.language import N_


def tenth_of_h() -> float:
    return 100


def partials(f: Function, x: np.ndarray, h: float) -> list[float]:
    return _partials_using(central)(f, x, h)


def _partials_using(quotient: Function) -> Function:
    return lambda f, x, h: [_along_using(quotient)(f, x, axis, h) for axis in np.eye(len(x))]


def relative_error(a: np.ndarray, b: np.ndarray) -> float:
    scale = max(float(norm(a)), float(norm(b)))
    return float(norm(a - b)) / scale if scale else 0.0


def slope_along(f: Function, x: np.ndarray, direction: np.ndarray, h: float) -> float:
    return _along_using(central)(f, x, direction, h)


def _along_using(quotient: Function, length: Function = norm) -> Function:
    def slope(f: Function, x: np.ndarray, direction: np.ndarray, h: float) -> float:
        step = h * direction / length(direction)
        return quotient(f(x + step), f(x), f(x - step), h)

    return slope


_SIZES_AND_STEPS = ((2, 0.1), (3, 0.3), (4, 0.001))

EXERCISES = (
    Prediction(
        lesson=3,
        reference=tenth_of_h,
        praise=N_(
            "The f″ terms cancel, and the h³ term divided by 2h leaves an error proportional to "
            "h². A tenth of h gives a hundredth of the error."
        ),
        nudge=N_(
            "Expand f(x + h) and f(x − h), subtract, divide by 2h, and see which power of h is "
            "left."
        ),
        feedback={
            10: N_("That is how a one-sided difference behaves. The central one does better."),
            1000: N_(
                "The first term to survive the subtraction has h³, but it is then divided by 2h."
            ),
            0.01: N_("The error is indeed multiplied by 0.01. By what factor is it divided?"),
            0.1: N_(
                "Give the factor by which the error is divided, and remember that the central "
                "difference does better than a one-sided one."
            ),
            20: N_("The 2 in 2h is the same before and after, so it drops out of the factor."),
            8: N_("In Python, ^ is not a power. Write x**2 for x squared."),
            1: N_(
                "The truncation error does depend on h: a shorter chord is closer to the tangent."
            ),
        },
    ),
    Formula(
        lesson=3,
        reference=partials,
        library=("numerical_gradient",),
        cases=lambda rng: [(surface(rng), vector(rng, size), h) for size, h in _SIZES_AND_STEPS],
        edges=lambda rng: [(surface(rng), vector(rng, 1), 0.1), (surface(rng), np.zeros(2), 0.1)],
        integers=("x",),
        integers_promised=True,
        mistakes=[
            *difference_mistakes(_partials_using),
            slip(
                N_(
                    "You move every coordinate at once. A partial derivative moves one, and holds "
                    "the others still."
                ),
                lambda f, x, h: central(f(x + h), f(x), f(x - h), h),
                lambda f, x, h: [central(f(x + h), f(x), f(x - h), h)] * len(x),
            ),
            slip(
                N_(
                    "All your differences are zero. Are the point ahead and the point behind two "
                    "names for one array?"
                ),
                lambda f, x, h: np.zeros(len(x)),
            ),
            slip(
                N_("A coordinate that you have nudged stays nudged while you work on the next."),
                lambda f, x, h: [central(f(x + s), 0, f(x - s), h) for s in h * np.tri(len(x))],
            ),
            slip(
                N_("You step h/2 to each side. That is valid too, but here each side is h away."),
                given(partials, h=lambda h: h / 2),
            ),
            Mistake(
                "off-by-one",
                N_("Your loop leaves out the first coordinate or the last."),
                then(partials, lambda slopes: slopes[1:]),
                then(partials, lambda slopes: slopes[:-1]),
                then(partials, lambda slopes: [0, *slopes[1:]]),
                then(partials, lambda slopes: [*slopes[:-1], 0]),
            ),
        ],
        praise=N_("You now have a gradient for any function, against which to test a formula."),
        nudge=N_("For each coordinate, make one point a step ahead and one a step behind."),
    ),
    Formula(
        lesson=3,
        reference=relative_error,
        library=("gradient_error",),
        cases=lambda rng: [
            (vector(rng, 2), 3 * vector(rng, 2).round()),
            (4 * vector(rng, 3).round(), vector(rng, 3)),
            (vector(rng, 5), vector(rng, 5)),
        ],
        edges=lambda rng: [
            (np.zeros(2), np.zeros(2)),
            (np.zeros(3), vector(rng, 3)),
            (vector(rng, 3), np.zeros(3)),
            (np.array([1.5, -1.5]), np.array([1.5, -1.5])),
            (1e-9 * vector(rng, 2), 1e-9 / 3 * vector(rng, 2)),
        ],
        integers=("a", "b"),
        mistakes=[
            slip(
                N_(
                    "That is the absolute gap. Whether it is large depends on the size of the "
                    "vectors."
                ),
                lambda a, b: norm(a - b),
            ),
            slip(
                N_(
                    "You divide by the sum of the lengths. That is used too, but here it is the "
                    "larger one."
                ),
                lambda a, b: norm(a - b) / (norm(a) + norm(b)),
            ),
            slip(
                N_("You do not always divide by the larger of the two lengths."),
                lambda a, b: norm(a - b) / norm(a),
                lambda a, b: norm(a - b) / norm(b),
                lambda a, b: norm(a - b) / np.minimum(norm(a), norm(b)),
            ),
            slip(
                N_(
                    "You compare the two lengths, but vectors of one length can point different "
                    "ways. Take the length of their difference."
                ),
                lambda a, b: abs(norm(a) - norm(b)) / max(norm(a), norm(b)),
            ),
            slip(
                N_("Your lengths are squared: the square roots are missing."),
                then(relative_error, np.square),
            ),
            slip(
                N_("When both vectors are zero, you divide zero by zero. Treat that case first."),
                lambda a, b: norm(a - b) / max(norm(a), norm(b)),
            ),
            slip(
                N_(
                    "You guard against zero with a small constant, which spoils the result for "
                    "small vectors. Test for exactly zero instead."
                ),
                lambda a, b: relative_error(a, b) if norm(a) + norm(b) > 1e-6 else 0,
                *(
                    lambda a, b, e=e: norm(a - b) / (max(norm(a), norm(b)) + e)
                    for e in (1e-8, 1e-9, 1e-10, 1e-12)
                ),
                lambda a, b: norm(a - b) / np.max([norm(a), norm(b), 1e-8]),
            ),
            Mistake(
                "sign",
                N_("You add the two vectors. The gap between them is their difference."),
                given(relative_error, b=np.negative),
            ),
        ],
        praise=N_("This measure means the same in any units, so one threshold serves every check."),
        nudge=N_("You need three lengths: of a, of b and of their difference."),
    ),
    Formula(
        lesson=3,
        reference=slope_along,
        cases=lambda rng: [
            (surface(rng), vector(rng, size), vector(rng, size), h) for size, h in _SIZES_AND_STEPS
        ],
        edges=lambda rng: [(surface(rng), vector(rng, 2), np.array([0, -0.001]), 0.1)],
        integers=("x", "direction"),
        mistakes=[
            *difference_mistakes(_along_using),
            slip(
                N_(
                    "You use the direction as it comes, so a longer arrow gives a steeper slope. "
                    "Scale it to length 1 first."
                ),
                _along_using(central, length=lambda direction: 1),
            ),
            slip(
                N_(
                    "Your scaled direction does not have length 1. The length is the square root "
                    "of the sum of the squares."
                ),
                _along_using(central, length=lambda direction: direction @ direction),
                _along_using(central, length=lambda direction: np.abs(direction).sum()),
                _along_using(central, length=np.sum),
                _along_using(central, length=len),
            ),
            slip(
                N_(
                    "That is the gradient times the direction: the very value that this slope is "
                    "meant to test. Take one difference along the direction itself."
                ),
                lambda f, x, direction, h: partials(f, x, h) @ direction / norm(direction),
            ),
        ],
        praise=N_("Two evaluations now test a whole gradient, however many coordinates it has."),
        nudge=N_(
            "Make a step of length h along the direction, and take it forwards and backwards."
        ),
    ),
)
