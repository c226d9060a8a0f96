"""The learner's record, as a session keeps it."""

import json
import random
from datetime import timedelta
from pathlib import Path

import pytest

import bjwidgets as bj
from bjwidgets.core.errors import Refusal
from bjwidgets.odds import chart_action
from bjwidgets.session.record_note import MOST_UNJUDGED
from bjwidgets.session.session import Session
from bjwidgets.storage.journal import Journal, JournalError, journal_path
from bjwidgets.training import drill
from tests.session.visits import arrive

DATA = Path(__file__).parent.parent / "data"
SAMPLE = (DATA / "record-1.json").read_bytes()
RULES = bj.CASINO
NO_SURRENDER = RULES.replace(surrender=False)


def answer(session, cell, *, is_right=True, rules=RULES):
    view = session.learning.deal(cell, rules)
    right = chart_action(view)
    action = right if is_right else min(view.legal_actions - {right})
    session.learning.answer(view, action, is_right=is_right)


def hear(session, values, up, action):
    session.learning.hear(drill.deal_cards(values, up, RULES, random.Random(0)), bj.Action(action))


def seen(session, rules=RULES):
    states = session.learning.standing(rules).states
    return {cell: state for cell, state in states.items() if state != "unseen"}


def test_it_outlasts_a_game_and_a_reload_and_is_one_browsers():
    ada = arrive("ada")
    answer(ada, "soft 18 9")
    ada.new_game(RULES)
    assert seen(arrive("ada")) == {"soft 18 9": "known"}
    assert arrive("bob").learning.is_empty


def test_a_notebook_keeps_it_in_memory():
    session = Session(bj.Table())
    hear(session, [10, 6], 7, "stand")
    session.new_game(RULES)
    assert seen(session) == {"hard 16 7": "shaky"}


def test_two_tabs_lose_nothing_and_count_nothing_twice(wait):
    first, second = arrive("ada"), arrive("ada")
    revision = second.learning.revision
    answer(first, "soft 18 9")
    assert second.learning.revision != revision
    hear(second, [10, 6], 7, "hit")
    answer(first, "hard 9 2")
    wait(2)
    second.poll()
    for tab in first, second:
        assert seen(tab).keys() == {"soft 18 9", "hard 16 7", "hard 9 2"}
        assert [day.asked for day in tab.learning.days()] == [3]


def test_a_click_writes_nothing_until_there_is_a_lull(wait):
    ada = arrive("ada")
    hear(ada, [10, 6], 7, "hit")
    ada.poll()
    assert arrive("ada").learning.is_empty
    wait(2)
    ada.poll()
    assert not arrive("ada").learning.is_empty


def test_only_the_latest_unjudged_decisions_are_held():
    ada = arrive("ada")
    hear(ada, [10, 2], 7, "hit")
    for _ in range(MOST_UNJUDGED):
        hear(ada, [10, 6], 7, "hit")
    assert seen(ada).keys() == {"hard 16 7"}
    assert drill.score(ada.learning.scores(), "hard") == (MOST_UNJUDGED, MOST_UNJUDGED)


def test_answers_that_the_disk_refuses_are_written_later(monkeypatch):
    def refuse(*_):
        raise JournalError("The disk is full.")

    ada = arrive("ada")
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "keep_note", refuse)
        answer(ada, "soft 18 9")
        answer(ada, "hard 9 2")
    ada.poll()
    assert seen(arrive("ada")).keys() == {"soft 18 9", "hard 9 2"}


def test_a_cell_whose_play_changes_is_new_until_the_rules_change_back():
    ada = arrive("ada")
    answer(ada, "hard 16 10")
    answer(ada, "hard 16 7")
    assert seen(ada, NO_SURRENDER) == {"hard 16 7": "known"}
    answer(ada, "hard 16 10", is_right=False, rules=NO_SURRENDER)
    assert seen(ada) == {"hard 16 7": "known", "hard 16 10": "known"}


def test_a_second_choice_can_be_missed_but_proves_nothing():
    ada = arrive("ada")
    hear(ada, [4, 3, 4], 6, "hit")
    hear(ada, [1, 2, 5], 4, "hit")  # soft 18 doubles, or else stands
    assert seen(ada) == {"soft 18 4": "shaky"}
    view = ada.learning.deal("soft 18 4", RULES)
    assert (len(view.hand), drill.cell_of(view)) == (3, "soft 18 4")
    answer(ada, "soft 18 4")
    assert len(ada.learning.deal("soft 18 4", RULES).hand) == 2


