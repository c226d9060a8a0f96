"""Runs the notebooks again and stores their outputs: `python -m docs.run_notebooks`."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.harness import REPO
from tests.notebooks import without_progress

_WIDGET = "application/vnd.jupyter.widget-view+json"


def run(path: Path) -> None:
    """Run one notebook, and store what a reader without a kernel can be shown."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.execute(cwd=path.parent)
    notebook.metadata.language_info = {"name": "python"}  # and not this computer's version of it
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = without_progress(cell.outputs)
            for output in cell.outputs:
                # A widget ends with its kernel, so the table's picture is shown in its place.
                output.get("data", {}).pop(_WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for each in sorted((REPO / "notebooks").glob("*.ipynb")):
        run(each)
