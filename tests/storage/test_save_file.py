"""Save files: a game comes back whole, and any other file is refused with its cause."""

import json
import random
import time
import unicodedata
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.core import events
from bjwidgets.session.sheet import CsvFile
from bjwidgets.storage import save_file
from bjwidgets.storage.save_file import SaveFileError, from_bytes, to_bytes
from tests.core.test_properties import check_cards
from tests.strategies import DATA, any_rules, dealt, play_random_rounds, seeded

SAMPLE = (DATA / "save-1.json").read_bytes().replace(b"\r\n", b"\n")


def changed(**parts):
    """Return the sample with some of its parts replaced."""
    return json.dumps(json.loads(SAMPLE) | parts).encode()


@seeded(40)
@given(any_rules(), st.integers(0, 10**6))
def test_any_game_comes_back_whole(rules, seed):
    table = bj.Table(rules, list("ABCDE")[: rules.seats], seed=seed)
    play_random_rounds(table, random.Random(seed), 12)
    loaded = from_bytes(to_bytes(table))
    assert loaded.view() == table.view()
    assert loaded.history == table.history
    assert loaded.seed is None
    check_cards(loaded)


def test_the_sample_of_version_1_opens():
    table = bj.load(DATA / "save-1.json")
    assert table.rules == bj.VEGAS
    assert table.players == ("Zoë",)
    assert len(table.history) == 3
    assert table.balance("Zoë") == Decimal("1062.50")
    assert to_bytes(table) == SAMPLE


def test_the_sample_of_version_2_opens():
    table = bj.load(DATA / "save-2.json")
    assert table.rules == bj.EUROPEAN.replace(
        original_bets_only=True, surrender=True, surrender_against_ace=False
    )
    assert [round_.seats[0].net for round_ in table.history] == [-10, -5]
    assert to_bytes(table) == (DATA / "save-2.json").read_bytes().replace(b"\r\n", b"\n")


def test_the_sample_of_version_3_with_charlie_opens():
    sample = DATA / "save-3-charlie.json"
    table = bj.load(sample)
    assert table.rules == bj.Rules(charlie=5, dealer_peeks=False)
    assert [round_.seats[0].net for round_ in table.history] == [10, -10]
    assert to_bytes(table) == sample.read_bytes().replace(b"\r\n", b"\n")


@pytest.mark.parametrize(
    ("rules", "version", "added"),
    [
        (bj.EUROPEAN, 1, set()),
        (bj.Rules(original_bets_only=True), 2, {"original_bets_only"}),
        (bj.Rules(surrender_against_ace=False), 2, {"surrender_against_ace"}),
        (bj.Rules(charlie=5), 3, {"charlie"}),
    ],
)
def test_a_file_is_of_the_oldest_version_that_can_hold_it(rules, version, added):
    file = json.loads(to_bytes(bj.Table(rules)))
    assert file["version"] == version
    assert file["rules"].keys() ^ json.loads(SAMPLE)["rules"].keys() == added


def test_a_refund_is_refused_without_its_rule():
    file = json.loads((DATA / "save-2.json").read_bytes())
    del file["rules"]["original_bets_only"]
    with pytest.raises(SaveFileError, match="wrong amount"):
        from_bytes(json.dumps(file).encode())


def test_the_samples_hold_every_kind_of_event():
    logs = [bj.load(path)._game.log.events for path in DATA.glob("save-*.json")]
    in_samples = {type(event) for log in logs for event in log}
    classes = [each for each in vars(events).values() if isinstance(each, type)]
    every_kind = {each for each in classes if each.__base__ is events.Event}
    assert in_samples == every_kind


def test_a_file_holds_nothing_unseen():
    tables = [bj.Table(players=["Ada"], seed=seed, stack="A♠ 9♠ K♠ 8♠") for seed in (1, 2)]
    for table in tables:
        table.bet("Ada", 5)
        table.deal()
    assert to_bytes(tables[0]) == to_bytes(tables[1])
    one_shoe = from_bytes(SAMPLE)._game.position.dealer.shoe
    another_shoe = from_bytes(SAMPLE)._game.position.dealer.shoe
    assert one_shoe._order != another_shoe._order


