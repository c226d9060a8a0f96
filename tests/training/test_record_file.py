"""The file that a learner's record is downloaded as."""

import json
from pathlib import Path

import pytest

from bjwidgets.training import record_file
from bjwidgets.training.record_file import RecordFileError

DATA = Path(__file__).parent.parent / "data"
TEXT = (DATA / "record-1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"\n {TEXT} \n".replace("\n", "\r\n").encode(),
        json.dumps(json.loads(TEXT), sort_keys=True, separators=(",", ":")).encode(),
    ],
    ids=["byte-order mark", "UTF-16", "Windows", "sorted"],
)
def test_an_editors_changes_do_not_matter(data):
    assert record_file.is_record(data)
    assert record_file.to_bytes(record_file.from_bytes(data)).decode() == TEXT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Hand,2,3", "not a record"),
        ("[" * 100_000, "not a record"),
        ((DATA / "save-1.json").read_text(encoding="utf-8"), "not a record"),
        (TEXT[:200], "cut short"),
        (TEXT + " " * record_file.MOST_BYTES, "at most 1 MB"),
        (TEXT.replace('"version": 1', '"version": 2'), "newer release"),
        (TEXT.replace("soft 18 9 H", "soft 18 9 X"), "'soft 18 9 X' is no cell"),
        (TEXT.replace('"owed": 2', '"owed": 3'), "'owed' in .* is not a number from 0 to 2"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(RecordFileError, match=cause):
        record_file.from_bytes(text.encode())


def places(value):
    """Yield every dict or list in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("nonsense", ["x", -1, float("nan"), float("inf"), [1]])
def test_nonsense_is_refused_wherever_it_is(nonsense):
    document = json.loads(TEXT)
    for holder, key in places(document):
        original = holder[key]
        holder[key] = nonsense
        with pytest.raises(RecordFileError):
            record_file.from_bytes(json.dumps(document).encode())
        holder[key] = original
