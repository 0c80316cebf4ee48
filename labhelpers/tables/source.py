"""From a path or an upload to the table's text, as UTF-8 bytes."""

import io
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from labhelpers.language import _

MOST_BYTES = 2 * 10**9
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]

Source = str | PathLike[str] | BinaryIO


def load(source: Source) -> bytes:
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(
                _(
                    "There is no file “{path}” on this computer. The working folder is “{folder}”."
                ).format(path=source, folder=Path.cwd())
            )
        check_size(path.stat().st_size)
        return path.read_bytes()
    if isinstance(source, io.TextIOBase) or not hasattr(source, "seek"):
        raise ValueError(_("read_table needs a path, or a binary file such as io.BytesIO."))
    check_size(source.seek(0, io.SEEK_END))
    source.seek(0)  # running a cell again reads the same upload again
    return source.read()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            _("The file holds {size} GB of data, and the limit is {limit} GB.").format(
                size=f"{size / 1e9:.2f}", limit=f"{MOST_BYTES / 1e9:g}"
            )
        )


def decode(content: bytes, encoding: str | None) -> bytes:
    match = from_bytes(
        content,
        cp_isolation=[encoding] if encoding else ENCODINGS,
        threshold=float("inf"),  # columns of figures and symbols look like a mess to it
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise ValueError(
            _(
                "This is not an .xlsx workbook, nor text in {encodings}. If it is text, name its "
                'encoding, as in encoding="shift_jis".'
            ).format(encodings=encoding or "UTF-8, UTF-16, GBK, Windows-1252")
        )
    return str(match).encode()
