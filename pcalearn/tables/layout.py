"""Where the table is among the first and last lines: its separator, header and footer."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np

from .cells import is_gap, is_number
from .lines import Lines, extent, split

ONE_COLUMN = "\x1f"  # a separator that no file uses
JUDGED = 100  # columns that the header is judged by
UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμn]?[gmlLs](/\w+|[23²³])?|°.?|%|[$€£]|EUR|USD|years?|units?")
TOTAL = "(grand |sub)?totals?|sum|summe|gesamt|mean|average|moyenne|合计|总计"
FOOTER = re.compile(f"({TOTAL}):?|(source|note)s? ?:.*|```", re.I)


def find_separator(lines: Lines, decimal: str | None) -> str:
    """Of the separators that split most lines, the one that leaves the most inside numbers."""
    if hint := re.match(r'"?sep=([\t -~])"?[,;\s]*$', lines[1], re.I):
        lines.drop(1)
        return hint[1]
    starts = (lines[n][:2000].strip(" \r\n") for n in range(1, lines.count + 1))
    top = list(islice((line for line in starts if line and line[0] != "#"), lines.sample_size))
    top = top[:1] + top[1:][-20:]  # the end of the sample is past any notes
    score, agreeing = {}, {}
    for sep in "\t;|, ":
        grid = [split([line], sep)[0] for line in top]
        if 2 * sum(len(row) > 1 for row in grid[len(grid) // 2 :]) >= len(grid) / 2 > 0:
            score[sep] = sum(len(c.strip(",")) for row in grid for c in row if is_number(c))
            agreeing[sep] = max(Counter(map(len, grid)).values())
    # Spaces also turn up inside labels, so they lose a tie with a separator between two names.
    rival = max((agreeing[sep] for sep in agreeing if sep != " "), default=0)
    rival += bool(rival and re.search(r"\D[,;|]\D", top[0]))
    if " " in score and ("\t" in score or not score[" "] or agreeing[" "] < rival):
        del score[" "]
    alone = len(top) > 1 and all(is_number(line) or is_gap(line) for line in top[1:])
    if alone and " " not in score and (decimal == "," or "," not in top[0]):
        return ONE_COLUMN
    return max(score, key=score.__getitem__, default=ONE_COLUMN)


def take_header(
    lines: Lines, header: int | None, missing: Collection[str], notes: list[str]
) -> list[str]:
    """Drop the header and all else above and below the data, and return the header's cells."""

    def leave_out(n: int, what: str) -> None:
        shown = " ".join(filter(None, lines.drop(n)))
        notes.append(f"Row {n} was left out as {what}: {shown[:80]!r}.")

    # numpy.savetxt starts its header with "# ".
    top = {n: row[row[0] == "#" and lines.sep == " " :] for n, row in lines.top(header).items()}
    if not top:
        raise ValueError("The file is empty. Check that it was saved, and is the right one.")
    numeric = _numeric_columns(list(top.values())[len(top) // 2 :][-20:], missing)
    skipped = [n for n in top if n < (header or 0)]
    if header is None:
        header, skipped = _find_header({n: top[n][:JUDGED] for n in top}, numeric, missing)
        if not header:
            notes.append("No header was found. If there is one, give its row, as in header=1.")
        elif sum(map(is_number, top[header])) > 1:
            notes.append(f"Row {header} was read as column names. If it is data, pass header=0.")
    elif header and header not in top:
        raise ValueError(f"header={header!r} is not a row with names. Rows are counted from 1.")
    for n in skipped:
        leave_out(n, "units or a second header" if 0 < header < n else "a title or note")
    if header:
        lines.drop(header)
    for n in _find_footer(lines, len(numeric)):
        leave_out(n, "a total or a footnote")
    return top.get(header, [])


def _find_footer(lines: Lines, numeric: int) -> Iterator[int]:
    """The last lines, as long as they are totals or remarks such as "Source: a census"."""
    for n in range(lines.count, int(lines.is_row.argmax()), -1):
        if cells := list(filter(None, split([lines[n]], lines.sep)[0])):
            remark = len(cells) == 1 < numeric and re.match(r"\D.*\s", cells[0])
            if lines[n].count('"') % 2 or not (remark or (numeric and FOOTER.fullmatch(cells[0]))):
                return
            yield n


def _numeric_columns(rows: list[list[str]], missing: Collection[str]) -> set[int]:
    cells = [(j, c) for row in rows for j, c in enumerate(row[:JUDGED])]
    votes = Counter((j, is_number(cell)) for j, cell in cells if not is_gap(cell, missing))
    return {j for j, _ in votes if votes[j, True] >= votes[j, False]}


def _find_header(
    top: dict[int, list[str]], numeric: set[int], missing: Collection[str]
) -> tuple[int, list[int]]:
    """The row that names the columns, or 0, and the rows near it that are not data."""
    lower = list(top.values())[len(top) // 2 :]
    width = sorted(map(extent, lower))[len(lower) * 3 // 4]

    def measured(n: int) -> list[str]:
        return [c for j, c in enumerate(top[n]) if j in numeric and not is_gap(c, missing)]

    def is_remark(n: int) -> bool:
        return next(filter(None, top[n]), "").endswith(":") and not lower[-1][0].endswith(":")

    def is_data(n: int) -> bool:
        row, cells = top[n], measured(n)
        setting = cells and extent(row) <= 2 < width and not is_number(row[0])  # "Samples,150"
        return not (setting or is_remark(n)) and 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def is_units(n: int) -> bool:
        cells = measured(n)
        known = 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)
        return known or (len(cells) > 1 and not any(re.match(r"\W?\d", cell) for cell in cells))

    def fitness(n: int) -> tuple[int, bool]:
        names = len(set(top[n]) - {""}) + (
            top[n][:1] == [""] and not any(map(UNIT.fullmatch, top[n]))
        )
        return -abs(names - width), all(m in top for m in range(n, start or n))

    start = next(filter(is_data, top), 0)
    above = [n for n in top if not start or n < start]
    full = [n for n in above if 2 * sum(map(bool, top[n])) >= width - top[n].count("") // 2]
    full = [n for n in full if sum(map(bool, top[n])) > 1 or len(numeric) < 2]
    last_remark = max(filter(is_remark, above), default=0)
    if full or not start:
        header = max([n for n in full if n > last_remark] or full or above, key=fitness)
        return header, [n for n in above if n < header or (header < n < start and is_units(n))]
    first, *others = [_is_scale(measured(n)) for n in [n for n in top if n >= start][:6]]
    from_pandas = top[start][:3] == ["", "0", "1"]
    return start if from_pandas or (first and others and not any(others)) else 0, above


def _is_scale(cells: list[str]) -> bool:
    """Whether numbers look like names of columns: years, wavelengths, or pandas' 0, 1, 2."""
    values = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"\d+([.,]\d+)?", c)]
    steps = np.diff(values)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    even = np.ptp(steps) <= 0.1 * abs(steps[0]) and len(values) > (4 if 0 < values[0] < 99 else 2)
    return bool(even) or all(value in range(1800, 2101) for value in values)
