"""Every live figure, found by itself, and what must hold of any of them at any setting."""

import inspect
from itertools import combinations
from weakref import WeakSet

from matplotlib.text import Text

from helpers import explorers
from helpers.live.layers import SHOWN
from helpers.live.theme import HEIGHT, themed

FIGURES = dict(inspect.getmembers(explorers, inspect.isfunction))
PLACED = WeakSet()


def assert_healthy(figure):
    if figure.error:
        raise AssertionError(f"at {figure.settings}") from figure.error
    frame = figure.view.picture.frame
    assert " d=" in frame["svg"], f"blank at {figure.settings}"
    assert frame["verdict"]
    assert not any(word in str(figure.reading) for word in ("nan", "{", "None")), figure.reading
    assert "nan" not in frame["svg"]


def shown_texts(figure):
    drawing = figure.layers.figure
    unused = set(figure.layers.captions)
    for axes in drawing.axes:
        for axis in (axes.xaxis, axes.yaxis):
            drawn = axis._update_ticks() if axes.axison else []
            unused |= {
                label for tick in axis.majorTicks + axis.minorTicks if tick not in drawn for label in tick.findobj(Text)
            }
    return [text for text in drawing.findobj(Text) if text.get_visible() and text.get_text() and text not in unused]


def assert_legible(figure):
    """No label is cut off, or lies on another."""
    page = figure.layers.figure.bbox
    with themed():
        renderer = figure.layers.canvas.get_renderer()
        if figure not in PLACED:
            PLACED.add(figure)
            figure.layers.figure.draw(renderer)  # places the fixed labels for this resolution
        boxes = [(text, text.get_window_extent(renderer).padded(-1)) for text in shown_texts(figure)]
    for text, box in boxes:
        whole = box.x0 >= 0 and box.x1 <= page.x1 and box.y0 >= page.y1 * (1 - SHOWN / HEIGHT) and box.y1 <= page.y1
        assert whole, f"{text.get_text()!r} is cut off at {figure.settings}"
    # The box around slanted text is mostly empty, so it says nothing about collisions.
    straight = [(text.get_text(), box) for text, box in boxes if text.get_rotation() % 90 == 0]
    for (first, first_box), (second, second_box) in combinations(straight, 2):
        assert not first_box.overlaps(second_box), f"{first!r} overlaps {second!r} at {figure.settings}"
