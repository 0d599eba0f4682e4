"""Which columns of a table are measurements, and why the others are not."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..tables.cells import DATE_NAME

CODE, SERIAL, DATES = "looks like a class code", "row or serial numbers", "dates or times"
NUMERIC = ("integer", "floating", "mixed-integer-float", "boolean", "decimal")
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|serial)$|^id[\W_])|[a-z]I[Dd]$|序号|编号|学号")
MAYBE_ID_NAME = re.compile(r"(?i)(^|[\W_])(no|nr)\.?$|^index$")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = (  # how one starts: 2024-01-31, 2024-01, 31 Jan 24, Jan 2024, 09:30, 20240131
    r"(?i)\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|(19|20)\d\d([-/](0\d|1[012])$|年|[01]\d[0-3]\d$)"
    rf"|(\d\d?\W)?{MONTH}\W+\d\d?(\d\d)?\b|\d\d?:\d\d\b"
)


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
        self.infinities: dict[str, int] = {}
        self.left_out: dict[str, str] = {}
        for name in names:
            if pd.api.types.infer_dtype(column := self.frame[name]) in NUMERIC:
                values = column.to_numpy(float, na_value=np.nan)
                self.infinities[name] = count = int(np.isinf(values).sum())
                self.numbers[name] = np.where(np.isinf(values), np.nan, values) if count else values
            else:
                self.left_out[name] = _why_not_numbers(column)
        self.few_values: dict[str, int] = {}  # whole numbers, and how many different ones
        self.rising: list[str] = []  # whole numbers, each above the last
        self._judge_numbers()
        self.measurements = [name for name in self.numbers if name not in self.left_out]

        out = {name: self.left_out[name] for name in names if name in self.left_out}
        levels = {name: self.frame[name].dropna().astype(str).nunique() for name in out}
        groups = [name for name in out if 1 < levels[name] <= 10]
        texts = [name for name in groups if name not in self.numbers]
        self.colour = next(iter(texts + [name for name in groups if out[name] == CODE]), None)
        labels = (name for why in ("text", DATES, SERIAL) for name in out if out[name] == why)
        self.row_names = next((name for name in labels if levels[name] == len(frame)), None)

    def _judge_numbers(self) -> None:
        has_numbers = np.any([~np.isnan(values) for values in self.numbers.values()], axis=0)
        scales = Counter[tuple[float, float]]()
        for name, values in self.numbers.items():
            known = values[~np.isnan(values)]
            if 2 * len(known) < np.sum(has_numbers) or not len(known):
                self.left_out[name] = "mostly empty"
            elif known.min() == known.max():
                self.left_out[name] = "constant"
            elif (known == known.round()).all():
                distinct = len(np.unique(known))
                if _is_serial(name, known, distinct):
                    self.left_out[name] = SERIAL
                elif distinct <= min(10, len(known) / 3):
                    self.few_values[name] = distinct
                    scales[known.min(), known.max()] += distinct > 2
                elif len(known) >= 10 and (np.diff(known) > 0).all():
                    self.rising.append(name)
        # Where most columns are like that, or three share a scale, they are ratings or counts.
        few, usable = self.few_values, self.numbers.keys() - self.left_out.keys()
        if 2 * len(few) <= len(usable) and max(scales.values(), default=0) < 3:
            self.left_out |= {name: CODE for name in few if few[name] <= 5}

    def omissions(self, used: list[str]) -> str:
        """In words, the columns that are not among those used, each with its reason."""
        reasons: dict[str, list[str]] = {}
        for name in self.frame.columns.difference(used, sort=False):
            reasons.setdefault(self.left_out.get(name, "your choice"), []).append(name)
        said = "; ".join(f"{listed(names, 30)} ({why})" for why, names in reasons.items())
        return f"Left out: {said}." if said else "None was left out."


def _is_serial(name: str, known: np.ndarray, distinct: int) -> bool:
    unique, counting = distinct == len(known), np.mean(np.diff(known) == 1) >= 0.8
    return bool(
        ID_NAME.search(name)
        or (unique and MAYBE_ID_NAME.search(name))
        or (unique and distinct >= 20 and np.ptp(known) == distinct - 1)
        or (counting and (len(known) >= 6 or known[0] in (0, 1)))  # 3, 4, 5 may be luck
    )


def _why_not_numbers(column: pd.Series) -> str:
    kind, known = pd.api.types.infer_dtype(column), column.dropna()
    cells = known.astype(str).str.strip()
    if not len(cells):
        return "mostly empty"
    if re.search("date|time|period", kind) or cells.iloc[:200].str.match(DATE).mean() > 0.9:
        return DATES
    if kind == "categorical" or pd.to_numeric(cells.iloc[:200], "coerce").isna().mean() > 0.5:
        return "text"
    numbers = pd.to_numeric(cells, "coerce")
    if len(strays := cells[numbers.isna().to_numpy()]):
        return f"numbers mixed with text, such as {strays.iloc[0][:30]!r} in row {strays.index[0]}"
    if DATE_NAME.search(str(column.name)) and numbers.min() > 10_000:
        return DATES  # a spreadsheet's count of days
    return "text" if cells.str.match(r"0\d").any() else "numbers stored as text"


def listed(names: Iterable[str], most: int = 8) -> str:
    names = list(names)
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
