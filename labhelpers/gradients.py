"""Gradients from values of the function alone."""
import numpy as np
from labhelpers import arguments


def numerical_gradient(f, x, h=None):
    x = arguments.point(x, "x")
    h = 6e-6 * np.where(x == 0, 1, abs(x)) if h is None else arguments.positive(h, "h") + 0 * x
    if x.ndim == 0:
        return float((f(x + h) - f(x - h)) / (2 * h))
    return np.array([f(x + e) - f(x - e) for e in np.diag(h)]) / (2 * h)


def gradient_error(f, gradient, x, h=None):
    a, n = gradient(arguments.point(x, "x")[()]), numerical_gradient(f, x, h)
    size = max(np.linalg.norm(a), np.linalg.norm(n))
    return float(np.linalg.norm(a - n) / size) if size else 0.0
