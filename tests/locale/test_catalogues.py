"""Every catalogue says all that the code does, nothing else, and with the same places."""

import ast
import re
from argparse import ArgumentTypeError
from collections import Counter
from string import Formatter

import pytest

from bjwidgets.locale.catalogues import FOLDER, languages
from tools.catalogues import (
    FUNCTIONS,
    PACKAGE,
    language_code,
    new_catalogue,
    read,
    sentences_in_code,
)

UPDATE = "Run `python -m tools.catalogues`, and translate what is new or fuzzy."


@pytest.fixture(scope="module")
def in_code():
    return sentences_in_code()


def forms(text):
    """Return a sentence's plural forms, or the sentence alone."""
    if isinstance(text, str):
        return [text]
    return list(text)


def places(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def tags(text):
    return Counter(re.findall(r"</?\w+[^>]*>", text))


def by_key(catalogue):
    return {(each.context, *forms(each.id)): each for each in catalogue if each.id}


def faults(catalogue, in_code):
    """Return a line for each thing that is wrong with a catalogue."""
    wanted = by_key(in_code)
    present = by_key(catalogue)
    found = [f"missing: {key}" for key in wanted.keys() - present.keys()]
    found += [f"stale: {key}" for key in present.keys() - wanted.keys()]
    for key, message in present.items():
        english = forms(message.id)[-1]
        if message.fuzzy or not all(forms(message.string)):
            found.append(f"untranslated: {key}")
            continue
        for form in forms(message.string):
            # A form for one number, such as "one round", may leave that number out.
            optional = {"count"} if message.pluralizable and form != message.string[-1] else set()
            if places(form) | optional != places(english) | optional:
                found.append(f"other places: {key}")
            if tags(form) != tags(english):
                found.append(f"other markup: {key}")
    return found


def test_spanish_and_german_are_shipped():
    assert {"en", "es", "de"} <= set(languages())


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_matches_the_code(language, in_code):
    found = faults(read(FOLDER / f"{language}.po"), in_code)
    if found:
        pytest.fail("\n".join([*found, UPDATE]), pytrace=False)  # `assert` would show only one


@pytest.mark.parametrize(
    ("typed", "code"),
    [("fr", "fr"), (" FR ", "fr"), ("fr.po", "fr"), ("pt-br", "pt_BR"), ("zh-CN", "zh_CN")],
)
def test_a_new_languages_file_is_named_by_its_usual_code(typed, code):
    assert language_code(typed) == code


@pytest.mark.parametrize("typed", ["xx", "French", ""])
def test_no_catalogue_is_started_for_what_is_no_code(typed):
    with pytest.raises(ArgumentTypeError, match="not a language's code"):
        language_code(typed)


@pytest.mark.parametrize(
    ("english", "translation", "flags", "expected"),
    [
        ("{name} <b>wins</b>.", "{name} <b>gana</b>.", [], []),
        ("{name} <b>wins</b>.", "", [], ["untranslated"]),
        ("{name} <b>wins</b>.", "{name} <b>gana</b>.", ["fuzzy"], ["untranslated"]),
        ("{name} <b>wins</b>.", "{nombre} <b>gana</b>.", [], ["other places"]),
        ("{name} <b>wins</b>.", "{name} <b>gana.", [], ["other markup"]),
        ("{name} has won.", "{name} ha ganado.", [], ["missing", "stale"]),
    ],
)
def test_each_kind_of_fault_is_found(english, translation, flags, expected):
    in_code = new_catalogue("en")
    in_code.add("{name} <b>wins</b>.")
    catalogue = new_catalogue("es")
    catalogue.add(english, translation, flags=flags)
    assert [fault.partition(":")[0] for fault in faults(catalogue, in_code)] == expected


def calls_that_speak(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in FUNCTIONS:
            yield node


def call_faults(tree):
    """Yield the line of each call that Babel would miss, or whose places would not be filled."""
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            for call in calls_that_speak(node):
                yield call.lineno, "is inside an f-string"
    for call in calls_that_speak(tree):
        name = call.func.id
        texts = call.args[: len(FUNCTIONS[name])]
        if not all(isinstance(text, ast.Constant) for text in texts):
            yield call.lineno, "does not have its sentence written out"
            continue
        given = {keyword.arg for keyword in call.keywords}
        needed = places(texts[-1].value)
        if name == "say_count":
            needed.discard("count")
        is_spelt_out = None not in given  # `**places` hides the names
        if is_spelt_out and given != needed:
            yield call.lineno, "is given other places than its sentence has"


def test_every_sentence_can_be_extracted_and_filled_in():
    found = []
    for path in PACKAGE.rglob("*.py"):
        if path.parent != FOLDER:
            tree = ast.parse(path.read_text(encoding="utf-8"))
            found += [f"{path.name}:{line} {fault}" for line, fault in call_faults(tree)]
    assert found == []


@pytest.mark.parametrize(
    "source", ["f'<b>{say(\"Hit\")}</b>'", "say(label)", "say('{name} wins.', who=name)"]
)
def test_each_kind_of_bad_call_is_found(source):
    assert len(list(call_faults(ast.parse(source)))) == 1
