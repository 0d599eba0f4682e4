"""Time the import, and each public function on a small and a large table.

Usage: python benchmarks/calls.py
"""

import subprocess
import sys
from functools import partial
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
from timing import seconds, side_by_side

from pcalearn import PCA, datasets, diagnostics, plots, widgets


def drawn(ax):
    ax.figure.savefig(BytesIO(), format="png")
    plt.close(ax.figure)


def in_batches(X):
    pca = PCA(5)
    for batch in np.array_split(X, 20):
        pca.partial_fit(batch)
    return pca.components_


def calls(X):
    pca, labels = PCA(5).fit(X), np.arange(len(X)) % 3
    holed = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    return {
        "partial_fit, 20 batches": partial(in_batches, X),
        "inverse_transform": partial(pca.inverse_transform, pca.transform(X)),
        "summary": lambda: repr(pca.summary()),
        "varimax": partial(diagnostics.varimax, diagnostics.loadings(pca)),
        "parallel_analysis": partial(diagnostics.parallel_analysis, X),
        "bootstrap": partial(diagnostics.bootstrap, pca, X),
        "squared_residual": partial(diagnostics.squared_residual, pca, X),
        "outlier_limits": partial(diagnostics.outlier_limits, pca, X),
        "fill_gaps, 5 % gaps": partial(diagnostics.fill_gaps, holed, 5),
        "biplot, drawn": lambda: drawn(plots.biplot(pca, X, labels)),
        "explore": lambda: widgets.explore(X).close(),
    }


def main():
    plt.switch_backend("agg")
    imports = ([sys.executable, "-c", f"import {name}"] for name in ("pcalearn", "numpy"))
    ours, numpy = side_by_side(*(partial(subprocess.check_call, command) for command in imports))
    print(f"import pcalearn: {ours / numpy:.2f}x import numpy\n")
    print("| Call | 300 x 12 | 50,000 x 60 |\n|---|---|---|")
    small, large = calls(datasets.factors(300, 12)), calls(datasets.factors(50_000, 60))
    for name, call in small.items():
        call()  # so that imports are not counted
        times = (f"{1e3 * seconds(work, 1):,.1f} ms" for work in (call, large[name]))
        print(f"| {name} |", " | ".join(times), "|", flush=True)


if __name__ == "__main__":
    main()
