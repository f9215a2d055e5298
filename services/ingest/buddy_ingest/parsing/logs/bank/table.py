"""Find a statement's header among its title lines, and split its rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from buddy_ingest.parsing.logs.bank.columns import Columns, columns_of

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 2000
# A quote that is never closed would otherwise swallow the rest of the file.
_MOST_LINES_A_ROW = 12
_DATE = re.compile(r"\d[-./]\d\d?[-./]\d")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """`start` is the number of lines down to the header's end."""

    lines: list[str]
    start: int
    delimiter: str
    columns: Columns

    def rows(self) -> Iterator[Row]:
        """Pass over empty rows, and the header where a page repeats it."""
        at, header = self.start, _lowered(self.columns.header)
        while at < len(self.lines):
            cells, length = _split(self.lines[at : at + _MOST_LINES_A_ROW], self.delimiter)
            if any(cells) and _lowered(cells) != header:
                yield Row(at + 1, cells)
            at += length


def find_table(text: str) -> Table | None:
    lines = [f"{line}\n" for line in text.splitlines()]
    tables = []
    filled = ((at, line) for at, line in enumerate(lines) if line.strip(f"{_DELIMITERS} \n"))
    for at, line in islice(filled, _MOST_TITLE_LINES):
        for delimiter in _DELIMITERS:
            if delimiter in line and len(line) <= _LONGEST_HEADER:
                cells, length = _split(lines[at : at + _MOST_LINES_A_ROW], delimiter)
                if columns := columns_of(cells):
                    tables.append(Table(lines, at + length, delimiter, columns))
    # A summary above the statement may have a date and an amount too, but little else.
    return max(tables, key=lambda table: len(table.columns.places), default=None)


def opens_as_statement(text: str) -> bool:
    """Be sure enough to overrule the file's name: a document may show such a table too."""
    table = find_table(text)
    if not table or table.start > 1 or table.delimiter == "|":
        return False
    return any(_DATE.search(table.columns.cell(row.cells, "date")) for row in table.rows())


def _lowered(cells: list[str]) -> str:
    return "\n".join(cells).lower().strip()


def _split(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """Give the first row's cells, and the number of lines that it takes."""
    for window, strict in [(lines, True), (lines[:1], False)]:
        reader = csv.reader(window, delimiter=delimiter, skipinitialspace=True, strict=strict)
        try:
            return [" ".join(cell.split()) for cell in next(reader)], reader.line_num
        except csv.Error:
            continue
    return lines[:1], 1
