"""Read the names from a class list, as a spreadsheet saves one or a person types one.

A name is kept as it is written, "Last, First" included. A row that is left out is reported.
"""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttt_viz.games.reading.decoding import as_text
from ttt_viz.wording import listed

# Headings, in lower case and without accents, spaces or punctuation.
_WHOSE = "(?:students?|pupils?|legal|preferred)?"
_FIRST = re.compile(
    f"{_WHOSE}(?:(?:first|given|fore|christian)(?:names?)?|fname|vorname|prenoms?|voornaam|nombres?|nome)"
)
_LAST = re.compile(
    f"{_WHOSE}(?:(?:last|family|sur)(?:names?)?|lname|nachname|familienname|nom(?:defamille)?|achternaam|apellidos?|cognome|sobrenome)"
)
_FULL = re.compile(
    f"{_WHOSE}(?:full|display|sortable)?(?:names?|naam)(?:ofstudent|lastfirst)?"
    "|(?:last|sur)(?:name)?(?:first|fore)(?:name)?"
    "|students?|pupils?|learners?|participants?|姓名|氏名|фио"
)
_TITLE = re.compile(
    r"(?i)[\d:#]|\b(?:class|course|list|roster|register|report|export(?:ed)?|section|students)\b"
)
_FOOTER = re.compile(
    r"(?i)(?:#|(?:totals?|count|sum|average|points possible|generated|exported|printed|source|notes?|end of)\b|\d+ (?:students|rows|records))"
)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        return f'line {self.line}, "{", ".join(filter(None, self.cells)):.60}"'

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class ClassList(NamedTuple):
    names: list[str]
    notes: list[str]  # what the teacher should check


