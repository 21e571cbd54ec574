"""Read CSV, TSV and space-separated text."""

import csv
import io
import re
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from helpers.language import _
from helpers.tables.cells import MISSING, parse
from helpers.tables.layout import SAMPLE_CELLS, Header, Layout, Row, find_layout
from helpers.tables.source import check_shape, no_data, not_a_table
from helpers.tables.table import Table

ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
ALIGNED = "  "  # columns lined up with spaces, where a single space belongs to the cell
# Before 3.1, pandas rounds long numbers unless it is told not to.
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}


def read_text(content: bytes, header: Header, decimal: str | None, sep: str | None, encoding: str | None) -> Table:
    text = _decode(content, encoding)
    check_shape(text.count("\n"), 1)
    if declared := re.match(r'"?sep=(.)"?\1*\n', text, re.IGNORECASE):  # a hint that Excel understands
        text, sep = text[declared.end() - 1 :], sep or declared[1]
    if sep is not None and (not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(_("sep must be the single character between cells, not {value!r}.").format(value=sep))
    try:
        sep = sep or _find_separator(_top(text))
        return _read(*_simplify(text, sep), header, decimal, spaced=sep in (" ", ALIGNED))
    except (csv.Error, pd.errors.ParserError):
        raise ValueError(_('A cell opens a quotation mark (") that is never closed. Remove or close it.')) from None


def _decode(content: bytes, encoding: str | None) -> str:
    # "año" is valid GBK as well. Real Chinese has high bytes side by side.
    likely = [name for name in ENCODINGS if name != "gb18030" or re.search(rb"[\x80-\xff]{2}", content)]
    match = from_bytes(content, cp_isolation=[encoding] if encoding else likely, threshold=10).best()
    if match is None or "\0" in (text := str(match)) or text.startswith(("%PDF", "{", "<?xml", "<!DOCTYPE", "<html")):
        raise not_a_table()
    if not text or text.isspace():
        raise ValueError(_("The file is empty."))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def _top(text: str) -> str:
    end = text.find("\n", 5 * SAMPLE_CELLS)
    return text if end < 0 else text[: min(end, 50 * SAMPLE_CELLS)]


def _simplify(text: str, sep: str) -> tuple[str, str]:
    """The same table with a separator that both csv and pandas understand: one ASCII character."""
    if sep in (" ", ALIGNED):
        text = "\n".join(line.strip() for line in text.split("\n"))
    if sep == " ":
        return text.replace("\t", " "), " "
    if sep == ALIGNED:
        return re.sub(r"[ \t]{2,}", "\t", text), "\t"
    return (text, sep) if sep.isascii() else (text.replace(sep, "\t"), "\t")


def _rows(text: str, sep: str) -> Any:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")  # a quarter of StringIO's memory
    return csv.reader(lines, delimiter=sep, skipinitialspace=True)


def _find_separator(top: str) -> str:
    """The separator that gives rows of equal length with numbers in them."""
    top = "\n".join([line for line in top.split("\n") if line.strip() and not line.startswith("# ")][:200])
    scores = {}
    for sep in ("\t", ";", "|", ",", "，", "；", " ", ALIGNED):
        rows = list(_rows(*_simplify(top, sep))) or [[""]]
        width, agreeing = Counter(len(row) for row in rows[::-1]).most_common(1)[0]
        check_shape(1, width if sep != " " else 1)
        numbers = [sum(parse(cell) is not None for cell in row) for row in rows]
        enough = 2 * sum(count > 1 for count in numbers) > sum(count > 0 for count in numbers)
        if enough and sep in "\t;|":  # unlike commas and spaces, these are never part of a number
            return sep
        scores[sep] = (enough, width > 1 and any(numbers), agreeing, sum(numbers) / max(width, 1))
    return max(scores, key=lambda sep: scores[sep])


def _read(text: str, sep: str, header: Header, decimal: str | None, spaced: bool) -> Table:
    top = list(_rows(_top(text), sep))
    check_shape(text.count("\n"), max(map(len, top)))
    layout = _match_names(find_layout(top, header), top, sep, spaced)
    if sep == "," and header == "auto":
        _refuse_one_column(layout, top)
    has_commas = any("," in cell and parse(cell) for row in top for cell in row)
    if not layout.marks and not has_commas and (sep == "," or spaced):  # here nobody writes a thousand as 1.000
        layout = replace(layout, marks={"."})

    rows = _rows(text, sep)
    list(islice(rows, layout.start))  # skip the titles and the header, however many lines they take
    body = text.split("\n", rows.line_num)[-1]
    # pandas pads a short row without a word, so the cells are counted first.
    widths = np.array([len(row) if "".join(row).strip() else 0 for row in rows], int)
    if not widths.any():
        raise no_data()
    if body.count("\n", 0, -1) >= len(widths):
        note = _("Some quoted cells run over several lines. If rows are lacking, look for a stray quotation mark.")
        layout.notes.append(note)
    # While the decimal mark is in doubt, pandas gets one that no cell has, and so leaves such numbers as text.
    mark = decimal or (min(layout.marks) if len(layout.marks) == 1 else "\x01")
    columns = _columns(body, sep, mark, len(widths), max(widths.max(), len(layout.names)))
    return Table(columns, layout, top[layout.start :], decimal, widths)


def _columns(body: str, sep: str, mark: str, height: int, width: int) -> list[np.ndarray]:
    """Plain numbers are converted here, fast. Any other cell stays text."""
    check_shape(height, width)
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            io.BytesIO((sep.join("x" * width) + "\n" + body).encode()),  # a header as wide as the widest row
            sep=sep,
            usecols=range(width),
            index_col=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            decimal=mark,
            na_values=MISSING,
            keep_default_na=False,
            **_EXACT,
        )
    return [frame[column].to_numpy() for column in frame]


def _refuse_one_column(layout: Layout, top: list[Row]) -> None:
    """Under a single name, 1,5 may well be one number."""
    under_one_name = not layout.names and layout.start > 0 and len(top[layout.start - 1]) == 1
    if under_one_name and all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in top[layout.start :] if row):
        raise ValueError(_("This looks like one column with decimal commas. If it is two columns, pass header=False."))


def _match_names(layout: Layout, top: list[Row], sep: str, spaced: bool) -> Layout:
    """Make sure that each name stands above its own column."""
    names, data = layout.names, [row for row in top[layout.start :] if row]
    if names[:1] == ["#"] and len(names) == layout.width + 1:
        return replace(layout, names=names[1:])
    numbered = all(row[0] == str(at) and row[-1] for at, row in enumerate(data, 1))
    if names and len(names) == layout.width - 1 and numbered and sep != ",":
        return replace(layout, names=["", *names])  # R numbers its rows in a column without a name
    if names and len(names) > max(map(len, data), default=0) and names[-1]:
        if spaced:
            message = _(
                "The header has {names} names, but the rows have {cells} cells. "
                "Put names that contain spaces in quotes, or pass header=False."
            )
            raise ValueError(message.format(names=len(names), cells=layout.width))
        message = _("The header has {names} names, but the rows have {cells} cells. Check that they line up.")
        layout.notes.append(message.format(names=len(names), cells=layout.width))
    return layout
