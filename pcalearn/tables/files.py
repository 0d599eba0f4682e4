"""A file on disk -> text. A sheet of a workbook becomes tab-separated lines."""

import io
import re
import warnings
import zipfile
import zlib
from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

MAX_BYTES = 300_000_000
MAX_CELLS = 30_000_000
# In order of preference. Few Western files are valid GB2312, the core of GBK; many are valid GBK.
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252", "gb18030"]
RESAVE = 'Save it as "CSV UTF-8" or .xlsx, or name its encoding, as in encoding="cp1250".'


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The file holds {size:,} {unit}, and the limit is {limit:,}. "
            "Save only the rows and columns that you need in a new CSV file."
        )


def read_bytes(path: Path) -> bytes:
    if not path.exists():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Check the spelling, or give the full path: "
            f"a short one starts from {Path.cwd()}. A file on the web must be downloaded first."
        )
    check_size(path.stat().st_size, MAX_BYTES, "bytes")
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"{error}. Name a file, not a folder, and close it elsewhere.") from None


def encoding_of(raw: bytes, notes: list[str]) -> str:
    if raw.isascii():
        return "utf_8"
    # The detector is slow on a large file, so it gets the lines around the first accent.
    first = int((np.frombuffer(raw, np.uint8) > 127).argmax())
    start, end = raw.rfind(b"\n", 0, max(0, first - 100)) + 1, raw.find(b"\n", first + 2000)
    excerpt = raw[start : end + end % 2 if end > 0 else None]
    # With no threshold, every encoding that the bytes are valid in is among the matches.
    matches = from_bytes(
        excerpt, threshold=np.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    if not mess:
        raise ValueError(f"The file is not a workbook, nor text in a known encoding. {RESAVE}")
    best = min(mess, key=lambda name: (name != "utf_8", mess[name], ENCODINGS.index(name)))
    best = best.replace("gb2312", "gb18030")
    if not best.startswith("utf"):
        notes.append(f"The file was read as {best}. Do its letters look wrong? {RESAVE}")
    return best


def plain_text(raw: bytes, encoding: str) -> tuple[bytes, str]:
    """Bytes to cut at newlines and separators, `raw` itself if it will do, and their encoding."""
    if encoding not in ("utf_8", "cp1252"):
        try:
            raw, encoding = raw.decode(encoding).encode(), "utf_8"
        except LookupError as error:
            raise UnicodeError(error) from None
    if re.match(rb"\s*(<[!?a-z][^\n,;\t]*>\s*[<\n]|\[?\s*\{\s*\"|%PDF)", raw[:500], re.I):
        raise ValueError("This is HTML, XML, JSON or PDF, not a table. Export it as CSV or .xlsx.")
    raw = raw.replace(b"\0", b"") if b"\0" in raw else raw
    return re.sub(rb"\r(?!\n)", b"\n", raw) if b"\r" in raw else raw, encoding


def sheet_text(raw: bytes, sheet: str | int | None) -> bytes:
    try:
        if raw.startswith(b"PK"):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(raw)))
        with warnings.catch_warnings():
            # Older versions of calamine lack the option that this warning asks for.
            warnings.filterwarnings("ignore", ".*load_merged_cells")
            book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
            rows = book.get_sheet_by_name(_choose(book, sheet)).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(
            f"The file is damaged, has a password, or is not a workbook ({error}). "
            "Open it in your spreadsheet program and save it again, as CSV or .xlsx."
        ) from None
    return "\n".join("\t".join(map(_spell, row)) for row in rows).encode()


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    check_size(sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes unpacked")
    # A sheet is loaded as a full rectangle, so one far-off cell can exhaust the memory.
    for name in archive.namelist():
        if last := re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)', archive.open(name).read(4000)):
            width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last[1])))
            corner = (last[1] + last[2]).decode()
            check_size(int(last[2]) * width, MAX_CELLS, f"cells (A1 to {corner})")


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
    raise ValueError(f"The workbook has {cause}. Choose one with sheet=: {repr(names)[1:-1]}.")


def _spell(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from being taken for a thousand.
        return text + "0" if text[-4:-3] == "." else text
    text = re.sub("[\0\r\n]+", " ", str(value)).replace('"', '""')
    return f'"{text}"' if text else ""
