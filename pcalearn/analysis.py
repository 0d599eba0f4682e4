"""A table and a few choices -> a PCA, an account of it in words, its code, and files to keep."""

import os
import re
from collections.abc import Iterable, Sequence
from copy import copy
from io import BytesIO
from numbers import Number
from pathlib import Path
from textwrap import fill
from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from . import diagnostics, plots
from .pca import PCA

VIEWS = ("scree", "scores", "biplot", "loadings", "outliers")
MOST_SHUFFLED = 1_000_000  # cells; parallel analysis of a larger table takes a sample of rows
CODE = "looks like a class code"
NUMERIC = ("integer", "floating", "mixed-integer-float", "boolean", "decimal")
SERIAL = re.compile(r"(?i:(^|[\W_])(id|no|nr|index|serial)\.?$)|[a-z]I[Dd]$|序号|编号")


class Table:
    """A DataFrame under unique text names, with the reason for each column that is `left_out`.

    `opening` is the code that makes the DataFrame, under the name `table`.
    """

    def __init__(self, frame: pd.DataFrame, opening: str = "# table is your DataFrame") -> None:
        names: list[str] = []
        for name in map(str, frame.columns):
            while name in names:
                name += " (again)"
            names.append(name)
        self.frame, self.opening = frame.set_axis(names, axis=1).copy(), opening
        self.renamed = names != list(frame.columns)
        self.notes, self.frame.attrs = list(frame.attrs.get("notes", [])), {}
        self.numbers: dict[str, np.ndarray] = {}
        self.left_out: dict[str, str] = {}
        for name in names:
            kind = pd.api.types.infer_dtype(column := self.frame[name])
            if kind in NUMERIC:
                values = column.to_numpy(float, na_value=np.nan)
                self.numbers[name] = np.where(np.isinf(values), np.nan, values)
            else:
                self.left_out[name] = (
                    "dates or times" if "date" in kind or "time" in kind else "text"
                )
        levels = {name: self.frame[name].dropna().astype(str).nunique() for name in self.left_out}
        self.row_names = next((name for name in levels if levels[name] == len(frame)), None)
        self.few_values = self._judge_numbers()
        groups = (name for name, count in (levels | self.few_values).items() if 1 < count <= 10)
        self.colour = next((name for name in groups if name in self.left_out), None)
        self.measurements = [name for name in self.numbers if name not in self.left_out]

    def _judge_numbers(self) -> dict[str, int]:
        """Leave out numbers that measure nothing. Returns the columns of a few whole values."""
        has_numbers = np.any([~np.isnan(values) for values in self.numbers.values()], axis=0)
        few = {}
        for name, values in self.numbers.items():
            known = values[~np.isnan(values)]
            if 2 * len(known) < np.sum(has_numbers) or not len(known):
                self.left_out[name] = "mostly empty"
            elif known.min() == known.max():
                self.left_out[name] = "constant"
            elif (known == known.round()).all():
                distinct = len(np.unique(known))
                shuffled = len(known) >= 20 and np.ptp(known) == distinct - 1
                serial = distinct == len(known) and (shuffled or SERIAL.search(name))
                if serial or np.mean(np.diff(known) == 1) >= 0.8:
                    self.left_out[name] = "row or serial numbers"
                elif distinct <= min(10, len(known) / 3):
                    few[name] = distinct
        # Where most columns are like that, they are ratings or counts, and are the data.
        if 2 * len(few) <= len(self.numbers.keys() - self.left_out.keys()):
            self.left_out |= {name: CODE for name in few if few[name] <= 5}
        return few