def read_class_list(data: bytes, columns: Sequence[str] = ()) -> ClassList:
    """The names in a file. `columns` says where they are, by heading or by number from 1."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ValueError("The class list is a workbook. Save it from the spreadsheet as CSV.")
    text = as_text(data, "class list", longest=2_000_000)
    rows, between = _rows(text)
    start, chosen = _chosen(rows, columns) if columns else _headed(rows) or _unheaded(rows)
    header = rows[start - 1].cells if start else None
    names, left_out = [], [row for row in rows[:start] if not _heading_columns(row)]
    for row in rows[start:]:
        name = (between if not start else " ").join(filter(None, map(row.at, chosen)))
        if name and row.cells != header and not _FOOTER.match(next(filter(None, row.cells))):
            names.append(name)
        else:
            left_out.append(row)
    if not names:
        raise ValueError("The class list has no names. Put one on each line.")
    notes = [f"Not taken for a student: {row}." for row in left_out]
    notes += [
        f"{name} is listed {times} times, and gets a different sheet each time."
        for name, times in Counter(names).items()
        if times > 1
    ]
    return ClassList(names, notes)


def _rows(text: str) -> tuple[list[Row], str]:
    """The rows that are not empty, and what to put between two parts of a name."""
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, delimiters = text[declared.end() - 1 :], declared[1]
    else:
        delimiters = "\t;|,"
    if text.count('"') % 2:  # a quote that is never closed would swallow the names after it
        line = next(i for i, row in enumerate(text.split("\n"), 1) if row.count('"') % 2)
        raise ValueError(f"Line {line} of the class list opens a quote. Close it, or remove it.")
    tables = [_split(text, delimiter) for delimiter in delimiters]
    split = [sum(len(row.cells) > 1 for row in rows) for rows in tables]
    # A comma is common inside a name, so any other delimiter that splits most rows wins.
    best = next(i for i, n in enumerate(split) if 2 * n > max(split) or n == max(split))
    rows = tables[best]
    # People type "Lovelace, Ada" with a space. A spreadsheet writes two columns without one.
    is_typed = delimiters[best] == "," and not re.search(r",\S", text)
    return rows, ", " if is_typed else " "


def _split(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        line = 1
        for cells in reader:
            rows.append(Row(line, list(map(_tidied, cells))))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {reader.line_num} of the class list: {error}.") from None
    return [row for row in rows if re.search(r"\w", "".join(row.cells))]


def _tidied(cell: str) -> str:
    cell = re.sub(
        r"[\x00-\x1f\x7f\xad\u200b\u200e\u200f\ufeff]", lambda m: " " * m[0].isspace(), cell
    )
    return _BULLET.sub("", " ".join(unicodedata.normalize("NFC", cell).split()))


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def _heading_columns(row: Row) -> list[int]:
    """The columns that a row names as holding the names, with the first name first."""
    keys = [_key(re.sub(r"\(.*\)", "", cell)) for cell in row.cells]
    first, last, full = (
        [i for i, key in enumerate(keys) if pattern.fullmatch(key)]
        for pattern in (_FIRST, _LAST, _FULL)
    )
    full.sort(key=lambda i: "name" not in keys[i])  # "Student" may well be a number
    if first and last:
        return [first[0], last[0]]
    if full and (first or last) and keys[full[0]] in ("name", "naam"):  # the other half
        return [*first[:1], full[0], *last[:1]]
    return (full or first or last)[:1]


def _headed(rows: list[Row]) -> tuple[int, list[int]] | None:
    """Where the students start and which columns name them, if a heading says."""
    found = [(i, columns) for i, row in enumerate(rows[:20]) if (columns := _heading_columns(row))]
    if not found:
        return None
    # A title such as "Students" may stand above the real headings, which fill more cells.
    i, columns = max(found, key=lambda pair: sum(map(bool, rows[pair[0]].cells)))
    return i + 1, columns


def _unheaded(rows: list[Row]) -> tuple[int, list[int]]:
    """The same, from what the cells look like."""
    width = max((len(row.cells) for row in rows), default=0)
    columns = [i for i in range(width) if _holds_names([row.at(i) for row in rows])]
    columns = columns or [i for i in range(width) if any(row.at(i) for row in rows)]
    if len(columns) > 2:
        raise ValueError(
            f"Cannot tell which of columns {listed(i + 1 for i in columns)} of the class list hold "
            f'the names: {rows[0]}. Head them "First name" and "Last name", or give --column.'
        )
    titled = [_is_title(row, rows, columns) for row in rows]
    is_usual = 2 * sum(titled) > len(rows)  # as when the "names" are candidate numbers
    return 0 if is_usual or not rows else titled.index(False), columns


def _holds_names(cells: list[str]) -> bool:
    """Whether a column holds names, and not numbers, addresses, grades or one word throughout."""
    filled = [cell for cell in cells if cell]
    wordy = [c for c in filled if not re.search(r"[\d@]|^[A-Z][+-]?$", c) and re.search(r"\w", c)]
    repeats = len(filled) > 3 and len(set(filled[1:])) == 1
    return 2 * len(wordy) > len(filled) and 2 * len(filled) >= len(cells) and not repeats


def _is_title(row: Row, rows: list[Row], columns: list[int]) -> bool:
    """Whether a row at the top reads like a title, or like headings that we do not know."""
    others = [other for other in rows[-3:] if other is not row]
    has_data = [bool(re.search(r"[\d@]", "".join(each.cells))) for each in (row, *others)]
    is_heading = len(row.cells) > 1 and has_data == [False] + [True] * max(len(others), 1)
    named = " ".join(map(row.at, columns))
    return is_heading or not named.strip() or bool(_TITLE.search(named))


def _chosen(rows: list[Row], columns: Sequence[str]) -> tuple[int, list[int]]:
    if all(column.isdecimal() and int(column) > 0 for column in columns):
        chosen = [int(column) - 1 for column in columns]
        return (_headed(rows) or (0, chosen))[0], chosen
    for i, row in enumerate(rows):
        keys = list(map(_key, row.cells))
        if all(_key(column) in keys for column in columns):
            return i + 1, [keys.index(_key(column)) for column in columns]
    raise ValueError(
        f"No row of the class list has the heading {listed(map(repr, columns))}. "
        "Give --column a heading as it is written there, or a number from 1."
    )
