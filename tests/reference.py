"""Values derived independently of labhelpers, each with an absolute tolerance."""

import json
from pathlib import Path

import numpy as np
import pytest

VALUES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))


def value(key):
    return VALUES[key]["value"]


def expected(key):
    """Compares equal to anything within the key's tolerance (its tightest, if it lists several)."""
    return pytest.approx(np.asarray(value(key)), abs=np.min(VALUES[key]["tolerance"]), rel=0)
