"""Build notebooks/ from the lessons beside this file, and run each one so that its outputs are saved with it.

python -m lessons.build            all of them
python -m lessons.build 03 zh/04   those whose path starts like this
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.saving import keep_stills

LESSONS = Path(__file__).parent
NOTEBOOKS = LESSONS.parent / "notebooks"
SOURCES = sorted(LESSONS.glob("*.md"))
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(source: Path) -> list[NotebookNode]:
    return jupytext.read(source, fmt={"extension": ".md", "split_at_heading": True}).cells


def is_exercise(cell: NotebookNode) -> bool:
    return "exercise" in cell.metadata.get("tags", [])


def split_exercise(code: str) -> tuple[str, str]:
    """The stub and the solution of a cell that holds a function with a docstring, and then its check."""
    lines = code.splitlines()
    function = next(node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef))
    stub = [*lines[: function.body[0].end_lineno], "    return ...", *lines[function.end_lineno :]]
    return "\n".join(stub), "\n".join(lines[: function.end_lineno])


def learner_cells(source: Path) -> Iterator[NotebookNode]:
    """The lesson's cells, with each exercise as a stub, and its solution folded after the hints that follow it."""
    solution = None
    for cell in read(source):
        if is_exercise(cell):
            stub, solution = split_exercise(cell.source)
            yield new_code_cell(stub)
        elif cell.cell_type == "code":
            yield new_code_cell(cell.source)
        else:
            yield new_markdown_cell(cell.source)
            if solution:
                fold = f"<details><summary>Solution</summary>\n\n```python\n{solution}\n```\n\n</details>"
                yield new_markdown_cell(fold)
                solution = None


def notebook_of(source: Path) -> NotebookNode:
    cells = list(learner_cells(source))
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # not random, so that an unchanged lesson builds to the same bytes
    return new_notebook(cells=cells, metadata=METADATA)


def run(notebook: NotebookNode) -> None:
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    keep_stills(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)


def main(prefixes: list[str]) -> None:
    for source in SOURCES:
        name = f"{source.stem}.ipynb"
        if name.startswith(tuple(prefixes) or ""):
            notebook = notebook_of(source)
            run(notebook)
            nbformat.write(notebook, NOTEBOOKS / name)
            print("built", name)


if __name__ == "__main__":
    main(sys.argv[1:])
