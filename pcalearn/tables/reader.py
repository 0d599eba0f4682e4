"""Rows of text -> a DataFrame, with a note of every decision on the way."""

import csv
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import cells, files, layout
from .layout import extent, split

BLOCK_CELLS = 500_000  # parsed by one thread at a time
CODE = re.compile(r"0\d+|\d{17,}")


def read_table(
    path: str | Path,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated, .xlsx or .xls file as people save it.

    What the reader decided or left out is listed in `frame.attrs["notes"]`. Where it cannot
    decide, a ValueError names the place and which of these options settles it.

    sheet: a sheet's name, or its position from 0.
    encoding: of a text file, such as "cp1250".
    header: the row with the column names, counted from 1 as in an editor; 0 if there is none.
    decimal: "." or ",".
    missing: more spellings of a gap, such as ["absent", -999].
    text: columns to keep as text, exactly as they are.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    gaps = {str(gap).lower() for gap in ([missing] if np.isscalar(missing) else missing)}
    keep = [text] if isinstance(text, str) else list(text)
    notes: list[str] = []
    lines, sep = files.read_lines(Path(path).expanduser(), sheet, encoding, notes)
    try:
        sep = sep or layout.find_separator(lines, decimal)
        rows, spanning = layout.find_rows(lines, sep)
        if sep == layout.ONE_COLUMN and not decimal and "," in next(reversed(rows.values()), ""):
            notes.append("The file was read as one column. If it has more, name each in a header.")
        if spanning:
            notes.append(f"Quoted text runs over several lines in {_list(spanning)}.")
        given = _take_header(rows, sep, header, gaps, notes)
        frame = _parse(rows, sep, given, decimal, gaps, keep, notes)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The file cannot be split into cells ({str(error).strip()}). "
            "Open it in a spreadsheet program and save it again as CSV."
        ) from None
    frame.attrs["notes"] = notes
    return frame


def _list(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 5} more" if len(numbers) > 5 else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:5]))}{more}"


def _take_header(
    rows: dict[int, str], sep: str, header: int | None, gaps: set[str], notes: list[str]
) -> list[str]:
    """Remove from `rows` all that is not data, and return the cells of the header."""

    def leave_out(n: int, what: str) -> None:
        shown = " ".join(filter(None, split(rows.pop(n), sep)))
        notes.append(f"Row {n} was left out as {what}: {shown[:80]!r}.")

    # A comment has few separators, unlike a header that starts with "#" or a label like "#1".
    for n in [n for n, row in rows.items() if row.startswith(("# ", "```"))]:
        names, below = split(rows[n][2:], sep), split(rows.get(n + 1, ""), sep)
        first = n == next(iter(rows)) and len(names) == len(below) > 1
        if n == header or (first and all(map(cells.is_number, below))):
            rows[n] = rows[n][2:]  # numpy.savetxt writes its header as a comment
        elif sep == " " or sep not in rows[n]:
            leave_out(n, "a comment")
    if not rows:
        raise ValueError(
            "The file is empty. Check that it was saved, and that it is the right one."
        )
    top = {n: split(rows[n], sep) for n in islice(rows, _sample_size(rows))}
    if header is None:
        header, skipped = layout.find_header(top, gaps)
        if header is None:
            notes.append("No header was found. If there is one, give its row, as in header=1.")
        elif sum(map(cells.is_number, top[header])) > 1:
            notes.append(f"Row {header} was read as column names. If it is data, pass header=0.")
    elif header and header not in rows:
        raise ValueError(f"header={header!r} is not a row with names. Rows are counted from 1.")
    else:
        skipped = [n for n in rows if n < header]
    for n in skipped:
        leave_out(n, "units or a second header" if header and n > header else "a title or note")
    given = split(rows.pop(header), sep) if header else []
    numeric = layout.numeric_columns([top[n] for n in top if n in rows][:40], gaps)
    while len(rows) > 1 and layout.is_footer(split(rows[n := next(reversed(rows))], sep), numeric):
        leave_out(n, "a total or a footnote")
    if not rows:
        raise ValueError("The file has a header but no rows of data. Check how it was exported.")
    return given


