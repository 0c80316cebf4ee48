"""The math, figures, sliders and exercise checker of the gradient descent course."""

import lazy_loader

# The names are listed in __init__.pyi. Each loads on first use, so the math needs only NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
