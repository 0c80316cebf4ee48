"""From a path or an upload to the table's text, as UTF-8 bytes."""

import io
import re
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from labhelpers.language import _

MOST_BYTES = 2 * 10**9
# GB2312 is the everyday part of GBK. All of GBK would also match much Western text, such as "año".
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252"]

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
        # Judge only whether the bytes are valid. Tables do not read like prose, and by that
        # measure a column of prices in £ is likelier to be Chinese than UTF-8.
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise ValueError(
            _(
                "This is not an .xlsx workbook, nor text in {encodings}. If it is text, name its "
                'encoding, as in encoding="gbk".'
            ).format(encodings=encoding or ", ".join(ENCODINGS))
        )
    return _without_padding(str(match).encode())


def _without_padding(data: bytes) -> bytes:
    """Old exports fill cells up with NULs and end with Ctrl-Z. Other NULs mean a binary file."""
    if b"\0" in data:
        data = re.sub(rb'\0(?<!\0\0)\0*+(?=[,;|\s"]|$)', b"", data)
        if b"\0" in data:
            raise ValueError(_("This is neither text nor an .xlsx workbook. Save it as .csv."))
    if b"\r\r\n" in data[: 2**16]:  # a line end that was converted twice
        data = data.replace(b"\r\r\n", b"\n")
    return data.removesuffix(b"\x1a")
