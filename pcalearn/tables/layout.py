"""Where the table is among the lines: its separator, its header, its first and last row."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from .cells import is_gap, is_number

ONE_COLUMN = "\x1f"  # a separator that no file uses
SAMPLE = 200
UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμn]?[gmlLs](/\w+|[23²³])?|°.?|%|[$€£]|EUR|USD|years?|units?")
TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|moyenne|合计|总计|合計|итого):?", re.I
)


def split(row: str, sep: str) -> list[str]:
    row = row.strip().replace("\t", " ") if sep == " " else row
    return [cell.strip() for cell in next(csv.reader([row], delimiter=sep, skipinitialspace=True))]


def find_separator(lines: list[str], decimal: str | None) -> str:
    """The separator that splits most lines and leaves the most digits inside numbers."""
    top = list(islice((line for line in lines if line.strip() and line[0] != "#"), SAMPLE))
    top = top[: max(20, 200_000 // len(top[-1]))] if top else top
    top = top[:1] + top[1:][-40:]  # the end of the sample is past any notes
    grids: dict[str, list[list[str]]] = {sep: [] for sep in "\t;|, "}
    for sep in grids:
        with suppress(csv.Error):  # the wrong separator leaves a wide row as one huge cell
            grids[sep] = [split(line, sep) for line in top]
    digits = {
        sep: sum(len(re.sub(r"\D", "", c)) for row in grid for c in row if is_number(c))
        for sep, grid in grids.items()
        if grid and 2 * sum(len(row) > 1 for row in grid[len(grid) // 2 :]) >= len(grid) / 2
    }
    best = max((sep for sep in digits if sep != " "), key=digits.__getitem__, default=None)
    if best and not digits[best] and digits.get(" ") and best not in top[0]:
        best = None  # it only turns up inside labels
    if best not in (",", None):
        return best
    # What is left is whether commas part the cells, or sit inside numbers.
    values = [line.strip() for line in top if not is_gap(line.strip())]
    named = bool(values) and "," not in values[0] and not is_number(values[0])
    alone = all(map(is_number, values[1:])) and (named or decimal == ",")
    if alone and len(values) > 1 and (" " not in values[0] or " " not in digits):
        return ONE_COLUMN
    if best and " " in digits:
        width, agreeing = Counter(map(len, grids[" "])).most_common(1)[0]
        cells = [cell for row in grids[" "] if len(row) == width for cell in row if "," in cell]
        inside = all(is_number(cell) or " " in cell for cell in cells)
        if inside and agreeing >= max(Counter(map(len, grids[","])).values()):
            return " "
    return best or (" " if digits.get(" ") else ONE_COLUMN)


def find_rows(lines: list[str], sep: str) -> tuple[dict[int, str], list[int]]:
    """The rows that hold anything, by line number, and those that span several lines."""
    rows = dict(enumerate(lines, 1))
    spanning: list[int] = []
    if any('"' in line and line.count('"') % 2 for line in lines):
        reader = csv.reader([*lines, ""], delimiter=sep, skipinitialspace=True)
        rows, done = {}, 0
        try:
            for _ in reader:
                if reader.line_num > len(lines) > done:
                    raise csv.Error
                rows[done + 1] = "\n".join(lines[done : reader.line_num])
                spanning += [done + 1] * (reader.line_num > done + 1)
                done = reader.line_num
        except csv.Error:
            raise ValueError(
                f'Row {done + 1} opens a quote (") that is never closed. Close it or remove it.'
            ) from None
    blank = f'{sep}" \t\n\xa0\x1a'
    return {n: row for n, row in rows.items() if row.lstrip(blank)}, spanning


def numeric_columns(rows: Iterable[list[str]], missing: Collection[str]) -> set[int]:
    votes: Counter[int] = Counter()
    for row in rows:
        for j, cell in enumerate(row):
            if not is_gap(cell, missing):
                votes[j] += 1 if is_number(cell) else -1
    return {j for j, vote in votes.items() if vote >= 0}


def extent(row: list[str]) -> int:
    return max((j + 1 for j, cell in enumerate(row) if cell), default=0)


def find_header(
    top: dict[int, list[str]], missing: Collection[str]
) -> tuple[int | None, list[int]]:
    """The row that names the columns, if any, and the rows near it that are not data."""
    lower = list(top.values())[len(top) // 2 :]
    numeric = numeric_columns(lower[-40:], missing)
    width = sorted(map(extent, lower))[len(lower) * 3 // 4]

    def measured(n: int) -> list[str]:
        return [c for j, c in enumerate(top[n]) if j in numeric and not is_gap(c, missing)]

    def is_remark(n: int) -> bool:
        first = next(filter(None, top[n]), "")
        return first.endswith(":") and not lower[-1][0].endswith(":")

    def is_data(n: int) -> bool:
        row, cells = top[n], measured(n)
        setting = extent(row) <= 2 < width and not is_number(row[0])  # such as "Samples,150"
        return not (setting or is_remark(n)) and 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def is_units(n: int) -> bool:
        cells = measured(n)
        known = 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)
        return known or (len(cells) > 1 and not any(re.match(r"\W?\d", cell) for cell in cells))

    start = next(filter(is_data, top), None)
    above = [n for n in top if start is None or n < start]
    full = [n for n in above if 2 * sum(map(bool, top[n])) >= width - top[n].count("") // 2]
    full = [n for n in full if sum(map(bool, top[n])) > 1 or len(numeric) < 2]
    last_remark = max(filter(is_remark, above), default=0)
    full = [n for n in full if n > last_remark] or full
    if start is None:
        header = max(full or above, key=lambda n: min(width, sum(map(bool, top[n]))))
        return header, [n for n in above if n < header]

    def fitness(n: int) -> tuple[int, bool]:
        names = len(set(top[n]) - {""}) + (top[n][0] == "" and not any(map(UNIT.fullmatch, top[n])))
        return -abs(names - width), all(m in top for m in range(n, start))

    if full:
        header = max(full, key=fitness)
        return header, [n for n in above if n < header or (n > header and is_units(n))]
    others = [measured(n) for n in top if n > start][:5]
    corner = top[start][0] == "" and all(row[0] for row in lower)
    if others and _is_scale(measured(start), corner) and not any(map(_is_scale, others)):
        return start, above
    return None, above


def _is_scale(cells: list[str], likely: bool = False) -> bool:
    """Whether numbers look like names of columns: years, wavelengths, or pandas' 0, 1, 2."""
    likely = likely or not all(re.match(r"\W?\d", cell) for cell in cells)
    values = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"\d+([.,]\d+)?", c)]
    steps = np.diff(values)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = all(value in range(1800, 2101) for value in values)
    even = np.ptp(steps) <= 0.1 * abs(steps[0])
    if likely and all(value.is_integer() for value in values):
        return True
    return years or bool(even and (len(values) > 4 or (len(values) > 2 and not 0 < values[0] < 99)))


def is_footer(row: list[str], numeric: set[int]) -> bool:
    """Whether a last row is a total, or a remark such as "Source: ..."."""
    cells = [cell for cell in row if cell]
    if not cells or not numeric or is_number(cells[0]) or is_gap(cells[0]):
        return False
    remark = len(cells) == 1 and len(numeric) > 1 and re.match(r"\D.*\s", cells[0])
    titled = re.match(r"(sources?|notes?)\s?:|```", cells[0], re.I)
    return bool(remark or titled or TOTAL.fullmatch(cells[0]))
