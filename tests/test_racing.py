import numpy as np

import labhelpers as lab


def parabola(x):
    return 4 * x @ x


def test_a_line_search_pays_for_each_trial():
    # The curvature is 8, so from 0.8 the trials are 0.8, 0.4, 0.2 and 0.1, after one gradient.
    entry = lab.race(parabola, lambda x: 8 * x, [1.0, 2.0], [0.8], budget=17)["line search"]
    assert entry.work.tolist() == [0, 5, 10, 15]
    np.testing.assert_allclose(entry.path[-1], 0.2**3 * np.array([1, 2]))


def test_each_rule_gets_its_best_rate_and_never_one_that_blew_up():
    entries = lab.race(parabola, lambda x: 8 * x, [1.0, 2.0], [1e9, 0.001, 0.1], budget=60)
    assert entries["plain"].rate == entries["momentum"].rate == 0.1
    assert entries["plain"].scores[0] == np.inf
    assert all(entry.work[-1] <= 60 for entry in entries.values())
