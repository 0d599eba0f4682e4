"""A file -> a DataFrame, with a note of every decision on the way."""

import csv
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from . import cells, files, layout
from .lines import Lines, extent, listed

NO_MARK = "\x1e"  # as the decimal mark, it leaves every number with a point or comma as text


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
    try:
        lines = _open(Path(path).expanduser(), sheet, encoding, decimal, notes)
        given = layout.take_header(lines, header, gaps, notes)
        sample = _check_and_sample(lines, given, notes)
        names, row_names = _name_columns(given, sample, notes)
        if unknown := [name for name in keep if name not in names]:
            raise ValueError(f"text= names {unknown}, but the columns are {names}.")
        frame, marks = _parse(lines, sample, decimal, gaps, set(map(names.index, keep)))
    except UnicodeError as error:
        raise ValueError(f"The file's text cannot be read ({error}). {files.RESAVE}") from None
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(f"The file cannot be split into cells ({error}). Save it again.") from None
    frame.columns = pd.Index(names)
    for name in frame.select_dtypes(exclude="number"):
        if name in keep or name == row_names:
            frame[name] = frame[name].str.strip().mask(lambda cell: cell == "")
        elif not cells.is_plain_labels(frame[name], gaps):
            frame[name] = cells.TextColumn(frame[name], gaps, notes).read(marks, bool(decimal))
    index = pd.Index(frame.pop(row_names)).rename(None) if row_names else pd.RangeIndex(len(frame))
    _review_numbers(frame, given, notes)
    _note_odd_rows(frame, notes)
    frame.index, frame.attrs["notes"] = index, list(dict.fromkeys(notes))
    return frame


def _open(
    path: Path, sheet: str | int | None, encoding: str | None, decimal: str | None, notes: list[str]
) -> Lines:
    raw = files.read_bytes(path)
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Lines(files.sheet_text(raw, sheet), "utf_8")
    data, encoding = files.plain_text(raw, encoding or files.encoding_of(raw, notes))
    lines = Lines(data, encoding, path if data is raw and encoding == "utf_8" else None)
    lines.sep = layout.find_separator(lines, decimal)
    if lines.sep == layout.ONE_COLUMN and not decimal and b"," in data[-100:]:
        notes.append("The file was read as one column. If it has more, name each in a header.")
    return lines


