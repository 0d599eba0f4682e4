"""What a cell means: a number in one of its spellings, a gap, or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

GAPS = {"", "na", "n/a", "n.a.", "nan", "-nan", "<na>", "null", "?", "-", "--", "–", "—", ".", ".."}
GAPS |= {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "...", "…"}
# These are gaps among numbers, but fair labels among words.
GAP_WORDS = {"nd", "n.d.", "n/d", "none", "nil", "missing", "unknown", "\\n"}
CURRENCIES = "$€£¥₹"
GROUPERS = " '’\xa0\u202f"


def _pattern(decimal: str, grouper: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouper}{GROUPERS}]\d{{3}})+)"
    plain = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    money = rf"(?:[{CURRENCIES}]\s?)?"
    return re.compile(
        rf"[-+−]?{money}[-−]?{plain}(?:[eE][-+]?\d+|\s?[%{CURRENCIES}])?"
        rf"|{money}\({money}{plain}\s?[%{CURRENCIES}]?\)|[-+]?(?ai:inf|infinity)"
    )


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
AMOUNT = re.compile(r"[^\w\s]?[\d., ]*\d\s?[^\d\s]{0,5}")
DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha|timestamp|^day$)(?![a-z])|日期", re.I)
ALL_ONES = str.maketrans("23456789", "1" * 8)


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_gap(cell: str, missing: Collection[str] = ()) -> bool:
    return cell.lower() in GAPS or cell.lower() in GAP_WORDS or cell.lower() in missing


def shapes_of(cells: Iterable[str]) -> list[str]:
    """Cells with digits 1 to 9 made alike, which leaves few distinct spellings to examine."""
    return "\0".join(cells).translate(ALL_ONES).split("\0")


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells prove to be decimal: 1,5 proves a comma, 1,500 nothing."""
    fits = ([m for m in NUMBER if NUMBER[m].fullmatch(cell)] for cell in set(shapes_of(cells)))
    return {marks[0] for marks in fits if len(marks) == 1}


def to_numbers(
    column: pd.Series, marks: set[str], told: bool, missing: Collection[str], notes: list[str]
) -> pd.Series | None:
    """The column as numbers, or None if it is text. `marks` are the file's decimal marks."""
    cells = [cell.strip() for cell in column.fillna("").astype(str).tolist()]
    if missing:
        cells = ["" if cell.lower() in missing else cell for cell in cells]
    shapes = shapes_of(cells)
    counts = {shape: n for shape, n in Counter(shapes).items() if not is_gap(shape)}
    numbers = {shape for shape in counts if is_number(shape)}
    found, total = sum(counts[shape] for shape in numbers), sum(counts.values())
    if 2 * found < total:
        amounts = sum(n for shape, n in counts.items() if AMOUNT.fullmatch(shape))
        if found or 2 * amounts > total:
            notes.append(f"Column {column.name!r} is text: under half of it is plain numbers.")
        return None

    def refuse(bad: Collection[str], why: str) -> None:
        if bad:
            at = next(i for i, shape in enumerate(shapes) if shape in bad)
            raise ValueError(
                f"Row {column.index[at]}, column {column.name!r}: {cells[at][:60]!r} {why}"
            )

    refuse(
        counts.keys() - numbers,
        "is not a number, in a column of numbers. Correct the cell or empty it. If it marks a "
        f"gap, list it in missing=[...]; if the column holds labels, pass text=[{column.name!r}].",
    )
    marks = marks if told else decimal_marks(numbers) or marks
    if len(marks) != 1 and not decimal_marks(numbers):
        refuse(
            {shape for shape in numbers if "," in shape or "." in shape},
            'could be thousands or a decimal. Name the decimal mark with decimal="." or '
            'decimal=",", or save the file without thousands separators.',
        )
    fitting = {m: {s for s in numbers if NUMBER[m].fullmatch(s)} for m in sorted(marks or ".")}
    mark = max(fitting, key=lambda m: sum(counts[shape] for shape in fitting[m]))
    refuse(
        numbers - fitting[mark],
        f"does not fit the decimal mark {mark!r}. Write all the numbers in the same way.",
    )
    units = {shape: re.sub(f"[^%{CURRENCIES}]", "", shape) for shape in numbers if "1" in shape}
    unit = max(units.values(), default="")
    if "%" in units.values() or len(set(units.values()) - {""}) > 1:
        unit = units[max(units, key=counts.__getitem__)]
        refuse(
            {shape for shape in units if units[shape] != unit},
            "is not in the same unit as the rest of the column. Write all the numbers alike.",
        )
    if unit == "%":
        notes.append(f"Column {column.name!r} holds percentages: 50% was read as 0.5.")

    text = "\0".join(
        cell if shape in numbers else "nan" for cell, shape in zip(cells, shapes, strict=True)
    )
    dropped = dict.fromkeys(f"{GROUPERS}{CURRENCIES}).,\t\n\u2009")
    text = text.translate(str.maketrans(dropped | {mark: ".", "(": "-", "−": "-"}))
    values = np.array(text.replace("%", "e-2").replace("--", "").split("\0"), dtype=float)
    return pd.Series(values, index=column.index, name=column.name)


def to_labels(column: pd.Series, missing: Collection[str], notes: list[str]) -> pd.Series:
    """The column as trimmed text, with its gaps marked."""
    codes, distinct = pd.factorize(column)
    tidy = [unicodedata.normalize("NFC", str(cell).strip()) for cell in distinct.tolist()]
    spellings = {*GAPS, *missing}
    gaps = {label for label in tidy if label.lower() in spellings}
    labels = set(tidy) - gaps
    # Among two-letter codes, NA is North America, Namibia or sodium.
    if gaps and "na" not in missing and 2 * sum(len(label) == 2 for label in labels) > len(labels):
        for label in sorted(gaps & {"NA", "Na"}):
            gaps.remove(label)
            notes.append(f"In column {column.name!r}, {label!r} was kept as a label, not a gap.")
    if "+" in labels:
        gaps.discard("-")
    if spelled := ", ".join(map(repr, sorted(gaps - {""}))):
        notes.append(f"In the text column {column.name!r}, {spelled} was read as a gap.")
    # An empty cell has the code -1, which picks the last entry.
    values = np.array([*(np.nan if label in gaps else label for label in tidy), np.nan], object)
    return pd.Series(values[codes], index=column.index)


def holds_dates(column: pd.Series) -> bool:
    """Whether a column of numbers is dates: 20240131, or a spreadsheet's count of days."""
    if (column.to_numpy() <= 10_000).any():
        return False
    low, high = column.min(), column.max()
    if low > 10_000 and DATE_NAME.search(str(column.name)):
        return True
    if not 19000101 <= low <= high <= 20991231:
        return False
    values = column.dropna()
    return bool(((values % 100).isin(range(1, 32)) & (values // 100 % 100).between(1, 12)).all())
