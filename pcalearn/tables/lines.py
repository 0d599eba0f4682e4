"""The lines of a file, split only on demand, and which of them are rows of data."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

NEWLINE, QUOTE, SPACE = b'\n" '
PIECE = 2**18  # bytes; scanning in pieces that fit the cache takes a third of the time


def split(lines: Iterable[str], sep: str) -> tuple[list[str], int]:
    """The cells of the first row, and the number of lines that it takes."""
    if sep == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    return list(map(str.strip, next(reader))), reader.line_num


def extent(row: list[str]) -> int:
    return next((j for j in range(len(row), 0, -1) if row[j - 1]), 0)


def listed(rows: list[int]) -> str:
    more = f" and {len(rows) - 5} more" if len(rows) > 5 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:5]))}{more}"


def _places(text: np.ndarray, byte: int) -> np.ndarray:
    starts = range(0, len(text) + 1, PIECE)
    return np.concatenate([np.flatnonzero(text[i : i + PIECE] == byte) + i for i in starts])


class Lines:
    """Lines are numbered from 1. `path` is a UTF-8 file with the same bytes, if there is one."""

    def __init__(self, data: bytes, encoding: str, path: Path | None = None) -> None:
        self.data, self.encoding, self.path, self.sep = data, encoding, path, "\t"
        self.bytes = np.frombuffer(data, np.uint8)
        self.edges = np.r_[0, _places(self.bytes[:-1], NEWLINE) + 1, len(data)]
        self.count = len(self.edges) - 1
        self.sample_size = min(100, max(12, 200_000 * self.count // (len(data) + 1)))
        self.is_row = np.arange(self.count + 1) > 0
        self.edits: dict[int, str] = {}

    def __getitem__(self, n: int) -> str:
        line = self.data[self.edges[n - 1] : self.edges[n]]
        return line.decode(self.encoding).strip("\ufeff\x1a")

    def row(self, n: int) -> tuple[list[str], range]:
        """The cells of the row that starts on line n, and its lines."""
        try:
            cells, span = split(map(self.__getitem__, range(n, self.count + 2)), self.sep)
        except (IndexError, csv.Error):
            raise ValueError(
                f'Row {n} opens a quote (") that is never closed. Close it or remove it.'
            ) from None
        self.is_row[n + 1 : n + span] = False
        return cells, range(n, n + span)

    def top(self, size: int | None = 0) -> dict[int, list[str]]:
        """The first rows that hold anything: a sample, or `size` if that is more."""
        rows = ((n, self.row(n)[0]) for n in range(1, self.count + 1) if self.is_row[n])
        return dict(
            islice(((n, row) for n, row in rows if any(row)), max(size or 0, self.sample_size))
        )

    def drop(self, n: int) -> list[str]:
        cells, span = self.row(n)
        self.is_row[n] = False
        if self.data[self.edges[n - 1]] not in b"\r\n":  # pandas skips a bare newline itself
            self.edits |= dict.fromkeys(span, "")
        return cells

    def check(self, width: int, notes: list[str]) -> None:
        """Drop empty rows, refuse those with too many cells, and note short ones."""
        short, spanning = [], []
        for n in filter(self.is_row.__getitem__, self._doubtful(width)):
            cells, span = self.row(n)
            if len(span) > 1:
                spanning.append(n)
            if not any(cells):
                self.drop(n)
            elif extent(cells) > width or (len(cells) < width and self.sep == " "):
                raise ValueError(
                    f"Row {n} has {len(cells)} cells, but the table has {width} columns. Put "
                    "quotes around a cell that contains the separator, and write NA for a gap. "
                    "If the header was not found, give its row with header=."
                )
            elif len(cells) > width:
                self.edits[span[-1]] = self[span[-1]].rsplit(self.sep, len(cells) - width)[0] + "\n"
            elif len(cells) < width:
                short.append(n)
        if short:
            notes.append(f"Too few cells in {listed(short)}: the last columns were left as gaps.")
        if spanning:
            notes.append(f"Quoted text runs over several lines in {listed(spanning)}.")

    def _doubtful(self, width: int) -> Iterator[int]:
        """The lines that counting bytes cannot show to be one row of `width` cells."""
        step = 1 + 4 * PIECE * self.count // (len(self.data) + 1)
        for first in range(0, self.count, step):
            doubts = self._doubts(self.edges[first : first + step + 1], width)
            yield from (np.flatnonzero(doubts) + first + 1).tolist()

    def _doubts(self, edges: np.ndarray, width: int) -> np.ndarray:
        text, lengths = self.bytes[edges[0] : edges[-1]], np.diff(edges)
        starts = edges[:-1] - edges[0]
        cuts = text == ord(self.sep)
        if self.sep == " ":
            cuts = (cuts | (text == ord("\t"))) & (np.roll(text, -1) > SPACE)
        # The smallest type that holds a line's count is several times faster to add in.
        ones, small = cuts.view(np.uint8), np.min_scalar_type(2 * width)
        counts = np.add.reduceat(ones, starts, dtype=small).astype(float)
        wrapped = counts.sum() != np.count_nonzero(cuts)  # by a far longer line
        counts += text[starts] > SPACE if self.sep == " " else 1
        if self.data.find(QUOTE, edges[0], edges[-1]) >= 0:
            quotes = np.flatnonzero(text == QUOTE)
            each = np.diff(quotes.searchsorted(edges - edges[0]))
            paired = np.repeat(each % 2 == 0, each)
            line = np.repeat(np.arange(len(starts)), each)[paired][::2]
            quoted = np.add.reduceat(ones, quotes[paired], dtype=small)[::2]
            counts -= np.where(each % 2, np.inf, np.bincount(line, quoted, len(starts)))
        opens_empty = (text[starts] <= QUOTE) | (text[starts] == ord(self.sep))
        maybe_empty = opens_empty & (lengths <= 4 * width + 1)
        return (counts != width) | maybe_empty | wrapped

    def source(self, parallel: bool) -> tuple[Path | io.BytesIO, int]:
        """What to give pandas, and the lines to skip. Only a path is parsed in parallel."""
        skip = int(self.is_row.argmax()) - 1
        edited = sorted(n for n in self.edits if n > skip)
        untouched = not edited and not any(self[n + 1].count('"') % 2 for n in range(skip))
        if parallel and self.path and untouched:
            return self.path, skip
        pieces, done = [], 0
        for n in edited:
            pieces += [self.data[done : self.edges[n - 1]], self.edits[n].encode(self.encoding)]
            done = self.edges[n]
        stream = io.BytesIO(b"".join([*pieces, self.data[done:]]))
        stream.seek(self.edges[skip])
        return stream, 0
