"""From a path or an upload to the table's text, in UTF-8."""

import io
import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import chardet
import numpy as np

from labhelpers.language import _

MOST_BYTES = 2 * 10**9
LARGE = 2**22  # a file of more bytes is mapped into memory instead of copied
SAMPLE = 2**14
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]

Source = str | PathLike[str] | BinaryIO
Content = bytes | mmap.mmap


@contextmanager
def opened(source: Source) -> Iterator[Content]:
    if not isinstance(source, str | PathLike):
        if isinstance(source, io.TextIOBase) or not hasattr(source, "seek"):
            raise ValueError(_("read_table needs a path, or a binary file such as io.BytesIO."))
        source.seek(0, io.SEEK_END)
        check_size(source.tell())
        source.seek(0)  # running a cell again reads the same upload again
        yield source.read()
        return
    path = Path(source).expanduser()
    if not path.is_file():
        raise FileNotFoundError(
            _(
                "There is no file “{path}” on this computer. The working folder is “{folder}”."
            ).format(path=source, folder=Path.cwd())
        )
    check_size(size := path.stat().st_size)
    if size <= LARGE:
        yield path.read_bytes()
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            _("The file holds {size} GB of data, and the limit is {limit} GB.").format(
                size=f"{size / 1e9:.2f}", limit=f"{MOST_BYTES / 1e9:g}"
            )
        )


def decode(content: Content, encoding: str | None) -> Content:
    found = encoding or chardet.detect(_sample(content), include_encodings=ENCODINGS)["encoding"]
    if found in (None, "utf-8") and not encoding:  # left as it is, so a large file is not copied
        return content
    try:
        return str(content, str(found)).removeprefix("\ufeff").encode()
    except LookupError as error:
        raise unreadable() from error


def unreadable() -> ValueError:
    return ValueError(
        _(
            "The file is not an .xlsx workbook, and its bytes do not read as text. If it is text, "
            'name its encoding, as in encoding="gbk".'
        )
    )


def _sample(content: Content) -> bytes:
    """The text from where encodings first differ at all, which may be deep in a large file."""
    for start in range(0, len(content), LARGE):
        stretch = np.frombuffer(content, np.uint8)[start : start + LARGE]
        if stretch.max() > 127:
            first = start + int(np.argmax(stretch > 127))
            return content[max(first - 100, 0) & ~1 : first + SAMPLE]  # UTF-16 starts on even bytes
    return content[:100]
