"""What was done, in plain words and as Python."""

from textwrap import fill

import numpy as np
import pandas as pd

from .columns import listed
from .fitted import Fitted


def account(result: Fitted) -> dict[str, str]:
    """What was done and why, under a heading for each decision."""
    parts = _columns, _rows, _scaling, _components, _outliers
    headings = "Columns", "Rows", "Scaling", "Components", "Outliers"
    return {heading: part(result) for heading, part in zip(headings, parts, strict=True)}


def report(result: Fitted) -> str:
    """The account as text to print."""
    lines = (f"{topic}: {said}" for topic, said in account(result).items())
    return "\n".join(fill(line, 88, subsequent_indent="    ") for line in lines)


def _columns(result: Fitted) -> str:
    table, used = result.table, result.columns
    said = f"Used {len(used)}: {listed(used)}. {table.omissions(used)}"
    if few := [name for name in used if name in table.few_values]:
        few.sort(key=table.few_values.__getitem__)  # the likeliest codes first
        said += f" Used, with only a few whole values: {listed(few)}. Ratings and counts can stay,"
        said += " but take out a class code."
    if rising := [name for name in used if name in table.rising]:
        said += f" Used, though rising all the way down the table: {listed(rising)}. Take out any"
        said += " that is a serial number."
    if flat := list(result.X.columns[result.X.min() == result.X.max()]):
        said += f" Constant in the rows used, so adding nothing: {listed(flat)}."
    return said


def _rows(result: Fitted) -> str:
    n, total, counts = len(result.X), len(result.kept), result.empty.sum()
    if not counts.any():
        return f"Used all {n:,}. None has a gap."
    said = f"Used {n:,} of {total:,}."
    if n < total:
        said += f" Dropped {total - n:,} with {'gaps' if result.gaps == 'drop' else 'no values'}."
    if result.filling:
        filled = result.empty[result.kept]
        said += f" Filled {filled.sum().sum():,} cell(s) in {filled.any(axis=1).sum():,} row(s) by"
        said += f" refitting {result.filling['k']} component(s), which flatters the shares."
    if counts.max() > counts.min():
        said += f" Most gaps: {counts.idxmax()} ({counts.max():,})."
    if infinite := [name for name in result.columns if result.table.infinities[name]]:
        said += f" Infinities count as gaps, in: {listed(infinite)}."
    return said


def _scaling(result: Fitted) -> str:
    if result.scale:
        return "Each column was standardised, so that its unit does not matter."
    variances = result.X.var()
    return (
        f"Centred only. The widest column, {variances.idxmax()}, holds "
        f"{100 * variances.max() / variances.sum():.1f} % of the variance. "
        "Parallel analysis is a poor guide where spreads differ widely."
    )


def _components(result: Fitted) -> str:
    if len(result.columns) == 1:
        return "One column is its own only component. PCA needs two or more to be of use."
    rows, share = result.shuffled_rows, 100 * result.fit.explained_variance_ratio_.sum()
    sample = f" of a random {rows:,} rows, which is stricter" * (rows < len(result.X))
    said = f"Kept {result.k}, with {share:.1f} % of the variance. Parallel analysis "
    said += f"({result.shuffles} shuffles{sample}) finds {result.above_chance or 'none'} above"
    return said + (" chance." if result.above_chance else " chance, so the axes may be luck.")


def _outliers(result: Fitted) -> str:
    if np.isinf(result.limits.t2):
        return "There are too few rows to judge, at this k."
    expected = len(result.X) * (0.02 if result.k < result.full.n_components_ else 0.01)
    said = f"{len(result.worst):,} beyond a 99 % limit of T² or the squared residual Q; chance"
    said += f" would give {f'about {expected:,.0f}' if expected >= 1 else 'one or none'}."
    if len(result.worst):
        said += f" Worst first: {listed(map(result.row_name, result.worst[:5]))}. All were kept."
        numbered = result.empty.index.equals(pd.RangeIndex(len(result.kept)))
        if numbered and result.table.row_names is None:
            said += " The first row of data is row 0."
    return said


def code(result: Fitted) -> str:
    """A few lines of Python that give the same `scores`."""
    table, used = result.table, set(result.columns)
    others = [name for name in table.frame.columns if name not in used]
    X = f"table[{result.columns!r}]"
    if table.renamed:
        X = f"table.iloc[:, {[j for j, name in enumerate(table.frame.columns) if name in used]}]"
    elif len(used) > max(6, len(others)):
        X = f"table.drop(columns={others!r})" if others else "table"
    if not all(dtype in (np.dtype(float), np.dtype(int)) for dtype in table.frame.dtypes[[*used]]):
        X += '.astype("Float64").astype(float)'
    needed = [f", {name}" for name in ("datasets", "read_table") if name in table.opening]
    lines = [f"from pcalearn import PCA, diagnostics{''.join(needed)}", ""]
    lines += [table.opening, f"X = {X}"]
    if any(table.infinities[name] for name in used):
        lines.append('X = X.where(X.abs() < float("inf"))  # an infinity counts as a gap')
    if not result.kept.all():
        lines.append("X = X.dropna()" if result.gaps == "drop" else 'X = X.dropna(how="all")')
    if result.filling:
        options = ", ".join(f"{name}={value}" for name, value in result.filling.items())
        lines.append(f"X = diagnostics.fill_gaps(X, {options})")
    lines.append(f"pca = PCA({result.k}, scale={result.scale}).fit(X)")
    return "\n".join([*lines, "scores, loadings = pca.transform(X), diagnostics.loadings(pca)"])
