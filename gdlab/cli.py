"""Parse the command line and hand over to a subcommand's module."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from gdlab.errors import UsageError

COMMANDS = {
    "start": "copy the lessons to a working folder and open JupyterLab",
    "report": "turn your notebooks into one printable lab report",
    "handout": "write the lessons without solutions, for a class",
    "grade": "grade a folder or a zip of submissions",
    "build": "regenerate the notebooks from their sources",
    "site": "build the course as a static web site",
}
EXTRAS = {"build": "authoring", "site": "site"}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="gdlab", description="A course on gradient descent and linear regression."
    )
    parser.add_argument("--version", action="version", version=version("gdlab"))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # the other commands' imports are slow, and some are optional
            try:
                command = import_module(f"gdlab.{name}")
            except ModuleNotFoundError as error:
                if name not in EXTRAS:
                    raise
                fix = f'in the course\'s folder, run: pip install -e ".[{EXTRAS[name]}]"'
                parser.exit(1, f"gdlab: {name} needs {error.name}; {fix}\n")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    try:
        arguments.run(arguments)
    except (UsageError, OSError) as error:
        print(f"gdlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
