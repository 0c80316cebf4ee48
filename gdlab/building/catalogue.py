"""Keep a language's gettext catalogue in step with the lessons and the code."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from gdlab.building.prose import translate_code, translate_markdown
from gdlab.building.sources import read_source, source_files

MARKS = {"_": None, "N_": None, "label": None}
FILES = [("**.py", "python"), ("**.html", "jinja2")]
# Babel's own header holds a date and a version, which would change at each build.
HEADER = r"""# The course in Simplified Chinese. This translation is model-made.
# Edit only the msgstr lines; `gdlab build` adds and removes entries.
msgid ""
msgstr ""
"Language: zh\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def messages(root: Path) -> dict[str, str]:
    """Every English text of the course → the file where it first appears."""
    found: dict[str, str] = {}
    for source in source_files(root / "notebooks"):
        for text in lesson_messages(source):
            found.setdefault(text, source.relative_to(root).as_posix())
    for package in ("labhelpers", "gdlab"):
        for file, _line, marked, *_rest in extract_from_dir(root / package, FILES, keywords=MARKS):
            found.setdefault(str(marked), f"{package}/{Path(file).as_posix()}")
    return found


def lesson_messages(source: Path) -> list[str]:
    texts: list[str] = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    for cell in read_source(source):
        if cell.cell_type == "code":
            translate_code(cell.source, collect)
        else:
            translate_markdown(cell.source, collect)
    return texts


def updated(path: Path, root: Path) -> tuple[str, int]:
    """The catalogue's new text, and how many of its entries are empty or outdated.

    When the English is edited, its old translation moves to the new entry, marked fuzzy.
    """
    with path.open("rb") as file:
        catalogue = read_po(file)
    template = Catalog()
    for english, place in messages(root).items():
        template.add(english, locations=[(place, 0)])
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel mistakes "50% of" and LaTeX's braces for format fields
    text = io.BytesIO()
    write_po(text, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    missing = sum(1 for m in catalogue if m.id and (m.fuzzy or not m.string))
    return HEADER + text.getvalue().decode("utf-8"), missing
