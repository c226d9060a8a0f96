"""The build's refusals, and the browser's wheel. Nothing here uses the network."""

import itertools
from pathlib import Path
from zipfile import ZipFile

import pytest

from bjwidgets.site import build, downloads
from bjwidgets.site.parts import SiteError
from bjwidgets.site.wheel import make_wheel


def filled(folder, *names):
    """Make a folder of some files, each of which holds the folder's name."""
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / name).write_text(folder.name)
    return folder


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_folder_that_it_did_not_make_is_refused(tmp_path):
    with pytest.raises(SiteError, match="did not make it"):
        build.build_site(filled(tmp_path / "mine", "index.html"))
    assert contents(tmp_path / "mine") == {"index.html": "mine"}


def test_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SiteError, match=r"Node\.js is missing"):
        build.build_site(tmp_path)


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    site = tmp_path / "site"
    build._install(filled(tmp_path / "one", "index.html", "stale"), site)
    filled(site, "CNAME")
    build._install(filled(tmp_path / "two", "index.html"), site)
    (site / build.MARKER).unlink()
    assert contents(site) == {"index.html": "two", "CNAME": "site"}


@pytest.mark.parametrize("step", range(6))
def test_an_interrupt_leaves_the_old_site(tmp_path, monkeypatch, step):
    site = tmp_path / "site"
    build._install(filled(tmp_path / "one", "a", "b"), site)
    before = contents(site)
    rename = Path.rename
    calls = itertools.count()

    def interrupted(source, target):
        rename(source, target)
        if next(calls) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build._install(filled(tmp_path / "two", "a", "c"), site)
    assert contents(site) == before


def test_a_wrong_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    with pytest.raises(SiteError, match="part 1 has the wrong checksum"):
        downloads._fetch([downloads.Pin("part", "1", "0" * 64)], lambda _, to: filled(to, "part"))
    assert contents(tmp_path) == {}


def test_the_wheel_is_the_same_each_time(tmp_path):
    one = make_wheel(filled(tmp_path / "one"))
    two = make_wheel(filled(tmp_path / "two"))
    assert one.read_bytes() == two.read_bytes()
    with ZipFile(one) as wheel:
        assert "bjwidgets/ui/browser/static/felt.css" in wheel.namelist()
        assert "bjwidgets/locale/de.po" in wheel.namelist()  # for the notebook
        assert {entry.date_time[0] for entry in wheel.infolist()} == {1980}
