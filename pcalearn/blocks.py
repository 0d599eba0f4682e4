"""Passes over the rows of a matrix in cache-sized blocks, so that it is never copied whole."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from threading import Lock
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
NARROW = 512  # columns
_cores = Lock()
_map: ContextVar[Callable[..., Iterator[Any]]] = ContextVar("map", default=map)


def map_blocks(
    work: Callable[[np.ndarray, slice], T], X: np.ndarray, shift: np.ndarray, least_rows: int = 64
) -> Iterator[T]:
    """`work(block, rows)` for each block `X[rows] - shift`, in order, in the precision of `shift`.

    `work` must not write to the block.
    """
    size = max(least_rows, min(2**18, max(X.size // 256, 2**17)) // X.shape[1])
    as_it_is = X.dtype == shift.dtype and X.flags.forc and not shift.any()

    def run(start: int) -> T:
        rows = slice(start, start + size)
        with np.errstate(all="ignore"):  # each thread has its own; callers check the result
            return work(
                X[rows] if as_it_is else np.subtract(X[rows], shift, dtype=shift.dtype), rows
            )

    return _map.get()(run, range(0, len(X), size))


@contextmanager
def a_block_to_each_core(X: np.ndarray, least_rows: int, widest: float = np.inf) -> Iterator[None]:
    """Inside, `map_blocks` runs on several threads and BLAS on one, if that is quicker for X.

    BLAS shares a narrow product badly between cores, and leaves the subtraction to one. It stays on
    one thread between passes too, because its idle threads spin and would crowd ours out. There is
    a thread for every `least_rows` rows at most, which bounds the memory that their blocks take.
    A table with more than `widest` columns is left to BLAS.
    """
    room = min(X.size // 3_000_000, len(X) // least_rows)
    # The limit on BLAS belongs to the whole process, so only one caller at a time may change it.
    if room < 2 or X.shape[1] > widest or not _cores.acquire(blocking=False):
        yield
        return
    from concurrent.futures import ThreadPoolExecutor

    with ExitStack() as undo:
        undo.callback(_cores.release)
        cores = max((library["num_threads"] for library in _blas().info()), default=1)
        if cores > 1 and (room >= cores or X.shape[1] <= NARROW):
            undo.enter_context(_blas().limit(limits=1))
            pool = undo.enter_context(ThreadPoolExecutor(threads := min(cores, room)))
            undo.callback(_map.reset, _map.set(partial(_map_in_order, pool, threads + 1)))
        yield


def _map_in_order(pool: Any, ahead: int, work: Callable[[int], T], items: range) -> Iterator[T]:
    """As `pool.map`, which would let results pile up whenever the caller falls behind."""
    started = deque(pool.submit(work, item) for item in items[:ahead])
    for item in items[ahead:]:
        yield started.popleft().result()
        started.append(pool.submit(work, item))
    while started:
        yield started.popleft().result()


def in_threads() -> bool:
    return _map.get() is not map


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def times(left: np.ndarray, block: np.ndarray) -> np.ndarray:
    """`left @ block`. That holds the GIL when its result is small; `dot` copies a strided block."""
    return np.dot(left, block) if block.flags.forc else left @ block


def column_sums(block: np.ndarray) -> np.ndarray:
    """As `block.sum(axis=0)`, which is several times slower on narrow blocks."""
    return times(np.ones(len(block), block.dtype), block)


def rough_mean(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean of a few evenly spaced rows, exact for a constant column, and their range."""
    sample = np.subtract(X[:: len(X) // 32 + 8], X[0], dtype=float)
    return X[0] + column_sums(sample) / len(sample), np.abs(sample, out=sample).max(axis=0)


def project(X: np.ndarray, mean: np.ndarray, shift: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`(X - mean) @ weights`, of which only `shift` is subtracted before the product."""
    rest = ((mean - shift) @ weights).astype(shift.dtype)
    weights = weights.astype(shift.dtype, copy=False)
    scores = np.empty((len(X), len(rest)), np.float32 if X.dtype == np.float32 else float)

    def fill(block: np.ndarray, rows: slice) -> None:
        part = np.matmul(block, weights, out=scores[rows] if scores.dtype == shift.dtype else None)
        if not np.isfinite(column_sums(part)).all():
            raise FloatingPointError
        np.subtract(part, rest, out=scores[rows])

    with a_block_to_each_core(X, 2048, widest=NARROW):
        list(map_blocks(fill, X, shift, 256 if in_threads() else 2048))
    return scores


def triangular_root(rows: np.ndarray) -> np.ndarray:
    """A short R such that R'R = rows'rows. Unlike that product, it loses no digits."""
    return np.asarray(np.linalg.qr(rows, mode="r")) if len(rows) > 2 * rows.shape[1] else rows


def stack_roots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return triangular_root(np.vstack([first, second]))
