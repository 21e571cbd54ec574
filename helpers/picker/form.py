"""The picker's widgets. The choice outlives the cell, so Run All keeps it."""

import ast
from dataclasses import replace
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from helpers.datasets import Data
from helpers.language import _
from helpers.live.cells import close_on_rerun
from helpers.live.view import box, button, close_all, show_live
from helpers.picker.choice import UPLOAD_MB, Choice, handle, positions
from helpers.tables import Table

PREVIEW_ROWS = 5
MENUS: dict[str, list] = {
    "decimal": [".", ","],
    "header": [False, *range(1, 21)],
    "sep": [",", ";", "\t", " ", "|"],
    "keep_totals": [True],
}
TYPED = {"sheet": "Sheet2", "encoding": "big5", "units": "{'m': 1, 'cm': 0.01}"}  # each with an example


class NoData(ValueError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of a traceback, and Run All still stops


_choices: dict[str, Choice] = {}  # the latest for each way of calling pick_data


def pick_data(path: str | PathLike[str] = "", x: Any = None, y: str | int | None = None, **options: Any) -> "Picker":
    """A picker that opens as it was left, or else on these arguments, which are those of `read_xy`."""
    if not isinstance(path, str | PathLike):
        raise TypeError("pick_data takes the path of a file. For a DataFrame, use helpers.tables.read_xy.")
    if unknown := options.keys() - {*MENUS, *TYPED}:
        raise TypeError(f"There is no option {min(unknown)!r}. The options are: {', '.join([*MENUS, *TYPED])}.")
    given = Choice(str(path), None if x is None else [x] if isinstance(x, str | int) else list(x), y, options)
    key = repr(given)
    _choices.setdefault(key, given)
    return Picker(key)


class Upload(anywidget.AnyWidget):
    """Unlike ipywidgets' FileUpload, it reports a file that is too large to send."""

    _esm = Path(__file__).with_name("upload.js").read_text("utf-8")
    _css = Path(__file__).with_name("style.css").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(UPLOAD_MB * 10**6).tag(sync=True)


class Picker:
    """`data` is what the picker shows now. While it shows a problem, there is no data."""

    table: Table | None
    _data: Data | None

    def __init__(self, key: str) -> None:
        self._key, self._showing = key, False
        self.upload = Upload(label=_("Upload a file (up to {limit} MB)").format(limit=UPLOAD_MB))
        self.path = widgets.Text(description=_("or type its path"), placeholder="flats.csv", continuous_update=False)
        self.x = widgets.SelectMultiple(description=_("features x"), rows=6)
        self.y = widgets.Select(description=_("output y"), rows=6)
        self.options = {name: widgets.Dropdown(description=f"{name}=") for name in MENUS} | {
            name: widgets.Text(description=f"{name}=", placeholder=example, continuous_update=False)
            for name, example in TYPED.items()
        }
        self.drawer = widgets.Accordion(
            [box("descent-row", *self.options.values())], titles=[_("Reading options, if a message asks for one")]
        )
        self.preview, self.message, self.reminder = widgets.HTML(), widgets.HTML(), widgets.HTML()
        back = button(_("Use the Ames houses"), lambda: self._open(Choice()))
        hint = widgets.HTML(escape(_("For several features, hold Ctrl or ⌘ as you click.")))
        top, columns = box("descent-row", self.upload, self.path, back), box("descent-row", self.x, self.y, hint)
        self.widget = box("descent-picker", top, self.preview, columns, self.drawer, self.message, self.reminder)
        self.upload.on_msg(self._on_upload)
        for control in (self.path, self.x, self.y, *self.options.values()):
            control.observe(self._on_change, "value")
        self._open(_choices[key])
        close_on_rerun(self.close)

    @property
    def data(self) -> Data:
        if self._data is None:
            raise NoData(_("The picker has no data. {problem}").format(problem=self.problem))
        self.reminder.value = ""
        return self._data

    def close(self) -> None:
        close_all(self.widget)
        self.table, self._data, self.problem = None, None, _("Run its cell again.")

    def _on_upload(self, widget: Upload, file: dict[str, str], buffers: list[memoryview]) -> None:
        self._open(Choice(file["name"], uploaded=True, content=bytes(buffers[0]) if buffers else None))

    def _on_change(self, change: Any) -> None:
        if self._showing:
            return
        if change.owner is self.path:
            self._open(Choice(change.new.strip().strip('"')))  # Windows copies a path with quotes around it
        elif self.table and change.owner in (self.x, self.y):
            self.choice.x = [handle(self.table, at) for at in self.x.value]
            self.choice.y = self.choice.y if self.y.value is None else handle(self.table, self.y.value)
            self._open(self.choice, self.table)
        else:
            name = next(name for name, control in self.options.items() if control is change.owner)
            self.choice.options[name] = literal(change.new) if name == "units" else change.new
            self.choice.options = {name: v for name, v in self.choice.options.items() if v != ""}
            self._open(self.choice, old_names=self.table.names if self.table else None)

    def _open(self, choice: Choice, table: Table | None = None, old_names: tuple[str, ...] | None = None) -> None:
        self.choice = _choices[self._key] = choice
        self.table, self._data, self.problem = table, None, _("Reading was interrupted. Run its cell again.")
        self.message.value = escape(_("Reading…"))
        try:
            self.table = table or choice.read()
            if old_names not in (None, self.table.names):  # another sheet or header, so other columns
                choice.x = choice.y = None
            data = choice.pick(self.table)
            self._data, self.problem = replace(data, notes=(self._origin(), *data.notes)), ""
        except Exception as error:  # Jupyter only logs an error in a callback, so it would go unseen
            self.problem = str(error) or type(error).__name__
        self._showing = True
        try:
            self._show_controls()
        finally:
            self._showing = False
        self._show_outcome()

    def _origin(self) -> str:
        if not self.choice.path:
            return _("No file is chosen, so these are the Ames houses.")
        return _("File: {name}").format(name=Path(self.choice.path).name)

    def _show_controls(self) -> None:
        choice, table = self.choice, self.table
        self.path.value = "" if choice.uploaded else choice.path
        self.x.options = self.y.options = [(name, at) for at, name in enumerate(table.names if table else ())]
        self.x.value = positions(table, choice.x or []) if table else ()
        self.y.value = next(iter(positions(table, [choice.y])), None) if table else None
        for name, control in self.options.items():
            value = choice.options.get(name, "")
            if name in MENUS:
                values = dict.fromkeys(["", *MENUS[name], value])
                control.options = [(_("automatic") if one == "" else repr(one), one) for one in values]
            control.value = value if name in MENUS else str(value)
        if choice.options or any(f"{name}=" in self.problem for name in self.options):
            self.drawer.selected_index = 0

    def _show_outcome(self) -> None:
        rows = [tags("th", self.table.names), *(tags("td", row) for row in self._top())] if self.table else []
        self.preview.value = f'<div class="descent-preview"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'
        if self._data is None:
            self.message.value = f'<div role="alert">{tags("p", [self._origin(), self.problem])}</div>'
            reminder = _("There is no data until this is settled. Any results below are from an earlier choice.")
        else:
            self.message.value = f'<div role="status">{tags("p", repr(self._data).splitlines())}</div>'
            reminder = _("The cells below do not have this choice yet. Choose Run → Run All Cells.")
        if self._data and self.choice.path:
            keep = _("To keep this choice after a restart, use this call in the cell above:")
            if self.choice.uploaded:
                keep = _("To keep this choice after a restart, put the file beside this notebook and use this call:")
            self.message.value += f"<p>{escape(keep)} {tags('code', [self.choice.as_code()])}</p>"
        self.reminder.value = tags("b", [reminder])

    def _top(self) -> tuple[tuple[str, ...], ...]:
        return self.table.preview[:PREVIEW_ROWS] if self.table else ()

    def _ipython_display_(self) -> None:
        # A kernel shows the widget. A saved notebook shows plain text, in which no name can turn into markup or maths.
        rows = [self.table.names, *self._top()] if self.table else []
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        heading = _("Run this cell to choose a file. It last opened on this:")
        show_live(self.widget, "\n".join([heading, "", *lines, "", self.problem or self._origin()]))


def literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return text  # the reader then says what it wanted


def tags(tag: str, texts: Any) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
