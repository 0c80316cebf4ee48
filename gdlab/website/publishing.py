"""Copy the built site into the user's folder, replacing only what an earlier build wrote there."""

import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from gdlab.errors import UsageError

RECORD = ".gdlab-site"  # a line for each file written: its digest and its name


def publish(built: Path, folder: Path) -> None:
    names = sorted(p.relative_to(built).as_posix() for p in built.rglob("*") if p.is_file())
    refuse_to_replace(folder, names)
    # Recorded first, and beside the old lines, so that an interrupted copy can be run again.
    lines = recorded(folder) | {entry(built, name) for name in names}
    (folder / RECORD).write_text("\n".join(sorted(lines)), encoding="utf-8")
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)


def refuse_to_replace(folder: Path, names: Iterable[str]) -> None:
    ours = recorded(folder)
    for name in names:
        path = folder / name
        if path.exists() and path.stat().st_size and entry(folder, name) not in ours:
            raise UsageError(
                f"{path} was not written by gdlab site, or has been edited since; "
                "move it away, or choose another folder"
            )


def recorded(folder: Path) -> set[str]:
    record = folder / RECORD
    return set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()


def entry(folder: Path, name: str) -> str:
    return f"{sha256((folder / name).read_bytes()).hexdigest()}  {name}"
