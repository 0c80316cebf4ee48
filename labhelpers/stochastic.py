"""Stochastic gradient descent."""
import numpy as np
from labhelpers import arguments


@np.errstate(all="ignore")
def sgd(X, y, rates, epochs, seeds, batch_size=1, *, half_life=None):
    X, y = arguments.data(X, y)
    rates = arguments.sequence(arguments.positive(rates, "rates"), "rates")
    rngs = [np.random.default_rng(seed) for seed in seeds]
    out = np.empty((len(rngs), len(rates), epochs + 1, X.shape[1]))
    theta = np.array([[rng.normal(size=X.shape[1])] * len(rates) for rng in rngs])
    out[:, :, 0] = theta
    for e in range(epochs):
        order = np.array([rng.permutation(len(y)) for rng in rngs])
        rate = rates[:, None] / (1 + e / half_life if half_life else 1)
        for i in range(0, len(y), batch_size):
            rows = order[:, i : i + batch_size]
            A = X[rows]
            theta -= rate / rows.shape[1] * ((theta @ A.mT - y[rows][:, None]) @ A)
        out[:, :, e + 1] = theta
    return out
