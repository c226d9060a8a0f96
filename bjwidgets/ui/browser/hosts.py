"""Everything that depends on the insides of ipywidgets, or on which program runs the notebook.

If a new version of Jupyter breaks the table, look here and in static/hosts.js first.

Colab keeps ipywidgets 7 and IPython 7, while other hosts have ipywidgets 8 and a later IPython.
Everything else in this package uses only what both have.
"""

import sys
from collections.abc import Callable, Iterable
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


def make_with_classes(kind: type[w.Widget], classes: list[str], **traits: Any) -> w.Widget:
    """Make a widget that has its CSS classes from the start, which saves a message for each."""
    return kind(_dom_classes=classes, **traits)


def replace_classes(widget: w.DOMWidget, classes: tuple[str, ...]) -> None:
    """Replace all of a widget's CSS classes. ipywidgets itself can only add or remove one."""
    if classes != widget._dom_classes:  # noqa: SLF001
        widget.set_trait("_dom_classes", classes)


def intercept_changes(widget: w.Widget, hold_back: Callable[[w.Widget, set[str]], bool]) -> None:
    """Offer the names of a widget's changed traits to `hold_back` before they are sent.

    They are sent as usual unless it returns True.
    """
    send_as_usual = widget.send_state

    def send_state(key: str | Iterable[str] | None = None) -> None:
        if key is None:  # the browser has asked for the whole state
            send_as_usual()
            return
        names = {key} if isinstance(key, str) else set(key)
        if not hold_back(widget, names):
            send_as_usual(names)

    widget.send_state = send_state


def state_of(widget: w.Widget, names: set[str]) -> dict[str, Any]:
    """Return some of a widget's traits in the form in which the browser takes them."""
    state: dict[str, Any] = widget.get_state(names)
    return state


def resend_value(field: w.Text) -> None:
    """Send a field's value to the browser although it has not changed here."""
    field.send_state("value")
