"""Choose what to run: the statements that the answers depend on, in the notebook's order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gdlab.grading.notebooks import Statement


@dataclass(frozen=True)
class Step:
    """Either run a statement, or try an exercise's answer."""

    statement: Statement | None = None
    exercise: str = ""


def plan_steps(statements: Sequence[Statement], exercises: Sequence[str]) -> list[Step]:
    """An answer is tried wherever the notebook checks it, and again at the end if need be."""
    needed = _needed(statements, exercises)
    steps = []
    for position, statement in enumerate(statements):
        if position in needed:
            steps.append(Step(statement))
        steps += [Step(exercise=name) for name in exercises if name in statement.usage.checks]
    return steps + [Step(exercise=name) for name in exercises]


def _needed(statements: Sequence[Statement], exercises: Sequence[str]) -> set[int]:
    affecting = _statements_affecting(statements)
    needed: set[int] = set()
    seen: set[str] = set()
    # The cell that holds an answer runs whole, as its author ran it, except for the check.
    cells = {s.cell for s in statements if s.usage.answers in exercises}
    affecting[""] |= {n for n, s in enumerate(statements) if s.cell in cells and not s.usage.checks}
    names = {*exercises, ""}
    while names:
        seen.add(name := names.pop())
        for position in affecting[name] - needed:
            needed.add(position)
            usage = statements[position].usage
            # After b = a, a change to b is a change to a.
            names |= (usage.reads | (usage.sets if usage.may_change else set())) - seen
    return needed


def _statements_affecting(statements: Sequence[Statement]) -> dict[str, set[int]]:
    """For each name, the statements that may decide its value; under "", those that always run."""
    usages = [statement.usage for statement in statements]
    data = {name for usage in usages if not usage.defines for name in usage.sets}
    definitions = defaultdict(list)
    for usage in usages:
        for name in usage.sets if usage.defines else ():
            definitions[name].append(usage)

    affecting: dict[str, set[int]] = defaultdict(set)
    for position, usage in enumerate(usages):
        names = set(usage.sets)
        # A statement also has the effects of every function of the notebook's that it can reach.
        reached, pending = set(), [] if usage.defines else [usage]
        while pending:
            reached.add(current := pending.pop())
            names |= current.writes_into | (current.may_change & data)
            names |= {""} if current.always else set()
            pending += {d for n in current.reads for d in definitions.get(n, ())} - reached
        if usage.checks and not usage.sets:  # the grader tries the answer itself
            continue
        for name in names | ({""} if usage.always else set()):
            affecting[name].add(position)
    return affecting
