"""Keep the results for a file or a target that was picked in the data chooser.

A new run would go back to the file named in the code: the pick survives only in the saved outputs.
"""

import re
from dataclasses import replace

from nbformat import NotebookNode

from gdlab.cells import errors_in, plain_text
from gdlab.reporting.execution import DEFINES, Rerun, exercises_in
from gdlab.reporting.reading import Work

CHOOSES = re.compile(r"^[^#\n]*\bchoose_data\(", re.MULTILINE)
COMMENT_OR_STRING = re.compile(r"""#.*|(?<!f)"[^"\n]*"|(?<!f)'[^'\n]*'|(f"[^"\n]*"|f'[^'\n]*')""")
NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")
ASSIGNED = re.compile(r"^ *(?:for +([\w, ]+?) +in\b|([\w, ]+?) *=(?!=)|def +(\w+))", re.MULTILINE)
VERDICT = re.compile(r"^\w+: [✓✗○] ", re.MULTILINE)


def keep_chosen_data(work: Work, rerun: Rerun) -> Rerun:
    """`rerun`, with the saved outputs of the cells that use the chooser's data, if those differ."""
    places = cells_using_the_choice(work.cells)
    if not places:
        return rerun
    chooser, *users = places
    shipped = {cell.id: shown(cell) for cell in work.original_cells()}

    def is_default(place: int) -> bool:
        cell = work.cells[place]
        return shown(cell) in ("", shown(rerun.cells[place]), shipped.get(cell.get("id")))

    first = next((place for place in users if not is_default(place)), None)
    # The chooser's own output names the file in its code, so it tells whether that code was edited.
    edited = shown(work.cells[chooser]) not in ("", shown(rerun.cells[chooser]))
    if first is None or (edited and not any(errors_in(rerun.cells[p]) for p in places[:2])):
        return rerun
    cells = list(rerun.cells)
    for place in places:
        # A later cell that still shows the default file has not been run since the pick.
        stale = place == chooser or (place > first and is_default(place))
        saved = [] if stale else work.cells[place].outputs
        outputs = [output for output in saved if not VERDICT.search(plain_text(output))]
        cells[place] = NotebookNode({**cells[place], "outputs": outputs})
    return replace(rerun, cells=cells, as_saved=set(places))


def cells_using_the_choice(cells: list[NotebookNode]) -> list[int]:
    """The chooser's cell, and each later one that reads a name which came from it."""
    places: list[int] = []
    derived: set[str] = set()
    for place, cell in enumerate(cells):
        if cell.cell_type != "code" or exercises_in(cell, DEFINES):
            continue
        code = COMMENT_OR_STRING.sub(lambda match: match[1] or "", cell.source)
        if CHOOSES.search(code) or derived & set(NAME.findall(code)):
            places.append(place)
            derived.update(NAME.findall(" ".join(map(" ".join, ASSIGNED.findall(code)))))
    return places


def shown(cell: NotebookNode) -> str:
    """A cell's results. Warnings and progress bars change from run to run."""
    outputs = [output for output in cell.get("outputs", []) if output.get("name") != "stderr"]
    return "".join(plain_text(o) + o.get("data", {}).get("image/png", "").strip() for o in outputs)
