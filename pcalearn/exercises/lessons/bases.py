"""Exercises of lesson 01."""

import numpy as np

from ..exercise import Exercise


def _bases_and_vectors(rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    by_hand = np.array([[2.0, -1], [1, 1]]), np.array([1.0, 2])
    return [by_hand, *((rng.normal(size=(d, d)), rng.normal(size=d)) for d in (2, 3, 5))]


def point_from(basis: np.ndarray, coordinates: np.ndarray) -> np.ndarray:
    point = np.zeros(len(basis))
    for j in range(len(coordinates)):
        point = point + coordinates[j] * basis[:, j]
    return point


Exercise(
    point_from,
    cases=_bases_and_vectors,
    hints=[
        "Basis vector number j is the column basis[:, j]. How much of it do you need?",
        "Start from np.zeros(len(basis)), and add coordinates[j] * basis[:, j] for every j.",
    ],
    mistakes={
        "You mixed the rows. The basis vectors are the columns, basis[:, j].": lambda B, c: c @ B,
        "You scaled each vector but have not added them up into one point.": lambda B, c: B * c,
        "You used only two basis vectors. There may be more: one for each coordinate.": (
            lambda B, c: B[:, :2] @ c[:2]
        ),
    },
)


def coordinates(basis: np.ndarray, point: np.ndarray) -> np.ndarray:
    return np.linalg.solve(basis, point)


Exercise(
    coordinates,
    cases=_bases_and_vectors,
    hints=[
        "Write one equation for each entry of the point. What multiplies c1 and c2 in them?",
        "With the vectors in columns, basis already is the table that np.linalg.solve wants.",
    ],
    mistakes={
        "Dot products give coordinates only in an orthonormal basis. In any other, you have to "
        "solve the equations.": lambda B, p: p @ B,
        "That goes the other way: it treats the point as coordinates and mixes the basis "
        "vectors.": lambda B, p: B @ p,
        "You took the rows as the basis vectors. They are the columns, so the table needs no "
        "turning.": lambda B, p: np.linalg.solve(B.T, p),
    },
)


def is_orthonormal(basis: np.ndarray) -> bool:
    for i in range(len(basis)):
        for j in range(len(basis)):
            wanted = 1 if i == j else 0
            if not np.isclose(basis[:, i] @ basis[:, j], wanted):
                return False
    return True


def _near_misses(rng: np.random.Generator) -> list[tuple[np.ndarray]]:
    turned = [np.linalg.qr(rng.normal(size=(d, d)))[0] for d in (2, 3, 5)]
    bases = [
        [[0.8, -0.6], [0.6, 0.8]],
        [[2, 0], [0, 0.5]],
        [[1, 0.6], [0, 0.8]],
        [[1, -0.6], [0, 0.8]],
        [[1, 0, 0.6], [0, 1, 0], [0, 0, 0.8]],
        np.diag([1, 1, 2]),
        *turned,
    ]
    return [(np.array(basis, float),) for basis in bases]


Exercise(
    is_orthonormal,
    cases=_near_misses,
    hints=[
        "Every column dotted with itself must give 1, and with any other column 0.",
        "Loop over i and j, and compare basis[:, i] @ basis[:, j] with 1 or 0 by np.isclose.",
    ],
    mistakes={
        "You checked the right angles, but each vector must also have length 1.": (
            lambda B: np.allclose(np.triu(B.T @ B, 1), 0)
        ),
        "You checked the lengths, but each pair must also be perpendicular.": (
            lambda B: np.allclose(np.linalg.norm(B, axis=0), 1)
        ),
        "Check every pair of columns for a right angle, including the first with the last.": (
            lambda B: (
                np.allclose(np.linalg.norm(B, axis=0), 1) and np.allclose(np.diag(B.T @ B, 1), 0)
            )
        ),
        # Which exact comparisons fail depends on the machine, so match any false alarm.
        "This basis is orthonormal. Did you compare with ==? Rounding leaves a dot product a hair "
        "away from 0 or 1, so use np.isclose.": lambda B: False,
    },
)
