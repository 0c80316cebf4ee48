"""Read a folder or a zip of submissions. Nothing is unpacked, so no entry can land anywhere."""

import io
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from gdlab.errors import UsageError
from gdlab.grading.notebooks import MOST_CODE, Notebook, TooMuchCode, read_notebook
from labhelpers.language import _

MB = 10**6
LARGEST_EXPORT = 2000 * MB  # all sizes are unpacked sizes
MOST_ENTRIES = 100_000
LARGEST_FILE = {".ipynb": 50 * MB, ".py": 1 * MB, ".zip": 200 * MB}
DEEPEST_ZIP = 3

_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_UTF8_NAME = 0x800

Parts = tuple[str, ...]


@dataclass
class File:
    """A file or a folder. A zip counts as a folder, and keeps its ".zip" in `parts`."""

    parts: Parts
    modified: float = 0
    is_folder: bool = False
    notebook: Notebook | None = None
    script: bytes | None = None  # a .py file, which a notebook may import
    problem: str = ""  # why it could not be read

    @property
    def lesson(self) -> int | None:
        if self.notebook and self.notebook.lesson is not None:
            return self.notebook.lesson
        numbered = re.search(r"(?:^|_)(0\d)_[a-z_]+[^_]*\.ipynb$", self.parts[-1])
        return int(numbered[1]) if numbered and self.problem else None


def read_files(source: Path) -> list[File]:
    if source.is_dir():
        return list(_Reader().folder(source, ()))
    if not source.is_file():
        raise UsageError(f"there is no folder or file {source}")
    try:
        with zipfile.ZipFile(source) as archive:
            if _too_big(archive, LARGEST_EXPORT):
                raise UsageError(_over_the_limit(source.name))
            return list(_Reader().archive(archive, ()))
    except _DAMAGE as error:
        raise UsageError(f"{source} is neither a folder nor a readable zip ({error})") from error


def _too_big(archive: zipfile.ZipFile, limit: int) -> bool:
    entries = archive.infolist()
    return len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > limit


def _over_the_limit(name: str) -> str:
    return (
        f"{name} takes the submissions past the limit of {LARGEST_EXPORT // MB} MB unpacked "
        f"or {MOST_ENTRIES} files"
    )


class _Reader:
    """Keeps count, so that zips within zips cannot multiply past the limits."""

    def __init__(self) -> None:
        self.size = self.entries = 0

    def folder(self, folder: Path, above: Parts) -> Iterator[File]:
        for path in sorted(folder.iterdir()):
            if _CLUTTER.fullmatch(path.name):
                continue
            parts, status = (*above, path.name), path.lstat()
            if stat.S_ISDIR(status.st_mode):
                yield File(parts, is_folder=True)
                try:
                    yield from self.folder(path, parts)
                except OSError:
                    yield File(parts, is_folder=True, problem=_damaged(parts))
            elif stat.S_ISREG(status.st_mode):
                yield from self.file(
                    File(parts, status.st_mtime), status.st_size, partial(_open_file, path)
                )
            else:  # a link could lead to another student's work
                problem = _("{file} is a link, and links are not followed.").format(file=path.name)
                yield File(parts, is_folder=path.is_dir(), problem=problem)

    def archive(self, archive: zipfile.ZipFile, above: Parts) -> Iterator[File]:
        for entry, name in zip(archive.infolist(), _entry_names(archive), strict=True):
            inner = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
            if inner and not any(_CLUTTER.fullmatch(part) for part in inner):
                modified = time.mktime((*entry.date_time, 0, 0, -1))
                file = File((*above, *inner), modified, is_folder=name.endswith(("/", "\\")))
                yield from self.file(file, entry.file_size, partial(_open_entry, archive, entry))

    def file(self, file: File, size: int, open_it: Callable[[], BinaryIO]) -> Iterator[File]:
        name = file.parts[-1]
        suffix = "." + name.rpartition(".")[2].lower()
        wanted = suffix in LARGEST_FILE and not file.is_folder
        if wanted and size > LARGEST_FILE[suffix]:
            file.problem, wanted = _oversized(name, suffix), False
        self.size, self.entries = self.size + size * wanted, self.entries + 1
        if self.size > LARGEST_EXPORT or self.entries > MOST_ENTRIES:
            raise UsageError(_over_the_limit("/".join(file.parts)))
        try:
            if wanted:
                with open_it() as stream:
                    content = stream.read(size)
                if suffix == ".zip":
                    yield from self.inner_zip(file, content)
                elif suffix == ".py":
                    file.script = content
                else:
                    file.notebook = read_notebook(content)
        except TooMuchCode:
            text = _("{file} holds more than {limit} characters of code, and was not run.")
            file.problem = text.format(file=name, limit=MOST_CODE)
        except _DAMAGE:
            file.problem = _damaged(file.parts)
        yield file

    def inner_zip(self, file: File, content: bytes) -> Iterator[File]:
        file.is_folder = True
        depth = sum(part.lower().endswith(".zip") for part in file.parts)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if _too_big(archive, LARGEST_FILE[".zip"]):
                file.problem = _oversized(file.parts[-1], ".zip")
            elif depth > DEEPEST_ZIP:
                text = _("{file} lies inside too many other zips, and was not read.")
                file.problem = text.format(file=file.parts[-1])
            else:
                yield from self.archive(archive, file.parts)


def _open_file(path: Path) -> BinaryIO:
    return path.open("rb")


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> BinaryIO:
    # Python unpacks the other methods in one piece, however large the piece turns out to be.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("unusual compression")
    return archive.open(entry)  # type: ignore[return-value]


def _entry_names(archive: zipfile.ZipFile) -> list[str]:
    """Windows writes names in its own code page without saying which, and macOS in UTF-8."""
    entries = archive.infolist()
    raw = {
        e.orig_filename: e.orig_filename.encode("cp437")
        for e in entries
        if not e.flag_bits & _UTF8_NAME
    }
    best = from_bytes(
        b"\n".join(raw.values()), cp_isolation=["utf_8", "gb18030", "cp437"], threshold=1
    ).best()
    encoding = best.encoding if best else "cp437"
    return [
        e.orig_filename
        if e.flag_bits & _UTF8_NAME
        else raw[e.orig_filename].decode(encoding, "replace")
        for e in entries
    ]


def _damaged(parts: Parts) -> str:
    return _("{file} is corrupt or locked, and could not be read.").format(file=parts[-1])


def _oversized(name: str, suffix: str) -> str:
    text = _("{file} holds more than the limit of {limit} MB, and was not read.")
    return text.format(file=name, limit=LARGEST_FILE[suffix] // MB)
