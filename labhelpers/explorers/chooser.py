"""Pick a file, by path or by upload, and the column to predict."""

import html
import io
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from labhelpers.language import _
from labhelpers.tables import read_table


class DataChooser(widgets.VBox):
    """Holds the learner's choice as `.table` and `.target`."""

    def __init__(self, path: str | Path, target: str | None, options: dict[str, Any]) -> None:
        self.options = options
        self._table: pd.DataFrame | None = None
        self.path = widgets.Text(
            description=_("file path"), continuous_update=False, layout={"width": "32em"}
        )
        self.upload = widgets.FileUpload(description=_("Upload"))
        self.targets = widgets.Dropdown(description=_("target"))
        self.note = widgets.HTML()
        self.load(path, Path(path).name)
        if target is not None and self._table is not None:
            if target not in self.targets.options:
                raise ValueError(f"target must be one of {self.targets.options}, not {target!r}")
            self.targets.value = target
        self.path.observe(self.read_typed_path, "value")
        self.upload.observe(self.read_upload, "value")
        super().__init__([widgets.HBox([self.path, self.upload]), self.targets, self.note])

    @property
    def table(self) -> pd.DataFrame:
        if self._table is None:  # never hand on the previous file as if it were the new one
            raise ValueError(self.status)
        return self._table

    @property
    def target(self) -> str:
        return self.targets.value

    def read_typed_path(self, change: Any) -> None:
        path = Path(change.new.strip().strip("\"'"))  # Windows copies a path with quotes
        self.load(path.expanduser(), path.name)

    def read_upload(self, change: Any) -> None:
        for file in change.new:
            self.load(io.BytesIO(file.content), file.name)

    def load(self, source: Any, name: str) -> None:
        self._table, numeric = None, []
        try:
            table = read_table(source, **self.options)
        except (OSError, ValueError) as error:
            self.status = _("{name} was not read. {error}").format(name=name, error=error)
        else:
            numeric = list(table.select_dtypes("number"))
            if numeric:
                self._table = table
                sentence = _("{name}: {rows} rows and {columns} columns.")
            else:
                sentence = _("{name} has no column of numbers to predict.")
            self.status = sentence.format(name=name, rows=len(table), columns=table.shape[1])
        self.targets.options = numeric
        self.targets.value = numeric[-1] if numeric else None
        self.note.value = f'<p role="status" style="line-height:1.4">{html.escape(self.status)}</p>'

    def __repr__(self) -> str:
        return self.status


def choose_data(path: str | Path, target: str | None = None, **options: Any) -> DataChooser:
    """A path box, an upload button and a list of targets. `options` go to `read_table`."""
    return DataChooser(path, target, options)
