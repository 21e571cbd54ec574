"""Find the table among the first rows of a file: titles, then perhaps a header, then data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from helpers.language import _
from helpers.tables.cells import CURRENCY, is_missing, parse, proven_marks

Header = bool | int | None | Literal["auto"]
Row = list[str]

SAMPLE_CELLS = 20_000  # about how much of a file is looked at to find its layout

_YEAR = re.compile(r"(18|19|20)\d\d")
_UNIT = re.compile(rf"|-|\(.*\)|\[.*\]|\S{{0,4}}([%°²³/㎡元]|{CURRENCY})\S{{0,5}}|[kcm]?[mgsl][23]?|sq ?ft|lbs?|years")


@dataclass(frozen=True)
class Layout:
    names: Row  # empty if there is no header
    start: int  # the index of the first row of data
    width: int  # how many cells the usual row of data has
    marks: set[str]  # the decimal marks that the data prove
    notes: list[str]


def find_layout(rows: list[Row], header: Header) -> Layout:
    rows = [[cell.strip() for cell in row] for row in rows]
    comments = comment_rows([row[0] if row else "" for row in rows])
    plain = [[] if index in comments else row for index, row in enumerate(rows)]
    units = _numeric_columns(plain)
    complete = [index for index, row in enumerate(plain) if _numbers(row, units) == len(units)]
    first = complete[0] if complete else len(rows)
    width = Counter(len(plain[index]) for index in complete).most_common(1)[0][0] if complete else 0
    at = _find_header(rows, plain, units, first, width) if header == "auto" else _given_header(rows, header)

    notes = []
    if at is None:
        start = next((index for index, row in enumerate(plain[:first]) if _numbers(row, units)), first)
        notes.append(_("No header was found, so the columns are named by position."))
    else:
        start = at + 1
        if start < first and _is_units(rows[start]):
            start += 1
            notes.append(_("Row {row} holds units, not data.").format(row=start))
    if any(map(any, rows[: start if at is None else at])):
        notes.append(_("The table starts at row {row}.").format(row=(start if at is None else at) + 1))
    marks = proven_marks(row[column] for row in plain[start:] for column in units if column < len(row))
    return Layout([] if at is None else rows[at], start, width, marks, notes)


def comment_rows(first_cells: list[str]) -> set[int]:
    """The rows that start with #, unless that is just how the first column looks: #1, #2, #ff0000."""
    marked = {index for index, cell in enumerate(first_cells) if cell.startswith("#") and not is_missing(cell)}
    labels = {index for index in marked if first_cells[index][1:].isalnum()}
    return marked - labels if len(labels) > sum(map(bool, first_cells)) - len(marked) else marked


def _numeric_columns(rows: list[Row]) -> dict[int, str]:
    """The columns that hold a number in the usual row, each with its usual unit."""
    parsed = [{column: number.unit for column, cell in enumerate(row) if (number := parse(cell))} for row in rows]
    patterns = Counter(tuple(row) for row in reversed(parsed) if row)
    if not patterns:
        raise ValueError(_("No rows of numbers were found in the first part of the file."))
    usual = max(patterns, key=lambda pattern: patterns[pattern] * len(pattern))
    return {
        column: Counter(row[column] for row in parsed[::-1] if column in row).most_common(1)[0][0] for column in usual
    }


def _numbers(row: Row, units: dict[int, str]) -> int:
    """How many of the numeric columns hold a number in this row. "2nd floor" above bare numbers is not one."""
    cells = [(parse(row[column]), unit) for column, unit in units.items() if column < len(row)]
    return sum(number is not None and (number.unit == unit or bool(unit)) for number, unit in cells)


def _words(row: Row, units: dict[int, str]) -> int:
    return sum(not is_missing(row[column]) for column in units if column < len(row)) - _numbers(row, units)


def _find_header(rows: list[Row], plain: list[Row], units: dict[int, str], first: int, width: int) -> int | None:
    """The header is the row above the data that has the most words where the data have numbers."""
    above = [index for index in range(first) if _words(plain[index], units) and any(plain[index][1:])]
    if len(above) > 1 and above[-2] == above[-1] - 1 and _is_units(plain[above[-1]]):
        above.pop()
    best = max(above, key=lambda index: (_words(plain[index], units), index), default=None)

    if (best is None or _words(plain[best], units) < len(units)) and _are_labels(plain[first:], units):
        if all(map(parse, plain[first])):
            raise _header_or_data(rows, first)
        return first
    if best is not None and (width == 2 or sum(map(bool, plain[best])) > 1):
        without_years = ["" if _YEAR.fullmatch(cell) else cell for cell in plain[best]]
        if _numbers(without_years, units) >= _words(plain[best], units):  # perhaps data with a typo
            raise _header_or_data(rows, best)
        return best
    last = max((index for index in range(first) if any(rows[index])), default=None)
    if last is None or _numbers(rows[last], units):
        return None
    is_comment = not plain[last]  # numpy.savetxt writes its header as one
    return last if is_comment and width in (len(rows[last]), len(rows[last]) - (rows[last][0] == "#")) else None


def _are_labels(rows: list[Row], units: dict[int, str]) -> bool:
    """Whether the first row's numbers look like names: 2019, 2020, 2021, or the 0, 1, 2 that pandas writes."""
    labels = [rows[0][column] for column in units] if rows else []
    below = [row[column] for row in rows[1:] for column in units if column < len(row)]
    if len(labels) < 2 or not below:
        return False
    if all(map(_YEAR.fullmatch, labels)):
        close = all(0 < abs(int(a) - int(b)) <= 10 for a, b in pairwise(labels))
        return close and 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below) < len(below)
    counting = labels == [str(column) for column in range(len(labels))]
    return counting and (len(labels) > 3 or not all(len(cell) == 1 for cell in below[: len(labels)]))


def _is_units(row: Row) -> bool:
    return any(not is_missing(cell) for cell in row) and all(_UNIT.fullmatch(cell) and not parse(cell) for cell in row)


def _given_header(rows: list[Row], header: Header) -> int | None:
    if header is None or header is False:
        return None
    if header is True:
        return next(index for index, row in enumerate(rows) if any(row))
    if not isinstance(header, int) or not 1 <= header <= len(rows):
        raise ValueError(_("header must be the number of a row near the top, counted from 1, or False."))
    return header - 1


def _header_or_data(rows: list[Row], index: int) -> ValueError:
    return ValueError(
        _("Row {row} ({cells}) could be names or data. Pass header={row} for names, or header=False for data.").format(
            row=index + 1, cells=", ".join(rows[index][:6])
        )
    )
