"""Put the notebooks and the data into the wheel, under labhelpers/bundled/."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = ["data/*.*", "notebooks/[0-9][0-9]_*.ipynb", "notebooks/zh/[0-9][0-9]_*.ipynb"]


class BundleCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # reads the checkout's own folders
            return
        for pattern in BUNDLED:
            for file in Path(self.root).glob(pattern):
                inside = file.relative_to(self.root).as_posix()
                build_data["force_include"][str(file)] = f"labhelpers/bundled/{inside}"
