"""Save a figure's picture or its animation, through matplotlib's own writers."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack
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
MOST_FRAMES, SECONDS = 32, 5
ICONS = {"minus": "−", "fast-backward": "⇤", "step-backward": "←", "play fa-flip-horizontal": "◀", "pause": "❚❚"}
ICONS |= {"play": "▶", "step-forward": "→", "fast-forward": "⇥", "plus": "+"}


def unused_name(kind: str) -> Path:
    return next(path for n in count(1) if not os.path.lexists(path := Path(f"figure-{n}.{kind}")))


def save(figure: LiveFigure, path: Path, overwrite: bool) -> Path:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        message = _("The name {name!r} must end in one of: {endings}.")
        raise ValueError(message.format(name=path.name, endings=", ".join(f".{ending}" for ending in FORMATS)))
    if path.exists() and not overwrite:
        raise FileExistsError(_("{path} exists. Choose another name, or pass overwrite=True.").format(path=path))
    if not path.parent.is_dir():
        raise FileNotFoundError(_("There is no folder {path}.").format(path=path.parent))
    # Drawn elsewhere first, so that an export which fails or is interrupted touches no file.
    with TemporaryDirectory() as folder, themed():
        draft = Path(folder, f"draft.{kind}")
        if kind in ("png", "svg"):
            _prepare(figure)
            figure.layers.figure.savefig(draft, dpi=200)
        else:
            _animate(figure, draft)
        content = _offline(draft.read_text(), figure.about).encode() if kind == "html" else draft.read_bytes()
    with path.open("wb" if overwrite else "xb") as file:
        file.write(content)
    return path


def _prepare(figure: LiveFigure) -> None:
    """Write the caption. After a failed update the artists still show an earlier setting, so refuse to save them."""
    if figure.error:
        raise RuntimeError(figure.reading.verdict) from figure.error
    figure.write_caption()


def _animate(figure: LiveFigure, path: Path) -> None:
    """Sweep the slider that Play moves, or else the first control, from end to end."""
    name = figure.play or next(iter(figure.controls))
    # A descent does most of its moving early, so its frames start close together.
    shares = np.linspace(0, 1, MOST_FRAMES) ** (2 if figure.play else 1)
    values = list(dict.fromkeys(value_at(figure.controls[name], share) for share in shares.tolist()))
    fps = max(1, len(values) // SECONDS)
    # With its default codec, h264, the HTML writer would resize the live figure to an even number of pixels.
    writer = PillowWriter(fps) if path.suffix == ".gif" else HTMLWriter(fps, codec="png", embed_frames=True)
    before = figure.settings
    try:
        with ExitStack() as recording:
            for done, value in enumerate(values, 1):
                _prepare(figure.set(**{name: value}))
                figure.view.say(_("Saving frame {done} of {total}…").format(done=done, total=len(values)))
                if done == 1:  # not before: a writer with no frames fails to finish, which would hide the real error
                    recording.enter_context(writer.saving(figure.layers.figure, path, dpi=100))
                writer.grab_frame()
            if path.suffix == ".gif":  # it has no pause button, so rest on the result for a second
                for _frame in range(fps):
                    writer.grab_frame()
    finally:
        figure.view.say("")
        figure.set(**before)


def _offline(player: str, about: str) -> str:
    """matplotlib's player fetches its button icons from the web. Use plain characters instead."""
    player = re.sub(r"<link[^>]*>", "", player)
    player = re.sub(r'<i class="fa fa-([^"]+)"></i>', lambda icon: ICONS[icon[1]], player)
    player = player.replace("<img ", f'<img alt="{escape(about)}" style="max-width: 100%" ')
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(about)}</title>\n{player}'
