"""Where the course's data and notebooks are, in a wheel or in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The path of a file or folder that ships with the course, such as "data/boston.csv"."""
    in_wheel = PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name
