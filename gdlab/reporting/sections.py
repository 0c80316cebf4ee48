"""Sort a notebook's cells under the headings of a lab report."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup
from markupsafe import Markup
from nbformat import NotebookNode

from gdlab import course
from gdlab.cells import has_tag
from gdlab.reporting.execution import Rerun
from gdlab.reporting.markup import from_markdown
from gdlab.reporting.outputs import code_html, output_html
from gdlab.reporting.reading import Work
from labhelpers.exercises import Verdict
from labhelpers.language import LANGUAGES, translations

DISCUSSION_HEADING = "## Your discussion"
PLACEHOLDER = "*Double-click here and write your answer.*"
# As `gdlab build` makes them, in any version of the course. Jupyter's own ids look different.
LESSON_ID = re.compile(r"[0-9a-f]{8}-\d+|exercise-\w+")
TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
# "It takes about 35 minutes. By its end you can": the paragraph that leads into the goals.
LEAD_IN = re.compile(r"\n\n(?:(?!- ).+\n)+(?=\n- )")


@dataclass(frozen=True)
class Block:
    html: Markup
    outputs: list[Markup] = field(default_factory=list)
    added: bool = False  # by the learner
    as_saved: bool = False


@dataclass
class Chapter:
    """One notebook's share of each section."""

    title: str
    verdicts: list[Verdict]
    aim: Markup = field(default_factory=Markup)
    tasks: list[tuple[str, list[str]]] = field(default_factory=list)  # each with its exercises
    steps: list[Block] = field(default_factory=list)
    question: Markup = field(default_factory=Markup)
    discussion: list[Block] = field(default_factory=list)


def chapter_of(work: Work, rerun: Rerun) -> Chapter:
    chapter, folder = Chapter(work.path.stem, list(rerun.verdicts.values())), work.path.parent
    original = work.original_cells()
    sources = {cell.source for cell in original}
    discussing = False
    for place, cell in enumerate(rerun.cells):
        text = cell.source
        known = LESSON_ID.fullmatch(cell.get("id", "")) or text in sources
        added = bool(original) and not known
        if cell.cell_type == "markdown":
            if has_tag(cell, course.HINTS, course.SOLUTION, course.RECAP):
                continue
            if has_tag(cell, course.GOALS) and not chapter.aim and (title := TITLE.search(text)):
                chapter.title, goals = title[1], LEAD_IN.sub("\n", TITLE.sub("", text, 1), 1)
                chapter.aim = from_markdown(goals, folder, cell.get("attachments"))
                continue
            if not discussing and (heading := any_edition(DISCUSSION_HEADING).search(text)):
                before, after = text[: heading.start()], text[heading.end() :]
                chapter.steps += blocks(cell, before, folder, added=added)
                chapter.question, text = question_and_answer(after, original, folder)
                discussing = True
            text = any_edition(PLACEHOLDER).sub("", text)
        if discussing or has_tag(cell, course.DISCUSSION):
            chapter.discussion += blocks(cell, text, folder, as_saved=place in rerun.as_saved)
        else:
            chapter.steps += blocks(
                cell, text, folder, added=added, as_saved=place in rerun.as_saved
            )
    chapter.tasks = outline(chapter.steps)
    return chapter


def any_edition(english: str) -> re.Pattern[str]:
    texts = {translations(language).get(english, english) for language in LANGUAGES}
    return re.compile("|".join(map(re.escape, texts)))


def question_and_answer(
    text: str, original: list[NotebookNode], folder: Path
) -> tuple[Markup, str]:
    """The lesson's question, and whatever the learner has typed under it in the same cell."""
    for cell in original:
        _before, *after = any_edition(DISCUSSION_HEADING).split(cell.source)
        if after and text.startswith(after[0]):
            return from_markdown(after[0], folder), text.removeprefix(after[0])
    return from_markdown(text, folder), ""


def blocks(cell: NotebookNode, text: str, folder: Path, **marks: bool) -> list[Block]:
    """One block, or none for a blank cell."""
    if not text.strip():
        return []
    if cell.cell_type == "code":
        html = code_html(text)
    elif cell.cell_type == "markdown":
        html = from_markdown(text, folder, cell.get("attachments"))
    else:
        html = Markup("<pre>{}</pre>").format(text)
    outputs = [output_html(output, folder) for output in cell.get("outputs", [])]
    return [Block(html, outputs, **marks)]


def outline(steps: list[Block]) -> list[tuple[str, list[str]]]:
    tasks: list[tuple[str, list[str]]] = []
    page = BeautifulSoup("".join(block.html for block in steps), "html.parser")
    for heading in page.find_all(["h4", "h5"]):
        if heading.name == "h5" and tasks:
            tasks[-1][1].append(heading.get_text())
        else:
            tasks.append((heading.get_text(), []))
    return tasks
