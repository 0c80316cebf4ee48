"""Round numbers that people will read."""


def significant(value: float, digits: int) -> float:
    """`value` rounded to that many significant digits."""
    return float(f"{value:.{digits}g}")
