"""Judge a random dealing of rows by its properties, since there is no one right result."""

from collections import Counter

import numpy as np

from labhelpers.exercises.declarations import Partition
from labhelpers.exercises.evidence import Trial, crash
from labhelpers.exercises.plain import Plain
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import _

Parts = list[list[int]]


def judge_partition(exercise: Partition, trials: list[Trial]) -> Verdict:
    def fail(trial: Trial, kind: str, cause: str) -> Verdict:
        return trial.verdict(kind, cause, trial.yours)

    dealt: list[tuple[Trial, int, Parts]] = []
    for trial in trials:
        if trial.call.error:
            return crash(trial)
        n, setting, _rng = trial.case.arguments
        parts = _as_parts(trial.call.value, n)
        if parts is None or len(parts) != exercise.parts(setting):
            cause = _("The result should be {count} arrays of row numbers, which are integers.")
            by_one = parts is not None and len(parts) > 1 and _count_is_out_by_one(exercise, trials)
            kind = "off-by-one" if by_one else "unrecognised"
            return fail(trial, kind, cause.format(count=exercise.parts(setting)))
        dealt.append((trial, n, parts))

    for trial, _n, parts in dealt:
        if shared := _repeated([row for part in parts for row in set(part)]):
            cause = _(
                "Row {row} is in more than one part, so a model would be tested on a row that it "
                "has seen."
            )
            return fail(trial, "overlap", cause.format(row=shared[0]))
    for trial, _n, parts in dealt:
        if twice := _repeated([row for part in parts for row in part]):
            cause = _("Row {row} was drawn twice: you are drawing with replacement.")
            return fail(trial, "unrecognised", cause.format(row=twice[0]))
    always_by_one = all(_out_by_one(parts, n) for _trial, n, parts in dealt)
    for trial, n, parts in dealt:
        if cause := _coverage_fault(parts, n):
            return fail(trial, "off-by-one" if always_by_one else "unrecognised", cause)

    repeats = [parts for _trial, _n, parts in dealt[-3:]]  # one large n, three generators
    if all(_in_file_order(parts) for parts in repeats):
        cause = _(
            "The parts follow the order of the file. Files are often sorted, so such parts are "
            "not alike."
        )
        return fail(trials[0], "unshuffled", cause)
    for trial, n, parts in dealt:
        if cause := exercise.size_fault([len(part) for part in parts], n, trial.case.arguments[1]):
            return fail(trial, "unrecognised", cause)
    if len({frozenset(parts[-1]) for parts in repeats}) == 1:
        cause = _("You get the same parts whatever rng is. Draw from rng, not from a fixed seed.")
        return fail(trials[0], "unrecognised", cause)
    return Verdict(exercise.name, None, _(exercise.praise))


def _as_parts(value: Plain, n: int) -> Parts | None:
    """Lists of row numbers, from either those or masks."""
    if not isinstance(value, list) or not all(isinstance(part, list) for part in value):
        return None
    parts = []
    for part in value:
        types = {type(row) for row in part}
        if types == {bool} and len(part) == n:
            parts.append(np.flatnonzero(part).tolist())
        elif types <= {int}:
            parts.append(part)
        else:
            return None
    return parts


def _count_is_out_by_one(exercise: Partition, trials: list[Trial]) -> bool:
    """Whether a number of parts that varies with the setting is always missed by one."""
    wanted = [exercise.parts(trial.case.arguments[1]) for trial in trials]
    got = [len(trial.call.value) if isinstance(trial.call.value, list) else 0 for trial in trials]
    return len(set(wanted)) > 1 and set(np.subtract(got, wanted)) in ({1}, {-1})


def _repeated(rows: list[int]) -> list[int]:
    return sorted(row for row, times in Counter(rows).items() if times > 1)


def _out_by_one(parts: Parts, n: int) -> bool:
    """Whether one row is lost or added at most, or the rows are counted from 1."""
    rows = set().union(*parts)
    return len(rows ^ set(range(n))) <= 1 or rows == set(range(1, n + 1))


def _coverage_fault(parts: Parts, n: int) -> str:
    rows = set().union(*parts)
    if strays := sorted(rows - set(range(n))):
        text = _("There is no row {row}: the rows are numbered from 0 to {last}.")
        return text.format(row=strays[0], last=n - 1)
    if lost := sorted(set(range(n)) - rows):
        return _("Row {row} is in none of the parts.").format(row=lost[0])
    return ""


def _in_file_order(parts: Parts) -> bool:
    """Whether the smallest part is a block of rows, or rows at nearly even intervals."""
    smallest = min(parts, key=len)
    gaps = np.diff(sorted(smallest))
    return gaps.size > 3 and bool(np.ptp(gaps) <= 1 or np.count_nonzero(gaps > 1) <= 1)
