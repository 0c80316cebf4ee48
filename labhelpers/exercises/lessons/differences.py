"""The mistakes that any central difference can have."""

from labhelpers.exercises.declarations import Function, Mistake, slip
from labhelpers.language import N_


def central(ahead: float, here: float, behind: float, h: float) -> float:
    return (ahead - behind) / (2 * h)


def difference_mistakes(using: Function) -> list[Mistake]:
    """`using(quotient)` is the exercise, solved with `quotient` in place of `central`."""

    def made(*quotients: Function) -> list[Function]:
        return [using(quotient) for quotient in quotients]

    return [
        Mistake(
            "precedence",
            N_("You divided by 2 and then multiplied by h. Write / (2 * h)."),
            *made(lambda ahead, here, behind, h: (ahead - behind) / 2 * h),
        ),
        Mistake(
            "precedence",
            N_("Only one of the two values is divided. Put brackets round their difference."),
            *made(
                lambda ahead, here, behind, h: ahead - behind / (2 * h),
                lambda ahead, here, behind, h: ahead - behind / 2 * h,
            ),
        ),
        Mistake(
            "factor-two",
            N_("You divided by h, but the two points, one on each side, are 2h apart."),
            *made(lambda ahead, here, behind, h: (ahead - behind) / h),
        ),
        Mistake(
            "one-sided",
            N_(
                "That is a one-sided difference: it uses the point itself and one neighbour. A "
                "central difference uses both neighbours, and is far more accurate."
            ),
            *made(
                lambda ahead, here, behind, h: (ahead - here) / h,
                lambda ahead, here, behind, h: (here - behind) / h,
                lambda ahead, here, behind, h: (ahead - here) / (2 * h),
                lambda ahead, here, behind, h: (here - behind) / (2 * h),
            ),
        ),
        Mistake(
            "sign",
            N_("The sign is reversed: you took the value ahead away from the value behind."),
            *made(lambda ahead, here, behind, h: (behind - ahead) / (2 * h)),
        ),
        slip(
            N_("You have the rise, but a slope is the rise divided by the distance."),
            *made(
                lambda ahead, here, behind, h: ahead - behind,
                lambda ahead, here, behind, h: (ahead - behind) / 2,
            ),
        ),
        slip(
            N_("You added the two values. A slope comes from their difference."),
            *made(lambda ahead, here, behind, h: (ahead + behind) / (2 * h)),
        ),
    ]
