"""The checker's diagnoses: on independently written answers, and on its own declared mistakes."""

import numpy as np
import pytest

import labhelpers as lab
from labhelpers.exercises import EXERCISES, check
from labhelpers.exercises.declarations import Formula, Prediction
from labhelpers.exercises.evidence import Trial
from labhelpers.exercises.judging import judge
from labhelpers.exercises.observation import Call, Observation, observe
from labhelpers.exercises.verdict import KINDS
from tests.answers import ANSWERS

# Each of these gives the same results as a mistake of another kind, so naming it would be a guess.
LOOKALIKES = {
    "averaged_epoch_appends_same_array": "one array many times",
    "adam_descend_epsilon_outside_brackets": "inside the divisor's brackets",
    "r_squared_mean_over_n": "once more than the bottom",
}
FORMULAS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Formula)]
PREDICTIONS = {
    "first_step": 5 - 0.001 * lab.quartic_gradient(5.0),
    "where_it_ends": "B",
    "left_valley_limit": 2 / lab.quartic_curvature(1.0),
    "tenth_of_h": 100,
    "bedroom_weight": "B",
    "training_error_winner": "B",
    "winner_on_rerun": "C",
    "best_rate_for_bowl": 0.2,
    "rate_for_bigger_batch": 0.08,
    "weight_per_square_metre": 1496,
}


def predict(name, value):
    def answer():
        return value

    answer.__name__ = name
    return check(answer)


def judged_directly(function, exercise, seed):
    """The verdict on a function of the course's own, which `check` would refuse as borrowed."""
    calls = []
    for case in exercise.draw(seed):
        try:
            calls.append(Call(Trial(exercise, case, Call()).result_of(function)))
        except (ArithmeticError, ValueError) as error:
            calls.append(Call(error=type(error).__name__))
    return judge(Observation(calls), exercise, seed)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer.id)
def test_each_answer_gets_its_label(answer):
    verdict = check(answer.function)
    if answer.id in LOOKALIKES:
        assert verdict.mistake == "unrecognised"
        assert LOOKALIKES[answer.id] in verdict.message
    else:
        assert verdict.mistake == answer.mistake, verdict


def test_right_answers_pass_on_fresh_inputs():
    right = [answer for answer in ANSWERS if answer.mistake is None]
    assert {answer.exercise for answer in right} == EXERCISES.keys() - PREDICTIONS.keys()
    for seed, answer in enumerate(right, start=2**40):
        exercise = EXERCISES[answer.exercise]
        assert judge(observe(answer.function, exercise, seed), exercise, seed), answer.id


@pytest.mark.parametrize("name", FORMULAS)
def test_declared_mistakes_are_told_apart_on_fresh_inputs(name):
    exercise = EXERCISES[name]
    variants = [(m.kind, variant) for m in exercise.mistakes for variant in m.variants]
    for seed, (kind, variant) in enumerate(variants, start=100):
        assert kind in KINDS
        assert judged_directly(variant, exercise, seed).mistake == kind, seed


def test_every_lesson_has_three_exercises_in_course_order():
    lessons = [exercise.lesson for exercise in EXERCISES.values()]
    assert lessons == sorted(lessons)
    assert all(lessons.count(lesson) >= 3 for lesson in range(1, 10))
    assert PREDICTIONS.keys() == {n for n, e in EXERCISES.items() if isinstance(e, Prediction)}


@pytest.mark.parametrize(("name", "right"), PREDICTIONS.items())
def test_a_prediction_explains_a_pass_and_each_likely_wrong_answer(name, right):
    assert predict(name, right).cause == EXERCISES[name].praise
    for wrong, feedback in EXERCISES[name].feedback.items():
        verdict = predict(name, wrong)
        assert not verdict
        assert verdict.cause == feedback


@pytest.mark.parametrize(
    ("name", "value", "passes"),
    [
        ("where_it_ends", " b ", True),
        ("where_it_ends", "(B)", True),
        ("where_it_ends", "AB", False),
        ("where_it_ends", ["A", "B"], False),
        ("where_it_ends", 1, False),
        ("first_step", np.array([4.856]), True),
        ("first_step", "4.856", True),
        ("first_step", 4.9, False),
        ("first_step", float("nan"), False),
        ("first_step", [4.856, 5.144], False),
        ("left_valley_limit", 0.056, True),
        ("left_valley_limit", 0.06, False),
        ("weight_per_square_metre", 1500, True),
        ("weight_per_square_metre", 1390, False),
    ],
)
def test_forms_of_a_prediction(name, value, passes):
    assert predict(name, value).passed == passes
