"""Reads and writes the CSV files in which a table brings its own content."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from rules.engine.decoding import decode_text
from rules.engine.errors import Refusal
from rules.engine.names import nearest, quote
from rules.engine.typed.lists import split_at_every_mark
from rules.engine.typed.normalise import normalise

MOST_BYTES = 1_000_000
MOST_ROWS = 2000
_HEADER_WITHIN = 20
_RUN_OF_MARKS = re.compile(r"([\W\uff9e\uff9f]{32})")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_DELIMITERS = ",;\t|"
_OWN_COLUMNS = ("note", "comment", "remark")
# Where a spreadsheet may start a cell: some split at semicolons, whatever the file's own separator.
_CELL_START = r"""(^|;[\s"]*)"""
_FORMULA_NEXT = "(?=[-=+@'＝＋－＠])"
# Spreadsheets may write 3 as 3.0, 3,00 or 3E+00. Three decimals could mean thousands, so they are refused.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2}|([.,][0-9]{1,15})?[eE][+-]?[0-9]{1,2})?")
_NOISE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


@dataclass(frozen=True)
class Row:
    """One line below the header. Each reader refuses with the row, the column and the way out."""

    number: int
    cells: Mapping[str, str]
    judge: bool = True  # Off for a pack that was accepted once, so that no newer limit refuses it.

    def check(self, holds: object, column: str, problem: str) -> None:
        """For every limit, and every rule that the content could be built without."""
        if self.judge and not holds:
            raise self.wrong(column, problem)

    def wrong(self, column: str, problem: str) -> Refusal:
        """A refusal to raise, which names the cell."""
        return Refusal(f"Row {self.number}, column {column}: {problem} Nothing was loaded.")

    def filled(self, column: str) -> bool:
        """Whether the cell holds anything."""
        return bool(self.cells.get(column))

    def text(self, column: str, *, required: bool = False, longest: int = 200) -> str:
        """The cell as it is."""
        value = self.cells.get(column, "")
        self.check(value or not required, column, "it is empty, and needs a value.")
        self.check(
            len(value) <= longest, column, f"it holds {len(value)} characters, and the most is {longest}."
        )
        return value

    def whole(self, column: str, low: int, high: int, default: int | None = None) -> int:
        """The cell as a whole number. With no `default` it is required."""
        value = self.text(column, required=default is None)
        if not value and default is not None:
            return default
        typed = normalise(unicodedata.normalize("NFKC", value))
        number = Decimal(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else None
        if number is None or number != int(number) or (self.judge and not low <= number <= high):
            raise self.wrong(column, f"{quote(value)} is not a whole number from {low} to {high}.")
        return int(number)

    def word(self, column: str, valid: Iterable[str], default: str | None = None) -> str:
        """The cell as one of `valid`. With no `default` it is required."""
        value = self.text(column, required=default is None)
        return default if not value and default is not None else self.known(column, value, valid)

    def parts(self, column: str) -> list[str]:
        """The cell as a list."""
        return split_at_every_mark(self.text(column, longest=1000))

    def words(self, column: str, valid: Sequence[str]) -> list[str]:
        """The cell as a list, each of which is one of `valid`."""
        parts = self.parts(column)
        spellings = _by_spelling(valid) if parts else {}
        meant = {part: self._among(column, part, spellings) for part in dict.fromkeys(parts)}
        return [meant[part] for part in parts]

    def known(self, column: str, value: str, valid: Iterable[str]) -> str:
        """Letter case and spacing are forgiven. A typo is not guessed at, as nobody would see the guess."""
        return self._among(column, value, _by_spelling(valid))

    def _among(self, column: str, value: str, spellings: Mapping[str, str]) -> str:
        if (spelt := spelling(value)) in spellings:
            return spellings[spelt]
        guess = nearest(value, list(spellings.values()))
        raise self.wrong(
            column, f"{quote(value)} is not known." + (f" The nearest is “{guess}”." if guess else "")
        )


def _by_spelling(words: Iterable[str]) -> dict[str, str]:
    return {spelling(word): word for word in words}


def read_rows(
    data: bytes,
    columns: Sequence[str],
    required: Sequence[str],
    *,
    judge: bool = True,
    other_titles: Mapping[str, str] | None = None,
) -> list[Row]:
    """Reads CSV. `other_titles` gives the column that each stands for, in a file that lacks that column."""
    if judge and len(data) > MOST_BYTES:
        raise Refusal(f"A pack holds at most 1 MB, and this file has {len(data):,} bytes.")
    lines, header_at = _find_header(file_text(data), [*columns, *(other_titles or ())], required)
    titles = _retitled(lines[header_at], other_titles or {})
    header = _read_header(titles, Row(header_at + 1, {}, judge), columns, required)
    used = [(at, name) for at, name in enumerate(header) if name]
    rows = []
    for number, line in enumerate(lines[header_at + 1 :], header_at + 2):
        if not "".join(line).strip() or _is_aside(line, lines[header_at]):
            continue
        if _has_text(line[len(header) :]):
            raise Refusal(
                f"Row {number} has more cells than the header has columns. "
                "Put quotes round a cell that holds a comma. Nothing was loaded."
            )
        named = {name: _clean(line[at]) for at, name in used if at < len(line)}
        if any(named.values()):
            rows.append(Row(number, named, judge))
        if judge and len(rows) > MOST_ROWS:
            raise Refusal(f"A pack holds at most {MOST_ROWS:,} rows below its header, and this has more.")
    if not rows:
        raise Refusal("The pack has no rows below its header.")
    return rows


def _retitled(line: Sequence[str], other_titles: Mapping[str, str]) -> list[str]:
    titles, spelt = list(line), [spelling(cell) for cell in line] if other_titles else []
    for other, column in other_titles.items():
        if other in spelt and column not in spelt:
            titles[spelt.index(other)] = spelt[spelt.index(other)] = column
    return titles


def _is_aside(cells: Sequence[str], header: Sequence[str]) -> bool:
    """A comment, the code fence of a pasted table, or the header again."""
    if _clean(cells[0]).startswith(("# ", "```")) and (len(cells) < len(header) or not _has_text(cells[1:])):
        return True
    return len(cells) == len(header) and all(
        cell == title or spelling(_clean(cell)) == spelling(title)
        for cell, title in zip(cells, header, strict=True)
    )


def _has_text(cells: Iterable[str]) -> bool:
    return any(map(_clean, filter(None, cells)))


def write_rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A CSV file that `read_rows` reads back."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(columns)
    for row in rows:
        cells = (str(row.get(column, "")).strip() for column in columns)
        # A leading apostrophe keeps a spreadsheet from running the cell. Reading takes it off again.
        writer.writerow(re.sub(_CELL_START + _FORMULA_NEXT, r"\1'", cell) for cell in cells)
    return out.getvalue().encode("utf-8-sig")


def file_text(data: bytes) -> str:
    """The text of a file in any common encoding, or a refusal."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That is a spreadsheet's own format. Save it as CSV, and send that.")
    try:
        return _NOISE.sub("", decode_text(data, strict=True))
    except UnicodeDecodeError:
        raise Refusal("That file is not text. Save it as CSV (UTF-8), and send that.") from None


def _find_header(
    content: str, columns: Sequence[str], required: Sequence[str]
) -> tuple[list[tuple[str, ...]], int]:
    """Takes the delimiter and line under which most of the known columns appear."""
    wanted = set(map(spelling, columns))
    top = re.split(r"\r\n|\r|\n", content, maxsplit=_HEADER_WITHIN)[:_HEADER_WITHIN]

    def score(line: Iterable[str]) -> int:
        return len(wanted.intersection(spelling(cell) for cell in set(line)))

    delimiter = max(_DELIMITERS, key=lambda mark: max(score(line.split(mark)) for line in top))
    lines = _split(content, delimiter)
    scores = [score(line) for line in lines[:_HEADER_WITHIN]]
    if not any(scores):
        raise Refusal(
            f"No header row was found. It needs the columns {', '.join(required)}. "
            "/gm pack with no file gives one to start from."
        )
    return lines, scores.index(max(scores))


def _split(content: str, delimiter: str) -> list[tuple[str, ...]]:
    """The reader lets an unclosed quote swallow the rows below it, so that is looked for here."""
    lines: list[tuple[str, ...]] = []
    try:
        # Row by row, as one call for them all would keep every other thread waiting.
        for cells in csv.reader(
            io.StringIO(content + "\n\n", newline=""), delimiter=delimiter, skipinitialspace=True
        ):
            lines.append(tuple(cells))  # Which the garbage collector soon stops tracking.
    except csv.Error:
        raise _unclosed(len(lines) + 1) from None
    if lines[-1]:
        raise _unclosed(len(lines))
    separators = max(2, max(map(len, lines[:_HEADER_WITHIN])) - 1)
    for number, line in enumerate(lines if '"' in content else (), 1):
        if line and any(
            ("\n" in cell or "\r" in cell) and cell.count(delimiter) >= separators for cell in line
        ):
            raise _unclosed(number)
    return lines


def _unclosed(row: int) -> Refusal:
    return Refusal(f"Row {row} opens a quote that it never closes. Close or remove it. Nothing was loaded.")


def _read_header(line: Sequence[str], row: Row, columns: Sequence[str], required: Sequence[str]) -> list[str]:
    known = {spelling(column): column for column in columns}
    header = [cell and known.get(spelling(cell), "") for cell in line]
    missing = [column for column in columns if column not in header]
    for cell, name in zip(line, header, strict=True):
        if name and header.count(name) > 1:
            raise row.wrong(name, "it appears twice. Keep one.")
        # A column of the table's own is passed over, unless it could be a missing one under another name.
        if (
            row.judge
            and not name
            and missing
            and cell
            and spelling(cell)
            and not spelling(cell).startswith(_OWN_COLUMNS)
        ):
            guess = nearest(_clean(cell), missing)
            raise row.wrong(
                _clean(cell)[:60],
                f"it is not known. The nearest is “{guess}”. Head a column of your own “notes”.",
            )
    for column in required:
        if column not in header:
            raise row.wrong(column, "the header lacks it.")
    return header


def spelling(word: str) -> str:
    """What is left of a word without its letter case, spacing and punctuation."""
    folded = _normalized("NFKC", word).casefold()
    return folded if folded.isalnum() else _NOT_A_LETTER.sub("", folded)


def _normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """A piece at a time, as the work grows with the square of a run of accents."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _RUN_OF_MARKS.split(text))


def _clean(cell: str) -> str:
    cell = " ".join(_NOISE.sub("", _normalized("NFC", cell)).split())
    return re.sub(f"{_CELL_START}'{_FORMULA_NEXT}", r"\1", cell) if "'" in cell else cell
