"""A figure in two layers. What stays put is drawn once, as a PNG. What moves is drawn on every change, as SVG.

An artist moves if it was made with `animated=True`. Axis limits never do.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from PIL import Image

from helpers.live.theme import CAPTION, HEIGHT, KEY, PANELS, WIDTH, add_key, lay_out, themed

SHARP_DPI = 200  # two device pixels for each CSS pixel, at full width
SHOWN = PANELS + KEY  # the live view leaves out the caption, whose words it shows as real text
NO_METADATA: Any = dict.fromkeys(("Creator", "Date", "Format", "Type"))
SVG_SETTINGS: dict[Any, str] = {"svg.fonttype": "none", "svg.hashsalt": "live"}  # words as text; ids that repeat


@contextmanager
def _svg_settings() -> Iterator[None]:
    """Like `rc_context`, without its copy of every other setting on every frame."""
    before = {name: mpl.rcParams[name] for name in SVG_SETTINGS}
    mpl.rcParams.update(SVG_SETTINGS)
    try:
        yield
    finally:
        mpl.rcParams.update(before)


@lru_cache(maxsize=500)
def _measure(text: str, font: FontProperties) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)


class Renderer(RendererSVG):
    """Remembers the sizes of words from one frame to the next. Each frame needs a renderer of its own."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: object) -> tuple[float, float, float]:
        return _measure(s, prop)


class Layers:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.canvas = FigureCanvasAgg(figure)
        artists = [artist for axes in figure.axes for artist in axes.get_children() if artist.get_animated()]
        self.moving = sorted(artists, key=lambda artist: artist.get_zorder())
        self._words: dict[Artist, str] = {}  # the SVG of each text, as it was last drawn
        for position, artist in enumerate(self.moving):
            artist.set(in_layout=False, gid=f"moving-{position}")
        with themed():
            lay_out(figure)
            add_key(figure)
            self.captions = [
                figure.text(0.012, (CAPTION - down) / HEIGHT, "", va="center", weight=weight)
                for down, weight in ((0.15, "bold"), (0.38, "normal"), (0.6, "normal"))
            ]
            self.backdrop = self._draw_backdrop()

    def frame(self) -> str:
        """The moving layer as it is now."""
        svg = io.StringIO()
        with _svg_settings():
            renderer = Renderer(WIDTH * 72, HEIGHT * 72, svg, metadata=NO_METADATA)
            for artist in self.moving:
                if artist in self._words and not artist.stale:
                    svg.write(self._words[artist])
                    continue
                start = svg.tell()
                artist.draw(renderer)
                if isinstance(artist, Text) and not artist.get_clip_on():  # slow to draw, and seldom changed
                    self._words[artist], artist.stale = svg.getvalue()[start:], False
            renderer.finalize()
        return svg.getvalue()[svg.getvalue().index("<svg") :]

    def set_caption(self, lines: Sequence[str]) -> None:
        """Write the lines under the picture, each in the largest type that fits."""
        for caption, line, size in zip(self.captions, lines, (11.5, 10.5, 9.5), strict=True):
            caption.set(text=line, fontsize=size)
            width = caption.get_window_extent(self.canvas.get_renderer()).width / self.figure.bbox.width
            caption.set_fontsize(size * min(1, 0.96 / max(width, 0.1)))

    def still(self) -> bytes:
        """Both layers and the caption, as a PNG small enough to keep in a notebook."""
        pixels, png = io.BytesIO(), io.BytesIO()
        with themed():
            self.figure.savefig(pixels, format="tiff", dpi=150)
        Image.open(pixels).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(png, "png")
        return png.getvalue()

    def zone(self, axes: Axes) -> list[float]:
        """A panel's left, top, width and height, as shares of the live view."""
        box = axes.get_position()
        return [box.x0, (1 - box.y1) * HEIGHT / SHOWN, box.width, box.height * HEIGHT / SHOWN]

    def _draw_backdrop(self) -> bytes:
        self.figure.set_dpi(SHARP_DPI)
        self.canvas.draw()  # leaves out the animated artists
        picture = Image.frombuffer("RGBA", self.canvas.get_width_height(), self.canvas.buffer_rgba())  # type: ignore[arg-type]
        self.figure.set_dpi(72)
        png = io.BytesIO()
        picture.crop((0, 0, picture.width, round(SHOWN * SHARP_DPI))).save(png, "png", compress_level=3)
        return png.getvalue()
