"""Keeps tests, examples and notebooks away from the user's own games and folders."""

import signal

import pytest

pytest_plugins = ["tests.notebooks"]
# The site's notebook needs Python in a browser, where tests/browser/test_site.py runs it.
collect_ignore = ["bjwidgets/site/blackjack.ipynb"]

# A shell starts a background job with interrupts ignored, and several tests press Stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory, monkeypatch, request):
    """Give each test a data folder of its own, and each example in the docs a working folder."""
    folder = tmp_path_factory.mktemp("games")
    monkeypatch.setenv("BJWIDGETS_DATA_DIR", str(folder))
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(folder)
    return folder
