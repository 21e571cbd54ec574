"""A live figure: controls in, a picture and a reading out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes

from helpers.language import _
from helpers.live import export
from helpers.live.cells import close_on_rerun
from helpers.live.controls import Control, Drag, Scene, describe, nearest
from helpers.live.layers import Layers
from helpers.live.reading import Reading
from helpers.live.view import View, show_live

GAP = " " * 5


class LiveFigure:
    """Whenever a control changes, `update` gets every control's value by name, moves the animated artists, and
    returns a Reading.

    `about` describes the picture to someone who cannot see it. `play` names the slider that Play steps through.
    `note` is a fixed remark to show after the numbers.
    """

    def __init__(
        self,
        panels: Sequence[Axes],
        update: Callable[..., Reading],
        controls: Mapping[str, Control],
        *,
        about: str,
        drags: Sequence[Drag] = (),
        play: str | None = None,
        scenes: Sequence[Scene] = (),
        note: str = "",
    ) -> None:
        self.update, self.controls, self.about, self.note = update, controls, about, note
        self.drags, self.play, self.scenes = drags, play, scenes
        self.opening = self.settings  # scenes start from here
        self.shown_with = self.settings  # Reset returns here, which differs if the cell calls `set`
        self.error: Exception | None = None
        self._setting_several = False
        self._grab: tuple[int, dict[str, Any]] = (-1, {})
        self.layers = Layers(panels[0].get_figure(root=True))  # type: ignore[arg-type]
        self.view = View(self)
        for control in controls.values():
            control.observe(self._on_change, "value")
        self.redraw()
        close_on_rerun(self.close)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **settings: Any) -> "LiveFigure":
        """Move several controls, and redraw once."""
        if unknown := settings.keys() - self.controls.keys():
            raise ValueError(f"There is no control {min(unknown)!r}. This figure has: {', '.join(self.controls)}.")
        self._setting_several = True
        try:
            with ExitStack() as held:  # the picture goes out first, and the sliders follow
                for name, value in settings.items():
                    held.enter_context(self.controls[name].hold_sync())
                    self.controls[name].value = value
                self.redraw()
        finally:
            self._setting_several = False
        return self

    def scene(self, name: str) -> "LiveFigure":
        """Go to one of the scenes."""
        scenes = {scene.name: scene for scene in self.scenes}
        if name not in scenes:
            raise ValueError(f"There is no scene {name!r}. This figure has: {', '.join(scenes) or 'none'}.")
        return self.set(**{**self.opening, **scenes[name].settings})

    def drag(self, which: int, press: int, start: Sequence[float], now: Sequence[float]) -> None:
        """Follow the pointer from `start` to `now`, which are shares of the panel's width and height."""
        drag = self.drags[which]
        if self._grab[0] != press:
            self._grab = (press, self.settings)
        under_pointer = (drag.axes.transAxes - drag.axes.transData).transform([min(max(v, 0), 1) for v in now])
        settings = {}
        for name, value, began, ended in zip((drag.x, drag.y), under_pointer, start, now, strict=True):
            if name:
                control = self.controls[name]
                if drag.relative:
                    value = self._grab[1][name] + (ended - began) * (control.max - control.min) / 2
                settings[name] = nearest(control, value)
        self.set(**settings)

    def _on_change(self, change: object) -> None:
        if not self._setting_several:
            self.redraw()

    def redraw(self) -> None:
        # Jupyter only logs an error in a callback, and the figure would just freeze. So show it.
        try:
            self.reading, self.error = self.update(**self.settings), None
            svg = self.layers.frame()
        except Exception as error:
            message = _("This setting could not be drawn. {kind}: {error}")
            self.reading, self.error = Reading(message.format(kind=type(error).__name__, error=error)), error
            svg = ""
        self.view.show(svg, self.reading)

    def write_caption(self) -> None:
        """Put the reading and the settings under the picture, for the stills and exports that have no widgets."""
        numbers = list(filter(None, [*self.reading.numbers, self.note]))
        rest: list[str] = []
        while len(numbers) > 1 and len(GAP.join(numbers)) > 125:  # what does not fit moves down a line
            rest.insert(0, numbers.pop())
        rest += map(describe, self.controls.values())
        self.layers.set_caption([self.reading.verdict, GAP.join(numbers), GAP.join(rest)])

    def still(self) -> bytes:
        self.write_caption()
        return self.layers.still()

    def save(self, path: str | Path, overwrite: bool = False) -> Path:
        """Write the picture as .png or .svg, or its animation as .gif or .html."""
        return export.save(self, Path(path).expanduser(), overwrite)

    def close(self) -> None:
        """Free the widgets and the picture. IPython's output history would otherwise hold them for ever."""
        if hasattr(self, "view"):
            self.view.close()
            vars(self).clear()

    def _ipython_display_(self) -> None:
        self.shown_with = self.settings
        show_live(self.view.widget, f"{self.about}\n{self.reading}", self)
