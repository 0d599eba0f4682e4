"""A table and a few choices -> its gaps dealt with, k chosen, and the odd rows found."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from .. import diagnostics
from ..pca import PCA
from .columns import SERIAL, Table, listed

MOST_SHUFFLED = 1_000_000  # cells; parallel analysis of a larger table takes a sample of rows


class Fitted:
    """The PCA of some `columns` of a table. `gaps` is "drop" or "fill"; None chooses a default.

    `X` holds the rows and columns that were fitted, and `fit` their PCA with `k` components.
    `scores`, `loadings` and `outliers` are DataFrames. `colour` and `pair` only affect pictures.
    """

    def __init__(
        self,
        table: Table,
        columns: Sequence[str] | None = None,
        scale: bool = True,
        gaps: str | None = None,
    ) -> None:
        chosen = set(table.measurements if columns is None else columns)
        self.table, self.scale, self.colour, self.pair = table, scale, table.colour, (1, 2)
        self.columns = [name for name in table.numbers if name in chosen]
        if len(table.frame) < 3:
            raise ValueError(f"The explorer needs 3 rows, and this table has {len(table.frame)}.")
        if not chosen or chosen - {*self.columns}:
            choices = listed(table.numbers) or "this table has none"
            raise ValueError(f"Choose columns of numbers ({choices}). {table.omissions([])}")
        X = pd.DataFrame({name: table.numbers[name] for name in self.columns}, table.frame.index)
        self.empty = empty = X.isna()
        whole, usable = ~empty.any(axis=1).to_numpy(), ~empty.all(axis=1).to_numpy()
        self.gaps = gaps or ("drop" if 2 * whole.sum() >= usable.sum() else "fill")
        self.kept = {"drop": whole, "fill": usable}[self.gaps]
        self.X = X = X[self.kept]
        (n, d), cells = X.shape, X.isna().sum().sum()
        # How many components the known cells are enough to settle, up to 20.
        most = sum(spare > 0 for spare in diagnostics.spare_cells(n, d, cells)[1:21])
        if n < 3 or (cells and not most):
            advice = "Fill them, or leave" if self.gaps == "drop" else "Leave"
            raise ValueError(
                f"Gaps leave only {whole.sum()} of the {len(empty)} rows complete, which is too "
                f"few. {advice} out the columns that have most."
            )
        self.filling: dict[str, Any] = {}
        if cells:
            k = int(np.clip(self._shuffle(X.fillna(X.mean()).fillna(0)), 1, most))
            rounds = int(np.clip(3e7 // X.size, 5, 200))
            self.filling = {"k": k, "scale": scale, "most_rounds": rounds}
            self.X = diagnostics.fill_gaps(X, **self.filling)
        self.above_chance = self._shuffle(self.X)
        self._keep(max(1, self.above_chance))

    def _shuffle(self, X: pd.DataFrame) -> int:
        """Fit every component, and count those that pass a parallel analysis of bounded cost."""
        self.full = PCA(scale=self.scale).fit(X)
        self.shuffled_rows = min(len(X), max(MOST_SHUFFLED // X.shape[1], 2 * X.shape[1]))
        self.shuffles = 100 if X.size <= MOST_SHUFFLED / 10 else 20
        if self.shuffled_rows < len(X):
            X = X.sample(self.shuffled_rows, random_state=0)
        chance = diagnostics.parallel_analysis(X, scale=self.scale, repeats=self.shuffles)
        self.thresholds = chance.thresholds
        return diagnostics.ParallelAnalysis.of(self.full.explained_variance_, self.thresholds).k

    def keeping(self, k: int) -> Self:
        """The same analysis with k components. Nothing is filled or shuffled again."""
        other = copy(self)
        if k != self.k:
            other._keep(k)
        return other

    def _keep(self, k: int) -> None:
        self.k, self.fit = k, PCA(k, scale=self.scale).fit(self.X)
        X, names = self.X, self.fit.get_feature_names_out()
        self.scores = pd.DataFrame(self.fit.transform(X), X.index, names)
        self.loadings = pd.DataFrame(diagnostics.loadings(self.fit), X.columns, names)
        self.limits = diagnostics.Limits(np.inf, np.inf)
        if len(X) >= k + 3:
            self.limits = diagnostics.outlier_limits(self.fit, X, new_rows=False)
        t2, q = diagnostics.hotelling_t2(self.fit, X), diagnostics.squared_residual(self.fit, X)
        self.oddness = pd.DataFrame({"T2": t2, "Q": q}, X.index)
        # With every component kept, Q and its limit are 0.
        excess = np.maximum(t2 / self.limits.t2, q / (self.limits.q or np.inf))
        self.flagged = excess > 1
        self.worst = np.argsort(-excess, kind="stable")[: self.flagged.sum()]
        self.outliers = self.oddness.iloc[self.worst]

    def row_name(self, i: int) -> str:
        """What the user would call the row at position i of `X`."""
        index, column = self.X.index, self.table.row_names
        if column is None or index.dtype.kind != "i":
            return f"{'row ' * (index.dtype.kind in 'iu')}{index[i]}".removesuffix(" 00:00:00")
        name = self.table.frame[column].iloc[self.kept.nonzero()[0][i]]
        if self.table.left_out[column] == SERIAL:
            return f"{column} {int(name)}"
        return str(name).removesuffix(" 00:00:00")
