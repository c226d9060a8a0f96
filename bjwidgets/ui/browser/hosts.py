"""What differs between the programs that run notebooks.

Colab keeps ipywidgets 7 and IPython 7, while other hosts have ipywidgets 8 and a later IPython.
Everything else in this package uses only what both have.
"""

import sys
from typing import Any, NamedTuple

import ipywidgets as w


class CellRun(NamedTuple):
    """One run of a cell. Running the cell again gives the same `cell` and another `request`."""

    cell: str
    request: str


def current_run(shell: Any) -> CellRun | None:
    """Return the run that the kernel is working on, or None if the host does not name its cells.

    IPython 7 does not tell its listeners which cell is run, so this reads the host's own request.
    """
    if not hasattr(shell, "kernel"):
        return None
    request = shell.kernel.get_parent()
    metadata = request.get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    if not cell:
        return None
    return CellRun(cell, request["header"]["msg_id"])


def output_for(widget: w.DOMWidget) -> dict[str, Any]:
    """Return the output that shows a widget. Only ipywidgets 8 has a method for this."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"text/plain": repr(widget), "application/vnd.jupyter.widget-view+json": view}


def outputs_share_a_page() -> bool:
    """Say whether one output's style sheet reaches the next. Colab gives each its own frame."""
    return "google.colab" not in sys.modules
