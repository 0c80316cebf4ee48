"""Turn an observation into a verdict. No code of the learner's runs here."""

from labhelpers.exercises.declarations import Exercise, Formula, Partition, Prediction
from labhelpers.exercises.evidence import Trial, crash
from labhelpers.exercises.formulas import judge_formula
from labhelpers.exercises.observation import Observation
from labhelpers.exercises.partitions import judge_partition
from labhelpers.exercises.plain import DOTS
from labhelpers.exercises.predictions import judge_prediction
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import _


def judge(observation: Observation, exercise: Exercise, seed: int) -> Verdict:
    """`seed` is the one that the observation was made with."""
    pairs = zip(exercise.draw(seed), observation.calls, strict=not observation.calls[-1].stopped)
    trials = [Trial(exercise, case, call) for case, call in pairs]
    verdict = _without_results(observation, exercise, trials)
    if verdict is None:
        verdict = _by_results(exercise, trials)
    theirs, ours = observation.parameters, exercise.parameters
    if verdict.mistake not in (None, "unattempted") and theirs != ours and set(theirs) == set(ours):
        cause = _("Your parameters are in another order, and arguments are passed by position.")
        kind = "crashed" if verdict.mistake == "crashed" else "unrecognised"
        return Verdict(exercise.name, kind, cause, nudge=_first_line(exercise))
    return verdict


def _first_line(exercise: Exercise) -> str:
    line = f"def {exercise.name}({', '.join(exercise.parameters)}):"
    return _("Keep the first line as it was given: {line}").format(line=line)


def _without_results(
    observation: Observation, exercise: Exercise, trials: list[Trial]
) -> Verdict | None:
    """The verdict on an answer that gave no results of its own to compare."""
    name, calls = exercise.name, observation.calls
    blank = observation.empty and all(call.value in (None, DOTS, [DOTS, DOTS]) for call in calls)
    if blank or all(call.error == "NotImplementedError" for call in calls):
        cause = _("Put your answer in place of the three dots, then run this cell again.")
        return Verdict(name, "unattempted", cause)
    if not observation.signature_fits:
        cause = _("Your function cannot be called with the arguments that this exercise passes.")
        return Verdict(name, "crashed", cause, nudge=_first_line(exercise))
    if borrowed := next((call.borrowed for call in calls if call.borrowed), None):
        cause = _(
            "Your function hands the work to {function}, the course's own solution, so it does "
            "not count as an answer."
        )
        nudge = _("Write the steps yourself; afterwards you can compare the two.")
        return Verdict(name, "unrecognised", cause.format(function=borrowed), nudge=nudge)
    if calls[-1].stopped or all(call.error for call in calls):
        return crash(trials[-1] if calls[-1].stopped else trials[0])
    results = [call.value for call in calls if not call.error]
    if all(value == DOTS for value in results):
        cause = _("You have written some code, but the function still returns the three dots.")
        nudge = _("Put your result in place of the dots in the line return ...")
        return Verdict(name, "no-return", cause, nudge=nudge)
    if all(value is None for value in results):
        cause = _("Your function ran, but it did not hand anything back.")
        nudge = _("End it with return and your result. Printing a value does not return it.")
        return Verdict(name, "no-return", cause, nudge=nudge)
    return None


def _by_results(exercise: Exercise, trials: list[Trial]) -> Verdict:
    if isinstance(exercise, Formula):
        return judge_formula(exercise, trials)
    if isinstance(exercise, Partition):
        return judge_partition(exercise, trials)
    assert isinstance(exercise, Prediction)
    return judge_prediction(exercise, trials[0].call.value)