class Analysis:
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
        if not chosen or chosen - {*self.columns}:
            choices = _listed(table.numbers) or "this table has none"
            raise ValueError(f"Choose columns of numbers ({choices}). {self._columns_said()}")
        X = pd.DataFrame({name: table.numbers[name] for name in self.columns}, table.frame.index)
        self._empty = empty = X.isna()
        whole, usable = ~empty.any(axis=1).to_numpy(), ~empty.all(axis=1).to_numpy()
        self.gaps = gaps or ("drop" if 2 * whole.sum() >= usable.sum() else "fill")
        self.kept = {"drop": whole, "fill": usable}[self.gaps]
        self.X = X = X[self.kept]
        if len(X) < 3:
            raise ValueError(
                f"Only {len(X)} of the {len(empty)} rows can be used, and this needs 3. If gaps "
                "are the cause, fill them, or leave out the columns that have most."
            )
        self._filling: dict[str, Any] = {}
        if self.kept.sum() > whole.sum():
            rough = self._shuffle(X.fillna(X.mean()).fillna(0))
            k = max(1, min(rough, len(X) - 2, X.shape[1] - 1, 20))
            rounds = int(np.clip(3e7 // X.size, 5, 200))
            self._filling = {"k": k, "scale": scale, "most_rounds": rounds}
            self.X = diagnostics.fill_gaps(X, **self._filling)
        self.above_chance = self._shuffle(self.X)
        self._keep(max(1, self.above_chance))

    def _shuffle(self, X: pd.DataFrame) -> int:
        """Fit every component, and count those that pass a parallel analysis of bounded cost."""
        self.full = PCA(scale=self.scale).fit(X)
        rows = min(len(X), max(MOST_SHUFFLED // X.shape[1], 2 * X.shape[1]))
        self._shuffled = rows, 100 if X.size <= MOST_SHUFFLED / 10 else 20
        sample = X if rows == len(X) else X.sample(rows, random_state=0)
        chance = diagnostics.parallel_analysis(sample, scale=self.scale, repeats=self._shuffled[1])
        self.thresholds = chance.thresholds
        return int((self.full.explained_variance_ > self.thresholds * (1 + 1e-9)).cumprod().sum())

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
        t2, residual = diagnostics.hotelling_t2(self.fit, X), diagnostics.residual(self.fit, X)
        self._oddness = pd.DataFrame({"T2": t2, "residual": residual}, X.index)
        # With every component kept, the residuals and their limit are all 0.
        excess = np.maximum(t2 / self.limits.t2, residual / (self.limits.residual or np.inf))
        self.flagged = excess > 1
        self._worst = np.argsort(-excess, kind="stable")[: self.flagged.sum()]
        self.outliers = self._oddness.iloc[self._worst]

    def _row_name(self, i: int) -> str:
        if self.table.row_names is not None and self.table.frame.index.dtype.kind == "i":
            return str(self.table.frame[self.table.row_names].iloc[self.kept.nonzero()[0][i]])
        return f"{'row ' * (self.X.index.dtype.kind in 'iu')}{self.X.index[i]}"

    def _columns_said(self) -> str:
        table, reasons = self.table, dict[str, list[str]]()
        for name in table.frame.columns.difference(self.columns, sort=False):
            reasons.setdefault(table.left_out.get(name, "your choice"), []).append(name)
        said = "; ".join(f"{_listed(names)} ({why})" for why, names in reasons.items())
        said = f"Left out: {said}." if said else "None was left out."
        if doubtful := [name for name in self.columns if name in table.few_values]:
            said += f" Used, with only a few whole values: {_listed(doubtful)}. Ratings and counts"
            said += " can stay, but take out a class code."
        return said

    @property
    def account(self) -> dict[str, str]:
        """What was done and why, in plain words, under a heading for each decision."""
        (n, d), total, filled = self.X.shape, len(self.kept), self._empty[self.kept]
        rows = f"Used {n:,} of {total:,}."
        if n < total:
            rows += f" Dropped {total - n:,} with {'gaps' if self.gaps == 'drop' else 'no values'}."
        if self._filling:
            rows += f" Filled {filled.sum().sum():,} cell(s) in {filled.any(axis=1).sum():,} row(s)"
            rows += f" by refitting {self._filling['k']} component(s), which flatters the shares."
        if (counts := self._empty.sum()).max() > counts.min():
            rows += f" Most gaps: {counts.idxmax()} ({counts.max():,})."
        variances = self.X.var()
        scaling = "Each column was standardised, so that its unit does not matter."
        if not self.scale:
            scaling = f"Centred only. The widest column, {variances.idxmax()}, holds "
            scaling += f"{100 * variances.max() / variances.sum():.1f} % of the variance. "
            scaling += "Parallel analysis is a poor guide where spreads differ widely."
        sampled, repeats = self._shuffled
        sample = f" of a random {sampled:,} rows, which is stricter" * (sampled < n)
        kept = f"Kept {self.k}, with {100 * self.fit.explained_variance_ratio_.sum():.1f} % of the"
        kept += f" variance. Parallel analysis ({repeats} shuffles{sample}) finds"
        odd = f"{len(self._worst):,} beyond a 99 % limit of T² or the residual; chance would give"
        expected = n * (0.02 if self.k < self.full.n_components_ else 0.01)
        odd += f" about {expected:,.0f}." if expected >= 1 else " less than 1 on average."
        if len(self._worst):
            odd += f" Worst first: {_listed(map(self._row_name, self._worst[:5]))}. All were kept."
            if self.table.row_names is None and self._empty.index.equals(pd.RangeIndex(total)):
                odd += " The first row of data is row 0."
        return {
            "Columns": f"Used {d}: {_listed(self.columns)}. {self._columns_said()}",
            "Rows": rows if n < total or self._filling else f"Used all {n:,}. None has a gap.",
            "Scaling": scaling,
            "Components": f"{kept} {self.above_chance or 'none'} above chance.",
            "Outliers": odd if n >= self.k + 3 else "There are too few rows to judge, at this k.",
        }

    @property
    def code(self) -> str:
        """A few lines of Python that give the same `scores`."""
        names, used = list(self.table.frame.columns), set(self.columns)
        others = [name for name in names if name not in used]
        X = f"table[{self.columns!r}]"
        if self.table.renamed:
            X = f"table.iloc[:, {[j for j, name in enumerate(names) if name in used]}]"
        elif len(used) > max(6, len(others)):
            X = f"table.drop(columns={others!r})" if others else "table"
        numbers = self.table.frame[self.columns]
        if not all(dtype in (np.dtype(float), np.dtype(int)) for dtype in numbers.dtypes):
            X += '.astype("Float64").astype(float)'
        lines = ["from pcalearn import PCA, datasets, diagnostics, read_table", ""]
        lines += [self.table.opening, f"X = {X}"]
        if numbers.isna().sum().sum() < self._empty.sum().sum():
            lines.append('X = X.where(X.abs() < float("inf"))  # an infinity counts as a gap')
        if not self.kept.all():
            lines.append("X = X.dropna()" if self.gaps == "drop" else 'X = X.dropna(how="all")')
        if self._filling:
            options = ", ".join(f"{name}={value}" for name, value in self._filling.items())
            lines.append(f"X = diagnostics.fill_gaps(X, {options})")
        lines.append(f"pca = PCA({self.k}, scale={self.scale}).fit(X)")
        return "\n".join([*lines, "scores, loadings = pca.transform(X), diagnostics.loadings(pca)"])

    def report(self) -> str:
        """The account as text to print."""
        lines = (f"{topic}: {said}" for topic, said in self.account.items())
        return "\n".join(fill(line, 88, subsequent_indent="    ") for line in lines)

    def draw(self, view: str, ax: Axes | None = None) -> Axes:
        """One of `VIEWS`. A page has two directions, so PC2 is drawn even when k is 1."""
        if view not in VIEWS:
            raise ValueError(f"There is no view {view!r}. Choose from {VIEWS}.")
        ax = ax or plots.figure(size=(8, 5))[1]
        if view == "scree":
            plots.scree(self.full, self.thresholds, ax=ax)
            shown = min(self.full.n_components_, max(20, self.k + 5))
            ax.axvspan(0.5, self.k + 0.5, color=plots.FIRST, alpha=0.12, lw=0, zorder=0)
            ax.set(xlim=(0.4, shown + 0.6), title=f"{self.k} kept (shaded)")
        elif view == "loadings":
            values = diagnostics.loadings(self.full)[:, : min(max(self.k, 2), 8)]
            top = np.sort(np.argsort(-np.square(values).sum(axis=1), kind="stable")[:16])
            names = [f"PC{j + 1}{' (not kept)' * (j >= self.k)}" for j in range(values.shape[1])]
            rows, limit = [short(self.columns[j]) for j in top], 1 if self.scale else None
            plots.heatmap(values[top], rows, names, limit=limit, ax=ax)
            part = f" of the {len(top)} best-shown columns" * (len(top) < len(values))
            ax.set_title(f"loadings{part}")
        elif view == "outliers":
            self._draw_outliers(ax)
        elif self.full.n_components_ == 1:
            ax.hist(self.scores["PC1"], 30, color=plots.DATA)
            ax.set(xlabel="PC1 (100 %)", ylabel="rows", title="one column gives one component")
        else:
            labels: Any = None if self.colour is None else self.table.frame[self.colour][self.kept]
            if self.colour in self.table.few_values:  # so that a code of 2 is not written 2.0
                labels = pd.array(self.table.numbers[self.colour][self.kept], "Int64").astype(
                    object
                )
            elif self.colour in self.table.numbers:
                labels = self.table.numbers[self.colour][self.kept]
            enough = self.k >= max(self.pair)
            fit = self.fit if enough else PCA(max(self.pair), scale=self.scale).fit(self.X)
            getattr(plots, view)(fit, self.X, labels, components=self.pair, ax=ax)
            ax.set_ylabel(ax.get_ylabel() + ", not kept" * (not enough))
            named = self.table.row_names is not None or self.X.index.dtype.kind == "O"
            if view == "scores" and named and len(self.X) <= 50:
                places = fit.transform(self.X)[:, np.subtract(self.pair, 1)]
                self._name_rows(ax, places, np.argsort(-np.hypot(*places.T)))
        return ax

    def _draw_outliers(self, ax: Axes) -> None:
        places = self._oddness.to_numpy()
        plots.groups(ax, places[~self.flagged])
        plots.points(ax, places[self.flagged], plots.ERROR, 6, marker="D")
        if np.isfinite(self.limits.t2):
            ax.axvline(self.limits.t2, color=plots.FIRST, lw=1.5, ls="--")
            ax.axhline(self.limits.residual, color=plots.ERROR, lw=1.5, ls="--")
        ax.set(xlabel="T², along the kept axes", ylabel="residual, off them", title="99 % limits")
        ax.set_xlim(right=1.15 * ax.get_xlim()[1])
        self._name_rows(ax, places, self._worst[:8])

    def _name_rows(self, ax: Axes, places: np.ndarray, rows: np.ndarray) -> None:
        """Name these rows in turn, except where a name would cover an earlier one."""
        room, named = np.multiply(ax.viewLim.size, [0.16, 0.045]), list[int]()
        for i in rows:
            if all((np.abs(places[i] - places[j]) > room).any() for j in named):
                plots.label(ax, places[i], short(self._row_name(i)), away=(1, 0), fontsize=11)
                named.append(i)

    def png(self, view: str) -> bytes:
        """A view as an image, 1440 pixels wide."""
        figure, ax = plots.figure(size=(8, 5))
        plt.close(figure)  # or the notebook would show it as well
        self.draw(view, ax)
        figure.savefig(file := BytesIO(), format="png", dpi=180)
        return file.getvalue()

    def save(self, folder: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write scores, loadings, the views and a report. If one is there already, write none."""
        folder = Path(folder).expanduser()
        names = ["scores.csv", "loadings.csv", "report.txt", *(f"{view}.png" for view in VIEWS)]
        if not overwrite and (taken := [name for name in names if os.path.lexists(folder / name)]):
            raise FileExistsError(
                f"Nothing was saved: {folder} already has {_listed(taken)}. Name another folder, "
                "or ask to overwrite (overwrite=True)."
            )
        frame = self.table.frame
        labels = frame.loc[self.kept, frame.columns.isin([self.table.row_names, self.colour])]
        scores = pd.concat([labels, self.scores, self._oddness], axis=1)
        report = "\n\n".join([*self.table.notes, self.report(), self.code]) + "\n"
        contents = [_csv(scores, "row"), _csv(self.loadings, "column"), report.encode()]
        contents += map(self.png, VIEWS)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in zip(names, contents, strict=True):
            (folder / name).write_bytes(content)
        return [folder / name for name in names]


def _csv(frame: pd.DataFrame, corner: str) -> bytes:
    def inert(cell: Any) -> Any:
        # A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
        risky = not isinstance(cell, Number) and re.match(r"\s*[-=+@]", str(cell))
        return f"'{cell}" if risky else cell

    columns = [pd.Series(frame.index.to_flat_index()), *(column for _, column in frame.items())]
    safe = (c if c.dtype.kind in "iuf" else c.astype(object).map(inert) for c in columns)
    table = pd.concat([column.reset_index(drop=True) for column in safe], axis=1)
    header = [inert(name) for name in [corner, *frame.columns]]
    return table.to_csv(header=header, index=False, lineterminator="\r\n").encode("utf-8-sig")


def short(name: str) -> str:
    """A name cut down to fit a picture."""
    name = " ".join(name.split())
    return name if len(name) <= 28 else f"{name[:14]}…{name[-13:]}"


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    return ", ".join(names[:8]) + f" and {len(names) - 8:,} more" * (len(names) > 8)
