"""`gdlab start`: copy the lessons to a working folder and open JupyterLab there."""

import argparse
import os
from pathlib import Path

from gdlab import course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="where your copies live (default: my-course, or my-course-zh)",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy, but do not open JupyterLab")
    course.add_language_option(parser)


def run(arguments: argparse.Namespace) -> None:
    # The editions share their file names, so each needs a folder of its own.
    default = "my-course" if arguments.lang == "en" else f"my-course-{arguments.lang}"
    folder = (arguments.folder or Path(default)).expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    lessons = course.lessons(arguments.lang)
    copied = sum(course.write_new(folder / file.name, file.read_bytes()) for file in lessons)
    print(f"{folder}: copied {copied} lessons, kept {len(lessons) - copied} that were there.")
    if not arguments.no_launch:
        open_jupyterlab(folder, lessons[0].name)


def open_jupyterlab(folder: Path, first_lesson: str) -> None:
    from jupyterlab.labapp import main  # slow, and not needed with --no-launch

    os.chdir(folder)
    # Jupyter refuses root unless told, and in a container there is often no other user.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    main(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first_lesson}",
            *as_root,
        ]
    )
