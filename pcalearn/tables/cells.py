"""What a cell means: a number in one of its spellings, a gap, or text."""

import io
import re
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

GAPS = {"", "na", "n/a", "n.a.", "nan", "-nan", "<na>", "null", "?", "-", "--", "–", "—", ".", ".."}
GAPS |= {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "...", "…"}
# These are gaps among numbers, but fair labels among words.
GAP_WORDS = {"nd", "n.d.", "n/d", "none", "nil", "missing", "unknown", "\\n"}
# Excel writes them to a CSV file in its own language.
TRUTHS = dict.fromkeys(["true", "vrai", "wahr", "verdadero", "verdadeiro"], True)
TRUTHS |= dict.fromkeys(["false", "faux", "falsch", "falso"], False)
SPECIAL_WORDS = {*GAPS, *GAP_WORDS, *TRUTHS}
CURRENCIES = "$€£¥₹"
SPACES = " \xa0\u2009\u202f"
GROUPERS = f"{SPACES}'’"


def _pattern(decimal: str, grouper: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouper}{GROUPERS}]\d{{3}})+)"
    plain = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    money, unit = f"(?:[{CURRENCIES}][{SPACES}]?)?", f"[{SPACES}]?[%{CURRENCIES}]"
    return re.compile(
        rf"[-+−]?{money}[-−]?{plain}(?:[eE][-+]?\d+|{unit})?"
        rf"|{money}\({money}{plain}(?:{unit})?\)|[-+]?(?i:inf|infinity)",
        re.ASCII,
    )


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
CODE = re.compile(r"0\d+|\d{17,}")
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


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """The marks that these cells prove to be decimal: 1,5 proves a comma, 1,500 nothing."""
    fits = ([mark for mark in NUMBER if NUMBER[mark].fullmatch(cell)] for cell in numbers)
    return {marks[0] for marks in fits if len(marks) == 1}


def is_plain_labels(column: pd.Series, missing: Collection[str]) -> bool:
    """Whether a column can stay as it is: no cell is padded, a gap, TRUE, or like a number."""
    cells = np.asarray(column)
    if missing or _need_reading(cells[:20]):  # a few cells settle it for a column of numbers
        return False
    repeats = len(set(cells[:1000])) < 1000  # dates seldom do
    return not _need_reading(pd.unique(cells) if repeats else cells)


def _need_reading(cells: np.ndarray) -> bool:
    return any(
        shape != shape.strip()
        or shape.lower() in SPECIAL_WORDS
        or is_number(shape)
        or AMOUNT.fullmatch(shape)
        for shape in set(shapes_of(cells.tolist()))
    )


