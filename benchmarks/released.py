"""The released code, for a benchmark to measure beside today's in the same run."""

import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

#: The first release and the second.
COMMIT = "4a7cf1e"
SECOND_COMMIT = "758e110"
#: The folder that holds today's `bjwidgets` package.
TODAY = Path(__file__).resolve().parent.parent


@contextmanager
def released_code(commit: str = COMMIT) -> Iterator[Path]:
    """Yield a temporary folder that holds a release's `bjwidgets` package."""
    archive = subprocess.check_output(["git", "archive", commit, "bjwidgets"], cwd=TODAY)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def output_of(program: str, folder: Path) -> str:
    """Run a program in a fresh Python that imports `bjwidgets` from `folder`, such as `TODAY`."""
    # The release would spend time on a progress bar, which today's code leaves out of a log.
    env = {**os.environ, "PYTHONPATH": str(folder), "TQDM_DISABLE": "1"}
    return subprocess.check_output([sys.executable, "-c", program], cwd=folder, env=env, text=True)
