"""Figures with sliders. This is the only package that imports ipywidgets."""

from labhelpers.explorers.any_function import explore_function
from labhelpers.explorers.boston import explore_batches, explore_seeds, explore_sgd
from labhelpers.explorers.chooser import choose_data
from labhelpers.explorers.explorer import Explorer
from labhelpers.explorers.houses import explore_houses
from labhelpers.explorers.momentum import explore_momentum
from labhelpers.explorers.quartic import explore_outcomes, explore_quartic

__all__ = [
    "Explorer",
    "choose_data",
    "explore_batches",
    "explore_function",
    "explore_houses",
    "explore_momentum",
    "explore_outcomes",
    "explore_quartic",
    "explore_seeds",
    "explore_sgd",
]