class TextColumn:
    """A column as it was written, indexed by row number."""

    def __init__(self, column: pd.Series, missing: Collection[str], notes: list[str]) -> None:
        self.name, self.index, self.missing, self.notes = column.name, column.index, missing, notes
        # Each spelling is read once, and `codes` says which rows have it.
        self.codes, distinct = pd.factorize(np.asarray(column))
        cells = list(map(str.strip, distinct.tolist()))
        if missing:
            cells = ["" if cell.lower() in missing else cell for cell in cells]
        self.cells = np.array(cells, object)
        self.kinds, shapes = pd.factorize(np.array(shapes_of(cells), object))
        self.counts = dict(zip(shapes, np.bincount(self.kinds[self.codes]), strict=True))
        self.filled = {shape for shape in self.counts if not is_gap(shape)}
        self.numbers = set(filter(is_number, self.filled))

    def read(self, marks: set[str], told: bool) -> np.ndarray | pd.arrays.BooleanArray:
        """Numbers or labels, whichever most cells are. `marks` are the file's decimal marks."""
        if self.filled and all(shape.lower() in TRUTHS for shape in self.filled):
            self.notes.append("TRUE and FALSE were read as booleans, which a fit takes as 1 and 0.")
            truths = pd.array([TRUTHS.get(c.lower()) for c in self.cells], "boolean")[self.codes]
            return truths if truths.isna().any() else truths.to_numpy(bool)
        half = self._count(self.filled) / 2
        if self._count(self.numbers) < half:
            if self.numbers or self._count(filter(AMOUNT.fullmatch, self.filled)) > half:
                self.notes.append(f"Column {self.name!r} is text: under half is plain numbers.")
            return self._labels()[self.codes]
        if any(map(CODE.fullmatch, self.numbers)) and not re.search("[.,]", "".join(self.numbers)):
            self.notes.append(f"Column {self.name!r} was kept as text: it has codes, such as 007.")
            return self._labels()[self.codes]
        self._refuse(
            self.filled - self.numbers,
            "is not a number, in a column of numbers. Correct the cell or empty it. If it marks a "
            f"gap, list it in missing=[...]; if the column is labels, pass text=[{self.name!r}].",
        )
        self._check_unit()
        return self._values(self._decimal_mark(marks, told))[self.codes]

    def _count(self, shapes: Iterable[str]) -> int:
        return sum(self.counts[shape] for shape in shapes)

    def _among(self, shapes: Collection[str]) -> np.ndarray:
        return np.array([shape in shapes for shape in self.counts])[self.kinds]

    def _refuse(self, bad: Collection[str], why: str) -> None:
        if bad:
            i = int(self._among(bad)[self.codes].argmax())
            cell = self.cells[self.codes[i]][:60]
            raise ValueError(f"Row {self.index[i]}, column {self.name!r}: {cell!r} {why}")

    def _decimal_mark(self, marks: set[str], told: bool) -> str:
        own = decimal_marks(self.numbers)
        marks = marks if told else own or marks
        if len(marks) != 1 and not own:
            self._refuse(
                {shape for shape in self.numbers if "," in shape or "." in shape},
                'could be thousands or a decimal. Name the decimal mark with decimal="." or '
                'decimal=",", or save the file without thousands separators.',
            )
        fitting = {m: set(filter(NUMBER[m].fullmatch, self.numbers)) for m in sorted(marks or ".")}
        mark = max(fitting, key=lambda m: self._count(fitting[m]))
        why = f"does not fit the decimal mark {mark!r}. Write all the numbers in the same way."
        self._refuse(self.numbers - fitting[mark], why)
        return mark

    def _check_unit(self) -> None:
        units = {s: re.sub(f"[^%{CURRENCIES}]", "", s) for s in self.numbers if "1" in s}
        if "%" in units.values() or len(set(units.values()) - {""}) > 1:
            unit = units[max(units, key=self.counts.__getitem__)]
            why = "is not in the same unit as the rest of the column. Write all the numbers alike."
            self._refuse({shape for shape in units if units[shape] != unit}, why)
            self.notes.append("Percentages were read as fractions: 50% is 0.5.")

    def _values(self, mark: str) -> np.ndarray:
        cells = np.where(self._among(self.numbers), self.cells, "nan").tolist()
        dropped = dict.fromkeys(f"{GROUPERS}{CURRENCIES}).,")
        table = str.maketrans(dropped | {mark: ".", "(": "-", "−": "-", "\0": "\n"})
        text = "\0".join(cells).translate(table).replace("%", "e-2").replace("--", "")
        return pd.read_csv(io.StringIO(text), names=[0], dtype=float)[0].to_numpy()

    def _labels(self) -> np.ndarray:
        gaps = {shape for shape in self.counts if shape.lower() in GAPS}
        two_letters = 2 * sum(len(shape) == 2 for shape in self.filled) > len(self.filled)
        gaps -= {"NA", "Na"} if two_letters else set()  # North America, Namibia or sodium
        if spelled := ", ".join(map(repr, sorted(gaps - {""}))):
            self.notes.append(f"In the text column {self.name!r}, {spelled} was read as a gap.")
        return np.where(self._among(gaps), np.nan, self.cells)


def holds_dates(column: pd.Series) -> bool:
    """Whether a column of numbers is dates: 20240131, or a spreadsheet's count of days."""
    if column.min() > 10_000 and DATE_NAME.search(str(column.name)):
        return True
    if not 19000101 <= column.min() <= column.max() <= 20991231:
        return False
    values = column.dropna()
    return bool(((values % 100).isin(range(1, 32)) & (values // 100 % 100).between(1, 12)).all())
