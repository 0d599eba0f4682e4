"""The largest eigenvalues of a symmetric matrix, without the cost of finding them all."""

from collections.abc import Callable

import numpy as np

# Squaring in float64 leaves six good digits in eigenvalues down to this fraction of the largest.
SQUARING_FLOOR = 1e-8

Eigenpairs = tuple[np.ndarray, np.ndarray]


def leading(matrix: np.ndarray, wanted: float) -> Eigenpairs:
    """At least the wanted eigenvalues of a symmetric matrix, largest first; vectors as rows."""
    size, k = len(matrix), int(wanted)
    if k and size >= 200 + 10 * k:
        # A narrow block needs fewer vectors in all, but may miss copies of a repeated value.
        found = krylov(lambda rows: rows @ matrix, size, k, 8, size / 2)
        if found and (k <= 8 or _none_missed(matrix, *found)):
            return found
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1], vectors.T[::-1]


def _none_missed(matrix: np.ndarray, values: np.ndarray, vectors: np.ndarray) -> bool:
    """Whether all other eigenvalues lie below these: only then has `room` a Cholesky factor."""
    room = (vectors.T * values) @ vectors
    room -= matrix
    room.flat[:: len(room) + 1] += values[-1] * (1 + 1e-7)
    try:
        np.linalg.cholesky(room.T)
    except np.linalg.LinAlgError:
        return False
    return True


def block_width(k: float) -> int:
    """At least k, so that even a value that is repeated k times is found each time."""
    return 8 * (int(k + 7) // 8)


def krylov(
    multiply: Callable[[np.ndarray], np.ndarray], size: int, k: int, width: int, limit: float
) -> Eigenpairs | None:
    """Power iteration on a block of vectors that keeps every step and takes their best mixes.

    It runs until |Su - lambda u| is under 1e-6 lambda for all k, which bounds the error in lambda.
    It returns None if that needs more than `limit` vectors.
    """
    limit = int(limit)
    basis, images = np.empty((2, limit, size))
    seen = np.empty((limit, limit))  # the matrix as the basis sees it
    fresh = np.random.default_rng(0).normal(size=(width, size))
    next_check = max(4 * width, 7 * k // 2)
    for end in range(width, limit + 1, width):
        new, old = slice(end - width, end), basis[: end - width]
        for _ in range(2):  # once leaves rounding behind when the rows nearly cancel
            fresh = _orthonormal(fresh - fresh @ old.T @ old)
        basis[new] = fresh
        images[new] = fresh = multiply(fresh)
        seen[new, :end] = fresh @ basis[:end].T
        if end >= next_check or end + width > limit:
            values, mixes = np.linalg.eigh(seen[:end, :end])
            values, mixes = values[::-1][:k], mixes.T[::-1][:k].copy()
            axes = mixes @ basis[:end]
            errors = np.linalg.norm(mixes @ images[:end] - values[:, None] * axes, axis=1)
            if (errors <= 1e-6 * np.maximum(values, SQUARING_FLOOR * values[0])).all():
                independent = np.allclose(axes @ axes.T, np.eye(k), rtol=0, atol=1e-10)
                return (values, axes) if independent else None
            next_check = int(end * (1 + min(0.3, end / size * 2)))
    return None


def _orthonormal(rows: np.ndarray) -> np.ndarray:
    """Orthonormal rows with the same span; by the small Gram matrix where that is safe."""
    values, mixes = np.linalg.eigh(rows @ rows.T)
    if values[0] > 1e-10 * values[-1]:
        return (mixes / np.sqrt(values)).T @ rows
    return np.linalg.qr(rows.T)[0].T
