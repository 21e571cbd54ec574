"""Save a figure's picture or its animation, through matplotlib's own writers."""

from __future__ import annotations

import re
from html import escape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.animation import HTMLWriter, PillowWriter

from helpers.language import _
from helpers.live.controls import value_at
from helpers.live.theme import themed

if TYPE_CHECKING:
    from helpers.live.figure import LiveFigure

FORMATS = ("png", "svg", "gif", "html")
MOST_FRAMES = 40
ICONS = {"minus": "−", "fast-backward": "⇤", "step-backward": "←", "play fa-flip-horizontal": "◀", "pause": "❚❚"}
ICONS |= {"play": "▶", "step-forward": "→", "fast-forward": "⇥", "plus": "+"}


def unused_name(kind: str) -> Path:
    return next(path for n in count(1) if not (path := Path(f"figure-{n}.{kind}")).exists())


def save(figure: LiveFigure, path: Path, overwrite: bool) -> Path:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise ValueError(f"The name {path.name!r} must end in one of: {', '.join('.' + end for end in FORMATS)}.")
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}.")
    # Drawn elsewhere first, so that an interrupted export leaves no half-written file.
    with TemporaryDirectory() as folder, themed():
        draft = Path(folder, f"draft.{kind}")
        if kind in ("png", "svg"):
            figure.write_caption()
            figure.layers.figure.savefig(draft, dpi=200)
        else:
            _animate(figure, draft)
        with path.open("wb" if overwrite else "xb") as file:
            file.write(_offline(draft.read_text(), figure.about).encode() if kind == "html" else draft.read_bytes())
    return path


def _animate(figure: LiveFigure, path: Path) -> None:
    """Sweep the slider that Play moves, or else the first control, from end to end."""
    name = figure.play or next(iter(figure.controls))
    # A descent does most of its moving early, so its frames start close together.
    shares = np.linspace(0, 1, MOST_FRAMES) ** (2 if figure.play else 1)
    values = list(dict.fromkeys(value_at(figure.controls[name], share) for share in shares.tolist()))
    fps = max(1, len(values) // 5)
    writer = PillowWriter(fps) if path.suffix == ".gif" else HTMLWriter(fps, embed_frames=True)
    before = figure.settings
    try:
        with writer.saving(figure.layers.figure, path, dpi=100):
            for done, value in enumerate(values, 1):
                figure.view.say(_("Saving frame {done} of {total}…").format(done=done, total=len(values)))
                figure.set(**{name: value}).write_caption()
                writer.grab_frame()
    finally:
        figure.view.say("")
        figure.set(**before)


def _offline(player: str, title: str) -> str:
    """matplotlib's player fetches its button icons from the web. Use plain characters instead."""
    player = re.sub(r"<link[^>]*>", "", player)
    player = re.sub(r'<i class="fa fa-([^"]+)"></i>', lambda icon: ICONS[icon[1]], player)
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(title)}</title>\n{player}'
