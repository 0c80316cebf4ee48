"""Time each feature beside its peer, and print Markdown tables."""

import argparse
import os
from importlib import import_module

from benchmarks.timing import HEADER

GROUPS = ["sliders", "sweeps", "tables", "everyday"]

parser = argparse.ArgumentParser(prog="python run.py bench", description=__doc__)
parser.add_argument("group", nargs="?", choices=GROUPS, help="default: all")
chosen = parser.parse_args().group
os.environ["TQDM_DISABLE"] = "1"
for group in [chosen] if chosen else GROUPS:
    module = import_module(f"benchmarks.{group}")
    print(f"\n{module.__doc__}\n\n{HEADER}")
    module.run()
