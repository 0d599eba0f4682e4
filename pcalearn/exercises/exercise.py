"""What an exercise is made of, and the ways in which two answers can be the same."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np


def close(answer: Any, expected: Any) -> bool:
    """The same shape and values, to six digits of the largest; part by part for a tuple."""
    if isinstance(expected, tuple):
        return all(map(close, answer, expected))
    slack = 1e-6 * np.abs(np.asarray(expected, float)).max(initial=0) + 1e-9
    return np.shape(answer) == np.shape(expected) and np.allclose(answer, expected, 0, slack)


def close_up_to_sign(answer: np.ndarray, expected: np.ndarray) -> bool:
    """The same vector, or the same rows, with any of them flipped."""
    if answer.shape != expected.shape:
        return False
    agreement = (answer * expected).sum(axis=-1, keepdims=True)
    return close(np.where(agreement < 0, -answer, answer), expected)


def are_leading_axes(axes: np.ndarray, S: np.ndarray) -> bool:
    """Whether the rows are orthonormal eigenvectors of S for its largest eigenvalues, in order.

    Any signs pass, and so does any basis of a tied subspace.
    """
    values = np.linalg.eigvalsh(S)[::-1][: len(axes), None]
    return close(axes @ axes.T, np.eye(len(axes))) and close(axes @ S, values * axes)


def table(rng: np.random.Generator, n: int, d: int) -> np.ndarray:
    """A random n x d input with correlated columns and a mean away from zero."""
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + rng.uniform(2, 9, d)


@dataclass
class Exercise:
    """A function for the learner to write, known by the name of `solution`.

    `solution` is shown as written, so it may use nothing but `np`. `cases` makes argument tuples
    from a random generator; the first should be small enough to work by hand. `mistakes` maps a
    teacher's remark to a function that makes that mistake. `same(answer, other)` compares two
    answers. Where right answers differ by more than `same` allows, `accepts(answer, *arguments)`
    judges instead. `broken` is the faulty function that a bug hunt starts from.
    """

    solution: Callable[..., Any]
    _: KW_ONLY
    cases: Callable[[np.random.Generator], Sequence[tuple[Any, ...]]]
    hints: Sequence[str]
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = close
    accepts: Callable[..., bool] | None = None
    broken: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        EXERCISES[self.solution.__name__] = self


EXERCISES: dict[str, Exercise] = {}
