"""A file on disk -> its lines. A sheet of a workbook becomes tab-separated lines."""

import re
import warnings
import zipfile
import zlib
from pathlib import Path

import charset_normalizer
import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

MAX_BYTES = 300_000_000
MAX_CELLS = 30_000_000
# Left to choose among every encoding, the detector garbles accents in short files.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030", "cp932", "cp1251"]
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The file holds {size:,} {unit}, and the limit is {limit:,}. "
            "Save only the rows and columns that you need in a new CSV file."
        )


def read_lines(
    path: Path, sheet: str | int | None, encoding: str | None, notes: list[str]
) -> tuple[list[str], str | None]:
    """The lines, and their separator if the file itself gives it."""
    if not path.exists():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Check the spelling, or give the full path: "
            f"a short one starts from {Path.cwd()}. A file on the web must be downloaded first."
        )
    if not path.is_file():
        raise ValueError(f"{str(path)!r} is not a file. If it is a folder, name a file in it.")
    check_size(path.stat().st_size, MAX_BYTES, "bytes")
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"Cannot open {path.name!r}: {error.strerror}. Close it elsewhere, or read a copy."
        ) from None
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        with warnings.catch_warnings():
            # Older versions of calamine lack the option that this warning asks for.
            warnings.filterwarnings("ignore", ".*load_merged_cells")
            return _sheet_lines(path, sheet), "\t"
    text = _decode(raw, encoding, notes).removeprefix("\ufeff").replace("\0", "")
    if re.match(r"\s*(<[!?a-z][^\n,;\t]*>\s*[<\n]|\[?\s*\{\s*\"|%PDF)", text[:500], re.I):
        raise ValueError("This is HTML, XML, JSON or PDF, not a table. Export it as CSV or .xlsx.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if hint := re.match(r'"?sep=(.)"?[,;\s]*$', lines[0], re.I):
        return ["", *lines[1:]], hint[1]
    return lines, None


def _decode(raw: bytes, encoding: str | None, notes: list[str]) -> str:
    way_out = 'Save it as "CSV UTF-8" or .xlsx, or name its encoding, as in encoding="utf-8".'
    if encoding is None:
        # Tables are mostly punctuation, which the default threshold takes for garbled text.
        guesses = charset_normalizer.from_bytes(_excerpt(raw), cp_isolation=ENCODINGS, threshold=1)
        best = guesses.best()
        if best is None:
            raise ValueError(f"The file is not a workbook, nor text in a known encoding. {way_out}")
        encoding = best.encoding
        if not encoding.startswith("utf") and not raw.isascii():
            notes.append(f"The file was read as {encoding}. Do its letters look wrong? {way_out}")
    try:
        return raw.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file is not {encoding} text ({error}). {way_out}") from None


def _excerpt(raw: bytes, size: int = 200_000) -> bytes:
    """Whole lines from the first byte beyond ASCII: the detector is slow on a large file."""
    if len(raw) <= size:
        return raw
    first = 0 if raw.isascii() else int((np.frombuffer(raw, np.uint8) > 127).argmax())
    end = raw.find(b"\n", first + size)
    return raw[raw.rfind(b"\n", 0, first) + 1 : end + end % 2 if end > 0 else None]


def _sheet_lines(path: Path, sheet: str | int | None) -> list[str]:
    try:
        if zipfile.is_zipfile(path):
            _check_unpacked_size(path)
        # From a stream, because from a path the format would follow the extension.
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        rows = book.get_sheet_by_name(_choose(book, sheet)).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(
            f"The file is damaged, has a password, or is not a workbook ({error}). "
            "Open it in your spreadsheet program and save it again, as CSV or .xlsx."
        ) from None
    return ["\t".join(map(_spell, row)) for row in rows]


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes unpacked")
        # A sheet is loaded as a full rectangle, so one far-off cell can exhaust the memory.
        for name in archive.namelist():
            if "worksheets/" in name:
                height, letters = 0, set()
                for cell in FILLED_CELL.finditer(archive.read(name)):
                    letters.add(cell[1])
                    height = int(cell[2])
                last = max(letters, key=lambda column: (len(column), column), default=b"")
                width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
                check_size(height * width, MAX_CELLS, f"cells (A1 to {last.decode()}{height})")


def _choose(book: CalamineWorkbook, sheet: str | int | None) -> str:
    names = book.sheet_names
    if str(sheet) in names:
        return str(sheet)
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet is None and len(names) > 1:
        names = [name for name in names if book.get_sheet_by_name(name).height] or names[:1]
    if sheet is None and len(names) == 1:
        return names[0]
    cause = f"{len(names)} sheets" if sheet is None else f"no sheet {sheet!r}"
    raise ValueError(
        f"The workbook has {cause}. Choose one with sheet=: {', '.join(map(repr, names))}."
    )


def _spell(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from being taken for a thousand.
        return text + "0" if text[-4:-3] == "." else text
    text = str(value).replace("\0", "").replace('"', '""')
    return f'"{text}"' if text else ""