def test_saving_is_between_rounds_and_atomic(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_bytes(SAMPLE)
    with pytest.raises(bj.IllegalMove, match="between rounds"):
        bj.save(dealt("10 9 8 7"), path)

    def full(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        bj.save(bj.Table(), path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == SAMPLE


def test_an_editor_changes_nothing():
    text = json.dumps(json.loads(SAMPLE), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert to_bytes(from_bytes(text.encode("utf-8-sig"))) == SAMPLE
    respelt = SAMPLE.replace("ë".encode(), "e\u0308".encode()).replace(b'": 1,', b'": 1.0,')
    assert to_bytes(from_bytes(respelt)) == SAMPLE
    classic = to_bytes(bj.Table(bj.CLASSIC))
    assert from_bytes(classic.replace(b"0.0,", b"0,")).rules == bj.CLASSIC


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_notepads_utf_16_opens(encoding):
    assert to_bytes(from_bytes(f"\N{BYTE ORDER MARK}{SAMPLE.decode()}".encode(encoding))) == SAMPLE


def test_the_longest_name_and_fault_open_when_decomposed():
    letter = "\N{GREEK SMALL LETTER ALPHA WITH PSILI AND VARIA AND YPOGEGRAMMENI}"  # four parts

    def fail(_view):
        raise bj.IllegalMove(letter * 200)

    table = bj.Table(players=[bj.Bot(letter * 32, fail)], stack="10 10 2 7")
    with pytest.warns(RuntimeWarning):
        table.deal()
    data = to_bytes(table)
    assert to_bytes(from_bytes(unicodedata.normalize("NFD", data.decode()).encode())) == data


ACCENTS = "a" + "\u0301\u0316" * 40_000  # out of order, so that composing has to sort them


@pytest.mark.parametrize(
    "refused",
    [
        lambda: from_bytes(ACCENTS.encode()),
        lambda: from_bytes(SAMPLE.replace(b"Ada", ACCENTS.encode())),
        lambda: from_bytes(SAMPLE.replace('"Zoë"'.encode(), f'"{ACCENTS}"'.encode())),
        lambda: from_bytes(changed(log=[[f"join 1 100000 {ACCENTS[:800]}"] * 3000])),
        lambda: bj.Table(players=[ACCENTS]),
        lambda: bj.Table().balance(ACCENTS),
        lambda: bj.open_table(ACCENTS),
    ],
    ids=["file", "log", "players", "many lines", "new name", "known name", "game"],
)
def test_a_run_of_accents_is_refused_at_once(refused):
    start = time.process_time()
    with pytest.raises(ValueError, match=r"not JSON|at most 32|not those|Nobody called|1 to 200"):
        refused()
    assert time.process_time() - start < 1


#: By the words that the refusal must have.
BAD_FILES = {
    "is empty": b" \n",
    "cut short": SAMPLE[:-40],
    "not UTF-8": SAMPLE.decode().encode("cp1252"),
    "not JSON": b"round,seat\n",
    "JSON, but not a bjwidgets": b'{"cells": []}',
    f"version {save_file.VERSION + 1}, from a newer": changed(version=save_file.VERSION + 1),
    "no valid version": changed(version="1"),
    '"log" is missing': changed(log=None),
    "no rule called 'jokers'": changed(rules={"jokers": 2}),
    "decks must be one of": changed(rules={"decks": 0}),
    "not those that its rounds lead to": SAMPLE.replace(b"106250", b"903750"),
    "round 1 has 'settle 1 0 blackjack 9750', but wrong amount": SAMPLE.replace(
        b"jack 3750", b"jack 9750"
    ),
    "no more of the Ace of spades": SAMPLE.replace(b'"decks": 6', b'"decks": 1'),
    "changed since it was saved": SAMPLE.replace(b"dealer 8c", b"dealer 8d"),
    "progress is not": changed(progress={"x": "y"}),
    "deeper than 16": b"[" * 10**6,
    "deeper than 16 levels": changed(notes=json.loads("[" * 16 + "]" * 16)),
    "damaged .*digits": b'{"version": ' + b"1" * 5000 + b"}",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(SaveFileError, match=cause):
        from_bytes(BAD_FILES[cause])


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2 * save_file.MOST_BYTES)
    with pytest.raises(ValueError, match="at most 50 MB"):
        bj.load(tmp_path / "huge.json")


def check_refused_or_playable(data):
    """Check that a file is either refused, or a game that can be exported, played and saved."""
    try:
        table = from_bytes(data)
    except SaveFileError:
        return
    CsvFile(table.history).to_bytes()
    check_cards(table)
    if table.players:
        play_random_rounds(table, random.Random(0), 2)
    assert from_bytes(to_bytes(table)).view() == table.view()


@seeded(300)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.binary(max_size=4) | st.just(b"\\ud800"))
def test_mutated_bytes(start, length, new):
    check_refused_or_playable(SAMPLE[:start] + new + SAMPLE[start + length :])


ODD_VALUES = [None, True, -1, 0, 1.5, 10**40, float("nan"), "", "\ud800", "0.5", [], [[]], {}]


@pytest.mark.parametrize("value", ODD_VALUES, ids=ascii)
def test_mutated_values(value):
    document = json.loads(SAMPLE)
    for key in document:
        check_refused_or_playable(changed(**{key: value}))
    for key in document["rules"]:
        check_refused_or_playable(changed(rules=document["rules"] | {key: value}))


@seeded(600)
@given(st.randoms(use_true_random=True))
def test_mutated_events_under_a_correct_checksum(rng):
    document = json.loads(SAMPLE)
    pool = [line for lines in document["log"] for line in lines]
    lines = rng.choice(document["log"])
    place = rng.randrange(len(lines))

    # Make a new line, by changing one word of a real one.
    words = rng.choice(pool).split()
    new_word = rng.choice([*rng.choice(pool).split(), "-1", "7"])
    words[rng.randrange(len(words))] = new_word

    # Put nothing, a real line or the new one into the round, beside a line or in its place.
    put_in = rng.choice([[], [rng.choice(pool)], [" ".join(words)]])
    taken_out = rng.randint(0, 1)
    lines[place : place + taken_out] = put_in
    document["checksum"] = save_file._checksum(document["rules"], document["log"])
    check_refused_or_playable(json.dumps(document).encode())


def test_history_is_a_sequence_of_finished_rounds():
    table = bj.Table(bj.Rules(penetration=1), ["Ada"], seed=1)
    views = []
    for seed in range(70):
        play_random_rounds(table, random.Random(seed))
        views.append(table.view())
    history = table.history
    assert [each.view for each in history] == [history[n].view for n in range(70)] == views
    assert history[-1].number == 70
    assert history[30:66] == list(history)[30:66]
    assert history[::-9] == list(history)[::-9]
    with pytest.raises(IndexError):
        history[70]
    assert len(dealt("10 9 8 7").history) == 0
