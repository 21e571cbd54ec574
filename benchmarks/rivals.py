"""What a live figure is measured against. The benchmark's notebooks import this."""

from unittest.mock import patch

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

from helpers import explorers
from helpers.live import LiveFigure
from helpers.live.theme import add_key, lay_out, themed


def big_table() -> tuple[np.ndarray, np.ndarray]:
    """100,000 prices against the year and nine features that follow it."""
    chance = np.random.default_rng(1)
    year = chance.uniform(1990, 2025, 100_000)
    x = np.column_stack([year, *(4 * year + chance.normal(0, 40, (9, len(year))))])
    return x, x @ chance.uniform(0, 500, 10) + chance.normal(0, 100_000, len(x))


def trivial() -> widgets.Widget:
    """The floor: a slider that moves one SVG circle."""
    slider, picture = widgets.IntSlider(50), widgets.HTML()

    def move(change: object = None) -> None:
        picture.value = f'<svg width="300" height="20"><circle cx="{3 * slider.value}" cy="10" r="8"/></svg>'

    slider.observe(move, "value")
    move()
    return widgets.VBox([slider, picture])


def under_interact(name: str) -> widgets.Widget:
    """The same figure the usual way: `interact` makes a new one for each move, and shows it as a PNG."""
    plt.switch_backend("inline")

    def parts() -> tuple:
        with patch.object(LiveFigure, "__init__", return_value=None) as made:
            getattr(explorers, name)()
        return made.call_args.args[:3]

    controls = parts()[2]
    opening = {key: control.value for key, control in controls.items()}

    def draw(move: int) -> None:
        # Without a kernel to tell, the figure's own controls cost almost nothing to make.
        with patch.object(widgets.Widget, "open"):
            panels, update, _controls = parts()
        print(move, update(**opening))
        figure = panels[0].figure
        with themed():
            lay_out(figure)
            add_key(figure)
            figure.set_dpi(100)  # half the live figure's resolution
            display(figure)

    return widgets.interactive(draw, move=widgets.IntSlider(50))