def _sample_size(rows: dict[int, str]) -> int:
    return min(layout.SAMPLE, max(20, 200_000 // len(next(reversed(rows.values())))))


def _name_columns(given: list[str], sample: list[list[str]], width: int) -> tuple[list[str], bool]:
    """Unique names, and whether the first filled column holds the names of the rows."""
    first = min(next((j for j, cell in enumerate(row) if cell), width) for row in sample)
    labels = [row[first] for row in sample if len(row) > first]
    measured = any(cells.is_number(cell) and not cell.isdigit() for cell in labels)
    # R writes no cell above its row names.
    if given and len(given) + 1 == max(map(extent, sample)) and not measured:
        given = ["", *given] if len(set(labels)) == len(labels) else given
    corner = given[first] if first < len(given) else None
    indexed = corner in ("", "Unnamed: 0") and not measured and width > first + 1
    names: dict[str, None] = {}
    for j, cell in enumerate(given + [""] * (width - len(given))):
        name = base = unicodedata.normalize("NFC", " ".join(cell.split())) or f"column {j + 1}"
        copies = 1
        while name in names or (copies > 1 and name in given):
            copies += 1
            name = f"{base} ({copies})"
        names[name] = None
    return list(names), indexed


def _split_all(body: list[str], sep: str, width: int, **options: Any) -> pd.DataFrame:
    """All the cells, by pandas' C parser, which leaves as text what is not plain numbers."""
    step = max(BLOCK_CELLS // width, 1000)

    def parse(start: int) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO("\n".join(body[start : start + step]).encode()),
            sep=r"\s+" if sep == " " else sep,
            header=None,
            names=range(width),
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
            **options,
        )

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        blocks = list(pool.map(parse, range(0, len(body), step)))
    # A column that is text in one block must be text in all, or its spellings are lost.
    plain = np.array([[dtype.kind in "iuf" for dtype in block.dtypes] for block in blocks])
    if (plain != plain[0]).any():
        options["dtype"] = dict.fromkeys(np.flatnonzero(~plain.all(axis=0)).tolist(), object)
        return _split_all(body, sep, width, **options)
    return pd.concat(blocks, ignore_index=True).copy()  # a copy joins the columns in memory


def _check_lengths(rows: dict[int, str], sep: str, width: int, notes: list[str]) -> None:
    """Refuse rows with too many cells, trim those whose extra cells are empty, note short ones."""
    short = []
    for n, row in rows.items():
        if '"' not in row:
            count = len(row.split()) if sep == " " else row.count(sep) + 1
        elif sep == " ":
            count = len(split(row, sep))
        else:
            count = len(next(csv.reader([row], delimiter=sep, skipinitialspace=True)))
        if count == width:
            continue
        if count < width:
            short.append(n)
        if count > width and extent(split(row, sep)) > width or count < width and sep == " ":
            raise ValueError(
                f"Row {n} has {count} cells, but the table has {width} columns. Put quotes around "
                "a cell that contains the separator, and write NA for a gap. If the header was "
                "not found, give its row with header=."
            )
        if count > width:
            rows[n] = row.rsplit(sep, count - width)[0]
    if short:
        notes.append(f"Too few cells in {_list(short)}: the last columns were left as gaps.")


def _parse(
    rows: dict[int, str],
    sep: str,
    given: list[str],
    decimal: str | None,
    gaps: set[str],
    keep: list[str],
    notes: list[str],
) -> pd.DataFrame:
    body = list(rows.values())
    sample = [split(row, sep) for row in body[:: max(1, len(body) // _sample_size(rows))]]
    usual = Counter(map(len, sample)).most_common(1)[0][0]
    filled = max(extent(row) for row in sample if len(row) == usual)
    if given and filled > len(given) + 1:
        usual = len(given)  # so that the check names the first row that is too long
    width = max(usual, extent(given))
    sample = [row[:width] for row in sample if any(row[:width])]
    files.check_size(len(rows) * width, files.MAX_CELLS, "cells")
    _check_lengths(rows, sep, width, notes)
    names, indexed = _name_columns(given[:width], sample, width)
    if given and len(given) < width - indexed:
        notes.append("The header has fewer names than there are columns. Check that they line up.")
    if unknown := [name for name in keep if name not in names]:
        raise ValueError(f"text= names {unknown}, but the columns are {names}.")

    numeric = layout.numeric_columns(sample[:: 1 + len(sample) // 50], gaps)
    if any(all(row[j].isdigit() for row in sample[:1] if j < len(row)) for j in numeric):
        sample += _rows_with_codes(body, sep)
    codes = {j for row in sample for j in numeric if j < len(row) and CODE.fullmatch(row[j])}
    codes -= {j for row in sample for j in codes if re.search("[.,]", "".join(row[j : j + 1]))}
    written = [c for row in sample for j, c in enumerate(row) if j in numeric]
    marks = {decimal} if decimal else cells.decimal_marks(written)
    # With no proof either way, 1.234 is a decimal except where semicolons hint at Europe.
    doubt = "," in marks or (not marks and sep == ";")
    commas = marks == {","} or (doubt and any("." in cell for cell in written) and not marks)
    as_text = {j for j in range(width) if j not in numeric or j in codes or names[j] in keep}
    # Other spellings of a gap are found later, at more cost.
    spelled = {"", "NA", *gaps, *(cell for cell in set(written) if cells.is_gap(cell, gaps))}
    frame = _split_all(
        list(rows.values()),
        sep,
        width,
        decimal="," if commas and sep != "," else ".",
        dtype=dict.fromkeys(range(width) if decimal == sep else as_text, object),
        na_values={j: {""} if j in as_text else spelled for j in range(width)},
    ).set_axis(np.fromiter(rows, int))

    # Most columns are finite numbers that cannot be dates, and need no second look.
    parsed = frame.select_dtypes("number")
    values = parsed.to_numpy(float)
    plain = set(parsed.columns[(values <= 10_000).any(axis=0) & ~np.isinf(values).any(axis=0)])
    changed, left_out, index = {}, [], None
    for j, name in enumerate(names):
        if j in plain and not (indexed and index is None):
            continue
        column = frame[j].rename(name)
        if column.isna().all():
            left_out.append(j)
            if name in given:
                notes.append(f"Column {name!r} is empty and was left out.")
        elif name in keep:
            changed[j] = column.str.strip()
        elif indexed and index is None:
            left_out.append(j)
            index = pd.Index(column.str.strip() if j in as_text else column).rename(None)
            notes.append("The first column has no name, so it was read as the names of the rows.")
        elif j in codes:
            changed[j] = cells.to_labels(column, gaps, notes)
            notes.append(f"Column {name!r} was kept as text: it holds codes, such as 007.")
        else:
            changed[j] = _convert(column, marks, decimal is not None, gaps, notes)
    for j, column in changed.items():
        frame[j] = column
    result = frame.drop(columns=left_out).rename(columns=dict(enumerate(names)))
    _note_odd_rows(result, notes)
    result.index = pd.RangeIndex(len(result)) if index is None else index
    return result


def _rows_with_codes(body: list[str], sep: str) -> list[list[str]]:
    """Rows with a leading zero, which a sample can miss and the parser would drop."""
    edge = f'[^{re.escape(sep)}"\t]'
    found = filter(re.compile(rf"0(?<!{edge}0)\d+(?!{edge})").search, body)
    return [split(row, sep) for row in islice(found, layout.SAMPLE)]


def _convert(
    column: pd.Series, marks: set[str], told: bool, gaps: set[str], notes: list[str]
) -> pd.Series:
    if column.dtype.kind not in "iuf":
        numbers = cells.to_numbers(column, marks, told, gaps, notes)
        if numbers is None:
            return cells.to_labels(column, gaps, notes)
        column = numbers
    if cells.holds_dates(column):
        notes.append(f"Column {column.name!r} looks like dates, so it was kept as text.")
        return column.map("{:.15g}".format, na_action="ignore")
    if (infinite := np.isinf(column.to_numpy())).any():
        notes.append(f"Column {column.name!r} is infinite in {_list([*column.index[infinite]])}.")
    return column


def _note_odd_rows(frame: pd.DataFrame, notes: list[str]) -> None:
    values = frame.select_dtypes("number").to_numpy(float)
    if values.shape[1] > 1 and (bare := frame.index[np.isnan(values).all(axis=1)].tolist()):
        notes.append(f"There are no numbers in {_list(bare)}: kept, as gaps.")
    first = values[:, :9]
    with np.errstate(invalid="ignore"):
        sums = (first[-1] != 0) & np.isclose(np.nansum(first, axis=0), 2 * first[-1])
    if len(frame) > 3 and 2 * sums.sum() > len(sums):
        notes.append(f"Row {frame.index[-1]} was kept, but looks like the total of the others.")
