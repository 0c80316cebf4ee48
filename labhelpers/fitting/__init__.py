"""Linear regression on any table, by a gradient descent that tunes itself."""

from labhelpers.fitting.model import Fit, fit

__all__ = ["Fit", "fit"]
