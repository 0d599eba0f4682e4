"""Whatever table a user passes -> an array of real numbers, or an error that says what to do."""

from typing import Any

import numpy as np


def column_names(table: Any) -> list[str] | None:
    """A DataFrame's column names as text; None for anything else."""
    return [str(name) for name in table.columns] if hasattr(table, "columns") else None


def as_matrix(table: Any) -> np.ndarray:
    """A 2-D numeric array, without a copy where the table already is one. Gaps stay as NaN."""
    if hasattr(table, "tocsr"):
        raise TypeError(
            "X is a sparse matrix, and centring would fill in its zeros. Pass X.toarray() if that "
            "fits in memory, or give dense batches of rows to partial_fit."
        )
    try:
        X = np.asarray(table)
    except ValueError as error:
        raise ValueError("The rows of X differ in length. Give each row every column.") from error
    if X.ndim != 2:
        raise ValueError(
            f"X is {X.ndim}-D, but PCA needs a 2-D table with one row per sample. Reshape your "
            "data: np.reshape(X, (1, -1)) is one sample, and np.reshape(X, (len(X), -1)) makes "
            "a row of each item."
        )
    if X.size == 0:
        raise ValueError(
            f"X is empty: it has 0 {'feature' if len(X) else 'sample'}(s) (shape={X.shape}) while "
            "a minimum of 1 is required. Check the step that selected its rows and columns."
        )
    if X.dtype.kind == "c":
        raise ValueError("Complex data not supported. Make the real and imaginary parts columns.")
    if X.dtype.kind not in "biuf":
        X = _numbers_from_objects(table)
    elif X.itemsize > 8:  # LAPACK has no long double
        X = X.astype(float)
    return np.where(table.mask, np.nan, X) if hasattr(table, "recordmask") else X


def _numbers_from_objects(table: Any) -> np.ndarray:
    import pandas as pd

    frame = pd.DataFrame(table if hasattr(table, "shape") else np.asarray(table, dtype=object))
    numeric = ("integer", "floating", "mixed-integer-float", "boolean", "decimal", "empty")
    for j, (_, column) in enumerate(frame.items()):
        if pd.api.types.infer_dtype(column) not in numeric:
            strays = pd.to_numeric(column.astype(str), errors="coerce").isna() & column.notna()
            i = int(strays.argmax())
            raise ValueError(
                f"X has {column.iloc[i]!r} at {_place(table, i, j)}, which is text or some other "
                "thing that is not a real number. Mend that cell or leave the column out: for a "
                'DataFrame, X.select_dtypes("number") keeps the numeric columns.'
            )
    return frame.astype("Float64").to_numpy(float, na_value=np.nan)


def _place(table: Any, i: int, j: int) -> str:
    names = column_names(table)
    row = table.index[i : i + 1].tolist()[0] if hasattr(table, "iloc") else i
    return f"row {row!r}, column {names[j]!r}" if names else f"row {i}, column {j} (from 0)"


def not_finite(table: Any, X: np.ndarray) -> ValueError:
    """The error for a table whose arithmetic gave NaN or infinity, naming the first cause."""
    for start in range(0, len(X), 4096):
        for i, j in np.argwhere(~np.isfinite(X[start : start + 4096]))[:1].tolist():
            place = _place(table, start + i, j)
            if np.isinf(X[start + i, j]):
                return ValueError(f"X has an infinity at {place}. Mend that cell or drop the row.")
            return ValueError(
                f"X has a missing value (NaN) at {place}. Drop the rows with gaps (X.dropna() for "
                "a DataFrame), or fill them with pcalearn.diagnostics.fill_gaps(X, k)."
            )
    return ValueError(
        "X has numbers too large or too small to square in floating point (beyond about 1e140 or "
        "1e-140). Change the units of those columns."
    )


def in_fitted_order(table: Any, fitted_names: list[str] | None, width: int) -> Any:
    """The table with its columns matched, by name if both sides have names, to those of a fit."""
    names = column_names(table)
    if names and fitted_names and names != fitted_names:
        if sorted(names) != sorted(set(fitted_names)) or len(names) != width:
            raise ValueError(
                "The columns of X cannot be matched by name to those that were fitted. Missing: "
                f"{[name for name in fitted_names if name not in names]}; not fitted: "
                f"{[name for name in names if name not in fitted_names]}. Pass the fitted "
                "columns, each under a name of its own."
            )
        position = {name: j for j, name in enumerate(names)}
        return table[[table.columns[position[name]] for name in fitted_names]]
    return table
