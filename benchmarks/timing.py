"""How the benchmarks time a call."""

from statistics import median
from time import perf_counter, sleep


def side_by_side(first, second, rounds=5):
    """The median time of each over rounds in which they take turns, so that drift hits both."""
    return map(
        median, zip(*((seconds(first, 1), seconds(second, 1)) for _ in range(rounds)), strict=True)
    )


def seconds(work, least_runs=3):
    """The median time of at least `least_runs` calls, and of as many as fit in 0.4 s."""
    sleep(0.2)  # numpy and scipy each have BLAS threads, which spin for a while after use
    times = []
    while len(times) < least_runs or sum(times) < 0.4:
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)
