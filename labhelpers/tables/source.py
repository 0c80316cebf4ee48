"""From a path or an upload to the table's text, in UTF-8."""

import io
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from charset_normalizer import from_bytes

from labhelpers.language import _

MOST_BYTES = 2 * 10**9
LARGE = 2**22  # a file of more bytes is mapped into memory instead of copied, and sampled
# GB2312 is the everyday part of GBK. All of GBK would also match much Western text, such as "año".
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252"]
WHOLE_CHARACTERS = re.compile(rb"(?s)(?:..)*?.[\0-\x2f]")  # ends between characters, in any of them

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
    match = from_bytes(
        _sample(content),
        cp_isolation=[encoding] if encoding else ENCODINGS,
        # Judge only whether the bytes are valid. Tables do not read like prose, and by that
        # measure a column of prices in £ is likelier to be Chinese than UTF-8.
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise unreadable()
    if match.encoding == "utf_8" and not match.bom:
        return content
    return str(content, match.encoding).removeprefix("\ufeff").encode()


def unreadable() -> ValueError:
    return ValueError(
        _(
            "The file is not an .xlsx workbook, and its bytes do not read as text. If it is text, "
            'name its encoding, as in encoding="gbk".'
        )
    )


def _sample(content: Content) -> bytes:
    """All of a small file. Of a large one, the first stretch in which encodings differ at all."""
    for start in range(0, len(content), LARGE):
        if np.frombuffer(content, np.uint8)[start : start + LARGE].max() > 127:
            end = WHOLE_CHARACTERS.match(content, min(start + LARGE, len(content)))
            return content[start : end.end() if end else len(content)]
    return content[:100]
