"""Save a live figure as its still picture.

A widget dies with its kernel. A notebook that was saved with one reopens on "model not found", and is blank on GitHub.
This module is also a Jupyter Server extension, switched on by a file in jupyter-config/.
"""

from typing import Any

MARK = "descent-course"  # in the metadata of each output that is a live figure
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Take the widget out of each live figure's output, in place, leaving its picture and its text."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(MARK):
                output.get("data", {}).pop(WIDGET_VIEW, None)
                notebook.get("metadata", {}).pop("widgets", None)


def _before_save(model: dict[str, Any], **details: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
