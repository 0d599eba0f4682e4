"""Runs a learner's function on several inputs and says, as a teacher would, how it went."""

import dis
import inspect
import warnings
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from html import escape
from typing import Any, Literal

import numpy as np

from ..faults import describe_fault
from .exercise import EXERCISES, Exercise

Function = Callable[..., Any]
Case = tuple[Any, ...]


@dataclass(repr=False)
class Verdict:
    """`status` is "correct", "wrong" or "unattempted"; `message` says why and what to try."""

    status: Literal["correct", "wrong", "unattempted"]
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        color = {"correct": "#00885f", "wrong": "#b5367d", "unattempted": "#8a94a0"}[self.status]
        remark, _, detail = escape(self.message, quote=False).partition("\n\n")
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; '
            f'padding: 4px 10px">{remark}{f"<pre>{detail}</pre>" if detail else ""}</div>'
        )


def find(name: str) -> Exercise:
    if name not in EXERCISES:
        guess = "".join(f' Did you mean "{g}"?' for g in get_close_matches(name, EXERCISES, 1))
        raise LookupError(f'No exercise is called "{name}".{guess}')
    return EXERCISES[name]


def grade(function: Function) -> Verdict:
    """Judge a function against the exercise that has its name."""
    if not callable(function):
        return Verdict("wrong", "Pass the function itself, without quotes or brackets after it.")
    name = getattr(function, "__name__", "")
    try:
        exercise = find(name)
    except LookupError as error:
        return Verdict("wrong", f"{error} Keep the name that the lesson gave the function.")
    stuck = f'For a nudge, run hint("{name}").'
    if _is_stub(function):
        return Verdict("unattempted", f"{name}: not attempted yet. {stuck}")
    cases = exercise.cases(np.random.default_rng(0))
    answers = [_run(function, case) for case in cases]
    for index, (case, answer) in enumerate(zip(cases, answers, strict=True)):
        expected = exercise.solution(*deepcopy(case))
        if _is_right(exercise, answer, expected, case):
            continue
        example = _example(exercise, case, answer, expected, function)
        if exercise.broken and all(_agreement(exercise, exercise.broken, cases, answers)):
            return Verdict("unattempted", f"{name}: the bug is still there. {stuck}\n\n{example}")
        remark = _likely_mistake(exercise, cases, answers, index)
        remark = remark or f"{_what_is_off(exercise, answer, expected)} {stuck}"
        return Verdict("wrong", f"{name}: not yet. {remark}\n\n{example}")
    return Verdict("correct", f"{name}: correct on all {len(cases)} inputs.")


def _is_stub(function: Function) -> bool:
    """Whether it compiles to the same steps as a function with nothing in it."""

    def steps(compiled: Function) -> list[tuple[str, Any]]:
        return [(s.opname, s.argval) for s in dis.get_instructions(compiled) if s.opname != "NOP"]

    return inspect.isfunction(function) and steps(function) in map(
        steps, (lambda: None, lambda: ...)
    )


def _run(function: Function, case: Case) -> Any:
    """What the function returns for a copy of the input, or what it raises."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _as_numbers(answer: Any, like: Any) -> Any:
    """The answer as float arrays in the form of `like`, or None if it is nothing of the kind."""
    if isinstance(like, tuple):
        sized = isinstance(answer, tuple | list) or isinstance(answer, np.ndarray) and answer.ndim
        if not sized or len(answer) != len(like):
            return None
        parts = tuple(map(_as_numbers, answer, like))
        return None if any(part is None for part in parts) else parts
    try:
        numbers = np.real_if_close(np.asarray(answer), tol=1e6)
    except Exception:
        return None
    if numbers.dtype.kind not in "biuf":
        return None
    return (numbers.reshape(()) if np.ndim(like) == 0 and numbers.size == 1 else numbers) * 1.0


def _shape(value: Any) -> Any:
    return [_shape(part) for part in value] if isinstance(value, tuple) else np.shape(value)


def _matches(exercise: Exercise, answer: Any, other: Any) -> bool:
    if isinstance(answer, BaseException) or isinstance(other, BaseException):
        return type(answer) is type(other)
    answer, other = _as_numbers(answer, other), _as_numbers(other, other)
    comparable = answer is not None and other is not None and _shape(answer) == _shape(other)
    with np.errstate(all="ignore"):
        return comparable and bool(exercise.same(answer, other))


def _is_right(exercise: Exercise, answer: Any, expected: Any, case: Case) -> bool:
    if exercise.accepts is None:
        return _matches(exercise, answer, expected)
    numbers = _as_numbers(answer, expected)
    if numbers is None or _shape(numbers) != _shape(expected):
        return False
    verdict = _run(exercise.accepts, (numbers, *case))
    return not isinstance(verdict, BaseException) and bool(verdict)


def _agreement(exercise: Exercise, other: Function, cases: Any, answers: list[Any]) -> list[bool]:
    return [_matches(exercise, a, _run(other, c)) for c, a in zip(cases, answers, strict=True)]


def _likely_mistake(exercise: Exercise, cases: Any, answers: list[Any], failed: int) -> str:
    """The remark for the listed mistake that gives this wrong answer, and most of the others."""
    fits = {r: _agreement(exercise, f, cases, answers) for r, f in exercise.mistakes.items()}
    # Raising the same kind of error proves little: there must be a matching number as well.
    numeric = [not isinstance(answer, BaseException) for answer in answers]
    counts = {
        remark: sum(fit)
        for remark, fit in fits.items()
        if fit[failed] and 2 * sum(fit) > len(fit) and np.logical_and(fit, numeric).any()
    }
    return max(counts, key=counts.__getitem__, default="")


def _what_is_off(exercise: Exercise, answer: Any, expected: Any) -> str:
    if isinstance(answer, BaseException):
        wanted = ", ".join(inspect.signature(exercise.solution).parameters)
        return f"Your function stopped with an error when it was given ({wanted}) as below."
    if answer is None:
        return "Your function returned nothing. Does it end with a return line?"
    numbers = _as_numbers(answer, expected)
    if numbers is None or _shape(numbers) != _shape(expected):
        got = "is something else" if numbers is None else f"is {_form(numbers)}"
        return f"We want {_form(expected)}, and your answer {got}."
    return "Your answer has the right shape, but other values. Work through this input by hand."


def _form(value: Any) -> str:
    if isinstance(value, tuple):
        return f"{len(value)} things ({', then '.join(map(_form, value))})"
    shape = np.shape(value)
    if len(shape) < 2:
        return f"a flat array of length {shape[0]}" if shape else "a single value"
    return f"a {' x '.join(map(str, shape))} array"


def _example(exercise: Exercise, case: Case, answer: Any, expected: Any, function: Function) -> str:
    names = inspect.signature(exercise.solution).parameters
    lines = [_written(f"{name} = ", value) for name, value in zip(names, case, strict=False)]
    if isinstance(answer, BaseException):
        return "\n".join([*lines, describe_fault(answer, function)])
    return "\n".join([*lines, _written("yours:    ", answer), _written("expected: ", expected)])


def _written(prefix: str, value: Any) -> str:
    if isinstance(value, tuple) and value:
        text = "\n".join(_written("", part) for part in value)
    elif isinstance(value, np.ndarray | float) and np.asarray(value).dtype.kind == "f":
        text = np.array2string(np.round(value, 4) + 0.0, suppress_small=True, threshold=60)
    else:
        text = str(value)[:300] if isinstance(value, np.ndarray | np.generic) else repr(value)[:300]
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