@pytest.mark.parametrize("options", [{}, {"decks_to": 1, "rounding": "truncate"}])
def test_a_counter_who_follows_the_indices_never_misses(options):
    rules = RULES.replace(decks=1, bankroll=100_000)
    plays = bj.indices(rules, bj.count_system("hi-lo", **options))
    table = bj.Table(rules, seed=1)
    counter, other = arrive("counter"), arrive("other")
    for _ in range(200):
        table.bet(table.players[0], 10)
        table.deal()
        while table.view().in_round:
            view = table.view()
            action, _ = plays.play(view)
            counter.learning.hear(view, action, plays.system)
            other.learning.hear(view, action)
            table.act(action)
    [day] = counter.learning.days()
    assert day.right == day.asked > 100
    [day] = other.learning.days()
    assert day.right < day.asked  # so the exact shoe alone would not have excused them all


def test_days_are_the_visitors_own():
    ada = arrive("ada")
    for hours in -12, 12:
        ada.challenges.utc_offset = timedelta(hours=hours)
        hear(ada, [10, 6], 7, "hit")
    first, second = ada.learning.days()
    assert second.date - first.date == timedelta(days=1)
    assert second.share_known == pytest.approx(1 / 280, abs=1e-4)
    assert second.cost == pytest.approx(ada.learning.standing(RULES).cost, abs=1e-4)


def test_an_earlier_releases_scores_carry_over_once():
    """Commit 758e110 wrote both files. The second of the journal's games has no surrender."""
    journal_path().parent.mkdir(parents=True, exist_ok=True)
    journal_path().write_bytes((DATA / "journal-1-practice.sqlite3").read_bytes())
    assert not arrive("ada").learning.is_empty
    for _ in range(2):
        ada = arrive("ada")
        scores = ada.learning.scores()
        assert [drill.score(scores, kind) for kind in drill.KINDS] == [(2, 3), (0, 1), (1, 2)]
        assert seen(ada) == {"soft 18 9": "shaky", "pair 1 10": "shaky"}
        assert seen(ada, NO_SURRENDER)["hard 16 10"] == "shaky"
        ada.open_file((DATA / "save-1-practice.json").read_bytes())  # the first game's
    assert drill.score(ada.progress, "index") == (0, 1)

    ada.learning.reset()
    assert arrive("ada").learning.is_empty
    assert seen(arrive("ada")) == {}


def test_scores_in_a_save_file_carry_over():
    bob = arrive("bob")
    assert seen(bob) == {}
    bob.open_file((DATA / "save-1-practice.json").read_bytes())
    assert seen(bob) == {"soft 18 9": "shaky", "pair 1 10": "shaky"}


def test_reset_forgets_what_was_waiting_too():
    ada = arrive("ada")
    answer(ada, "soft 18 9")
    hear(ada, [10, 6], 7, "hit")
    ada.learning.reset()
    assert (seen(ada), ada.learning.days()) == ({}, [])


def test_the_sample_opens_whole():
    bob = arrive("bob")
    bob.open_file(SAMPLE)
    assert bob.news == ["The record in that file has been added to yours."]
    assert json.loads(bob.learning.to_file()) == json.loads(SAMPLE)


def test_a_file_is_merged_and_the_later_answer_wins(wait):
    ada, bob = arrive("ada"), arrive("bob")
    answer(ada, "soft 18 9")
    answer(bob, "hard 9 2")
    answer(bob, "hard 12 3")
    wait(60)
    answer(bob, "soft 18 9", is_right=False)
    answer(ada, "hard 9 2", is_right=False)
    answer(ada, "pair 8 10")
    bob.learning.open_file(ada.learning.to_file())
    once = bob.learning.to_file()
    bob.learning.open_file(ada.learning.to_file())
    assert bob.learning.to_file() == once
    assert seen(bob) == {
        "soft 18 9": "shaky",
        "hard 9 2": "shaky",
        "hard 12 3": "known",
        "pair 8 10": "known",
    }


def test_a_bad_file_loses_nothing():
    ada = arrive("ada")
    answer(ada, "hard 9 2")
    before = ada.learning.to_file()
    with pytest.raises(Refusal, match="cut short"):
        ada.open_file(SAMPLE[:-20])
    assert ada.learning.to_file() == before


def test_a_stored_record_that_cannot_be_read_is_set_aside():
    ada = arrive("ada")
    newer = {"format": "bjwidgets-record", "version": 99}
    ada.store.notes.learning.keep({"record": newer, "unjudged": {"{": 3}})
    answer(ada, "hard 9 2")
    assert seen(ada) == {"hard 9 2": "known"}
    assert ada.store.notes.learning.read()["unreadable"] == newer
