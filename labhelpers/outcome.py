"""What became of a run (first approximation)."""
import numpy as np


def classify(path, steps):
    if len(path) <= steps:
        return "diverged", 0
    size = np.abs(path - path[0]).max()
    for period in range(1, min(33, steps)):
        if np.abs(path[-1] - path[-1 - period]).max() < 1e-8 * size:
            return ("converged", 0) if period == 1 else ("cycling", period)
    return "unfinished", 0