def _check_and_sample(lines: Lines, given: list[str], notes: list[str]) -> list[tuple[str, ...]]:
    """Hold every row to the usual length, and return the columns of rows from all over."""
    if not (top := list(lines.top().values())):
        raise ValueError("The file has a header but no rows of data. Check how it was exported.")
    width = max(mode(map(len, top)), extent(given))
    if given and mode(map(extent, top)) > len(given) + 1:
        width = len(given)  # so that the first row that is too long gets named
    files.check_size(lines.count * width, files.MAX_CELLS, "cells")
    lines.check(width, notes)
    numbers = np.flatnonzero(lines.is_row)
    rows = [lines.row(n)[0] for n in numbers[:: max(1, len(numbers) // lines.sample_size)]]
    return list(zip(*((row + [""] * width)[:width] for row in rows), strict=True))


def _name_columns(
    given: list[str], sample: list[tuple[str, ...]], notes: list[str]
) -> tuple[list[str], str | None]:
    """Unique names, and the column that holds the names of the rows, if one does."""
    filled = [j for j, column in enumerate(sample) if any(column)] or [0]
    first, labels = filled[0], sample[filled[0]]
    measured = any(cells.is_number(cell) and not cell.isdigit() for cell in labels)
    if given and len(given) == filled[-1] and not measured and len(set(labels)) == len(labels):
        given = ["", *given]  # R writes no cell above its row names
    if given and len(given) <= filled[-1]:
        notes.append("The header has fewer names than there are columns. Check that they line up.")
    names: dict[str, None] = {}
    for j, cell in enumerate((given + [""] * len(sample))[: len(sample)]):
        name = base = " ".join(cell.split()) or f"column {j + 1}"
        copies = 1
        while name in names or (copies > 1 and name in given):
            copies += 1
            name = f"{base} ({copies})"
        names[name] = None
    if given[first : first + 1] not in ([""], ["Unnamed: 0"]) or measured or len(filled) == 1:
        return list(names), None
    notes.append("The first column has no name, so it was read as the names of the rows.")
    return list(names), list(names)[first]


def _parse(
    lines: Lines, sample: list[tuple[str, ...]], decimal: str | None, gaps: set[str], keep: set[int]
) -> tuple[pd.DataFrame, set[str]]:
    """Plain numbers as numbers and other columns as written, and the file's decimal marks."""
    shapes = [set(cells.shapes_of(column)) for column in sample]
    everything = set().union(*shapes)
    marks = {decimal} if decimal else cells.decimal_marks(everything)
    # With no proof either way, 1.234 is a decimal except where semicolons hint at Europe.
    mark = "".join(marks or ("" if lines.sep == ";" else "."))
    mark = mark if len(mark) == 1 and mark != lines.sep else NO_MARK
    plain = re.compile(rf"(?!0\d+$|\d{{17,}}$)[-+]?\d*[{mark}]?\d+([eE][-+]?\d+)?", re.A)
    spelled = {"", "NA", *gaps, *filter(cells.is_gap, everything)}
    odd = {shape for shape in everything - spelled if not plain.fullmatch(shape)}
    written = keep | {j for j, column in enumerate(shapes) if column & odd}
    frame = _read_csv(lines, len(shapes), written, mark, spelled)
    whole = [j for j, column in enumerate(shapes) if "".join(column - spelled).isdigit()]
    if missed := _missed_text(lines, frame, whole) - written:
        frame = _read_csv(lines, len(shapes), written | missed, mark, spelled)
    return frame, marks


def _read_csv(lines: Lines, width: int, text: set[int], mark: str, gaps: set[str]) -> pd.DataFrame:
    """The rows by line number. Not with thousands=, which reads 1,5 as 15."""
    wide = width > 500  # then options by column get slow, and so does parsing in pieces
    source, skip = lines.source(parallel=not wide)
    by_column = {j: gaps for j in range(width) if j not in text}
    options: dict[str, Any] = {"dtype": dict.fromkeys(text, str) or None, "na_values": by_column}
    if wide:  # the added space hides text from na_values
        options = {"converters": dict.fromkeys(text, " ".__add__), "na_values": gaps}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            source,
            sep=r"\s+" if lines.sep == " " else lines.sep,
            encoding=lines.encoding,
            compression=None,
            skiprows=skip,
            skipinitialspace=f'{lines.sep} "'.encode() in lines.data[:500_000],
            names=range(width),
            decimal=mark,
            keep_default_na=False,
            low_memory=not wide,
            **options,
        )
    if len(frame) != lines.is_row.sum():
        raise csv.Error("its quotes do not pair up")
    frame.index = pd.Index(np.flatnonzero(lines.is_row))
    return frame.copy() if wide else frame  # a copy gathers the columns into one array


def _missed_text(lines: Lines, frame: pd.DataFrame, whole: list[int]) -> set[int]:
    """Columns with text or a code such as 01234 in a row that the sample did not have."""
    text = {j for j, dtype in enumerate(frame.dtypes) if dtype.kind not in "iuf"}
    # Among codes of one length, the smallest has a leading zero if any has.
    smallest = frame[[j for j in whole if j not in text]].fillna(np.inf).idxmin()
    for n in set(smallest.tolist()):
        row, columns = lines.row(n)[0], smallest.index[smallest == n]
        text |= {j for j in columns if j < len(row) and cells.CODE.fullmatch(row[j])}
    return text


def _review_numbers(frame: pd.DataFrame, given: list[str], notes: list[str]) -> None:
    """Leave out empty columns, and turn dates into text."""
    low = frame.head(20).select_dtypes("number").min()
    for name in low.index[~(low <= 10_000)]:  # the first rows clear most columns of both
        if frame[name].isna().all():
            del frame[name]
            if name in given:
                notes.append(f"Column {name!r} is empty and was left out.")
        elif cells.holds_dates(frame[name]):
            notes.append(f"Column {name!r} looks like dates, so it was kept as text.")
            frame[name] = frame[name].map("{:.15g}".format, na_action="ignore")


def _note_odd_rows(frame: pd.DataFrame, notes: list[str]) -> None:
    numeric = frame.select_dtypes("number")
    first = numeric.iloc[:, :9].to_numpy(float)
    gaps = np.isnan(first)
    if numeric.shape[1] > 1 and (suspects := gaps.all(axis=1)).any():
        bare = numeric[suspects].isna().all(axis=1)
        if rows := list(bare.index[bare]):
            notes.append(f"There are no numbers in {listed(rows)}: kept, as gaps.")
    with np.errstate(invalid="ignore"):
        sums = (first[-1] != 0) & np.isclose(first.sum(axis=0, where=~gaps), 2 * first[-1])
    if len(frame) > 3 and 2 * sums.sum() > len(sums):
        notes.append(f"Row {frame.index[-1]} was kept, but looks like the total of the others.")
