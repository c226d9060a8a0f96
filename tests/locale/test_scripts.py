"""The scripts' sentences reach the browser, in each table's own language."""

import json
import re

import pytest

import bjwidgets as bj
from benchmarks.labels import LABELS
from bjwidgets.locale.catalogues import InstalledShelf, language_names
from bjwidgets.locale.scripts import in_every_language, sentences_in
from tests.ui.screen import Screen
from tools.catalogues import PACKAGE, new_catalogue, sentences_in_code, write


@pytest.fixture(scope="module")
def in_code():
    return sentences_in_code()


def test_the_page_is_given_exactly_the_sentences_that_babel_finds_in_the_scripts(in_code):
    by_babel = set()
    for message in in_code:
        if any(file.endswith(".js") for file, _line in message.locations):
            by_babel.add((message.context or "", message.id))
    scripts = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.js"))
    given = [sentence.rpartition("\x04") for sentence in sentences_in(scripts)]
    assert {(context, english) for context, _, english in given} == by_babel
    assert len(given) == len(re.findall(r"\.say(In)?\(", scripts))  # each one is written out


def test_no_style_sheet_has_words_of_its_own():
    for path in PACKAGE.rglob("*.css"):
        assert not re.findall(r'content: *"[^"]*[A-Za-z]{2}', path.read_text("utf-8")), path.name


def test_two_tables_give_their_scripts_their_own_languages():
    tables = [bj.play(lang=language) for language in ("de", "es", "en")]
    speeches = [Screen(table).find("bj-bridge")[0].speech for table in tables]
    for table in tables:
        table.close()
    assert [speech["language"] for speech in speeches] == ["de", "es", "en"]
    copied = [speech["sentences"].get("Copied.") for speech in speeches]
    assert copied == ["Kopiert.", "Copiado.", None]


def test_a_waiting_screen_gets_only_its_own_sentences():
    by_language = json.loads(in_every_language('voice.say("Copied.")'))
    assert by_language["en"] == {}
    assert by_language["de"] == {"Copied.": "Kopiert."}


def test_a_new_language_is_listed_under_its_own_name(tmp_path, monkeypatch):
    assert language_names()["de"] == "Deutsch"
    write(tmp_path / "fr.po", new_catalogue("fr"))
    monkeypatch.setattr("bjwidgets.locale.catalogues.FOLDER", tmp_path)
    assert InstalledShelf().names() == {"fr": "Français"}


def test_the_benchmarks_look_for_labels_that_the_table_has(in_code):
    assert [each for each in LABELS if not in_code.get(each.english, each.context or None)] == []
