"""Time PCA.fit beside scikit-learn in one run, with the error and peak memory of each.

Usage: python benchmarks/fit.py [main | other | flat] [--quick]

--quick leaves out the reference SVD, the errors, and scikit-learn's other solvers.
"""

import sys
import tracemalloc
from functools import partial

import numpy as np
import scipy.linalg
from sklearn.decomposition import PCA as Reference
from threadpoolctl import threadpool_info
from timing import seconds, side_by_side

from pcalearn import PCA

SHAPES = {
    "main": [
        (150, 4, 2, "f8"),
        (1797, 64, 10, "f8"),
        (1_000_000, 20, 5, "f8"),
        (500_000, 100, 10, "f8"),
        (70_000, 784, 50, "f4"),
        (400, 4096, 50, "f8"),
        (200, 20_000, None, "f8"),
        (5000, 5000, 10, "f8"),
        (20_000, 1536, 64, "f4"),
    ],
    "other": [
        (40, 12, None, "f8"),
        (10_000, 300, 0.9, "f8"),
        (3_000_000, 6, 2, "f4"),
        (100_000, 250, None, "f8"),
        (900, 900, 20, "f8"),
        (3000, 2500, 100, "f8"),
        (1500, 15_000, 5, "f4"),
        (40_000, 2000, 3, "f8"),
    ],
    "flat": [
        (590, 60, 1, "f8"),
        (200_000, 50, 5, "f8"),
        (400, 4096, 50, "f8"),
        (3000, 3000, 10, "f8"),
        (20_000, 1536, 64, "f4"),
    ],
}


def table(n, d, dtype, flat=False):
    """Factors whose variances fall off as 1 / rank, plus unit noise, around a mean of 5 to 15."""
    rng = np.random.default_rng(1)
    X = rng.standard_normal((n, d), dtype)
    if not flat:
        rank = min(n, d, 200)
        directions = np.linalg.qr(rng.normal(size=(d, rank)))[0].T
        strengths = np.sqrt(d / np.arange(1, rank + 1))[:, None]
        X += rng.standard_normal((n, rank), dtype) @ (strengths * directions).astype(dtype)
    X += rng.uniform(5, 15, d).astype(dtype)
    return X


def true_variances(X):
    centred = X - X.mean(axis=0, dtype=float)
    return scipy.linalg.svdvals(centred, overwrite_a=True)[: len(X) - 1] ** 2 / (len(X) - 1)


def error(fitted, truth):
    k = min(len(truth), fitted.n_components_)
    return np.abs(fitted.explained_variance_[:k] / truth[:k] - 1).max()


def peak_share(work, X):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / X.nbytes


def best_accurate_rival(X, k, truth):
    """The time and name of scikit-learn's fastest solver that keeps our promise of accuracy."""
    n, d = X.shape
    solvers = ["covariance_eigh"] * (d <= 2500) + ["arpack", "randomized"] * isinstance(k, int)
    results = []
    for solver in [*solvers, "full"]:
        if solver == "full" and results and n * d * min(n, d) > 2e9:
            continue  # it is far behind by then, and takes minutes
        rival = Reference(k, svd_solver=solver, random_state=0)
        time = seconds(partial(rival.fit, X), least_runs=1)
        if error(rival, truth) <= (1e-4 if X.dtype == np.float32 else 1e-6):
            results.append((time, solver))
    return min(results)


def measure(X, k, quick):
    ours, theirs = PCA(k), Reference(k, random_state=0)
    row = {}
    for method in ("fit", "transform", "fit_transform"):
        mine, other = side_by_side(*(partial(getattr(pca, method), X) for pca in (ours, theirs)))
        if method == "fit":
            fit_time = mine
            row |= {"ours ms": f"{1e3 * mine:.4g}", "sklearn ms": f"{1e3 * other:.4g}"}
        row[method] = f"{other / mine:.2f}x"
    tall = len(X) >= 10 * X.shape[1]
    row["X.T @ X ms"] = f"{1e3 * seconds(lambda: X.T @ X):.4g}" if tall else ""
    shares = (peak_share(partial(pca.fit, X), X) for pca in (ours, theirs))
    row["peak / input"] = " ; ".join(f"{share:.3f}" for share in shares)
    if not quick:
        truth = true_variances(X)
        row["error"] = f"{error(ours, truth):.0e} ; {error(theirs, truth):.0e}"
        time, solver = best_accurate_rival(X, k, truth)
        row["against best accurate"] = f"{time / fit_time:.2f}x {solver}"
    return row


def main(group="main", *options):
    print({(pool["prefix"], pool.get("architecture")) for pool in threadpool_info()})
    ratios = []
    for n, d, k, dtype in SHAPES[group]:
        row = measure(table(n, d, dtype, group == "flat"), k, "--quick" in options)
        if not ratios:
            print("| n x d, k |", " | ".join(row), "|\n" + "|---" * (len(row) + 1) + "|")
        shape = f"{n:,} x {d:,}{' float32' * (dtype == 'f4')}, {k or 'all'}"
        print(f"| {shape} |", " | ".join(row.values()), "|", flush=True)
        ratios.append(float(row["fit"][:-1]))
    print(f"fit: geometric mean {np.exp(np.log(ratios).mean()):.2f}x, least {min(ratios):.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
