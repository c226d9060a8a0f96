"""The course, as a learner meets it on the page and in a notebook."""

import json
import re
from pathlib import Path

import pytest

import bjwidgets as bj
from bjwidgets.session.address import read_query
from bjwidgets.session.course import Bookmark
from bjwidgets.storage.visitor import VisitorStore
from bjwidgets.ui import page
from tests.ui.test_late_odds import report_numpy  # noqa: F401  # a fixture

SAMPLE = Path(__file__).parents[1] / "data" / "course-bookmark-1.json"


@pytest.fixture
def reload(show, monkeypatch):
    """Give a function that reloads the page that was last visited."""

    def reload_(query=""):
        monkeypatch.setenv("SERVER_SOFTWARE", "voila/0")
        monkeypatch.setenv("QUERY_STRING", query)
        screen = show(page())
        screen.send("hello", id="ada", url="http://localhost:8866/", is_reload=True)
        return screen

    return reload_


def session_of(screen):
    return screen.widget._controller.session


def finish(screen):
    """Play to the end knowing nothing but what the card says after misses. Return all it said."""
    said = []
    while "You have finished" not in screen.text("bj-course"):
        words = screen.text("bj-course-words")
        said.append(words)
        if "Press" in words:
            screen.click(words.split("Press ")[1].strip(" ."))
        else:
            screen.click(max(screen.enabled_moves()).capitalize())
        assert len(said) < 300
    return [*said, screen.text("bj-course-words")]


@pytest.mark.parametrize(
    ("choice", "way_on"),
    [
        ("This table", "Go to Practice"),
        ("Las Vegas", "Keep my rules"),
        ("European", "Keep my rules"),
    ],
)
def test_the_course_can_be_finished_and_leaves_no_trace_but_its_bookmark(visit, choice, way_on):
    screen = visit(query="learn=yes")
    screen.click(choice)
    said = finish(screen)
    assert sum("perfect play loses on average" in words for words in said) == 1
    assert any("wins $12. At 3 to 2 it would win $15" in words for words in said)
    assert any("$13.60 in 100 rounds of $10" in words for words in said)
    screen.click(way_on)
    assert screen.find("bj-practice")
    assert screen.find("bj-course") == []
    assert screen.table.rules == bj.CASINO
    assert len(screen.table.history) == 0
    assert session_of(screen).store.listings() == []
    assert session_of(screen).learning.is_empty


def test_a_first_visits_one_line_offers_the_course(visit):
    screen = visit()
    screen.send("hello", id="ada", url="", is_new=True)
    screen.click("Learn to play")
    assert screen.text("bj-course-heading") == "Learn to play"
    screen.click("Leave")
    assert screen.find("bj-tip") == []


def test_a_miss_is_not_played_and_the_second_gives_the_answer(visit):
    screen = visit(query="learn=yes")
    screen.click("Las Vegas", "Deal")
    assert screen.enabled_moves() == {"hit", "stand"}
    screen.click("Hit")
    assert len(screen.cards()) == 2
    assert "Try again. Never hit 17 or more" in screen.text("bj-course-words")
    assert "Stand" not in screen.text("bj-course-words")
    screen.click("Hit")
    assert "Press Stand" in screen.text("bj-course-words")
    screen.click("Stand")
    assert "That is right" in screen.text("bj-course-words")


def test_a_reload_comes_back_in_mid_hand_unless_the_course_was_left(visit, reload):
    screen = visit(query="learn=yes")
    screen.click("European", "Deal", "Stand", "Deal", "Hit")
    again = reload("learn=yes")
    assert "18. Your move" in again.text("bj-status")
    assert again.text("bj-course-heading") == "1 of 8: The aim"
    assert visit().find("bj-course") == []
    again.click("Leave")
    assert reload("learn=yes").find("bj-course") == []
    again.click("Practice", "Resume the course")
    assert "18. Your move" in again.text("bj-status")


@pytest.mark.parametrize("query", ["seed=42", "seed=42&rounds=3&name=Ada"])
def test_a_game_in_mid_hand_is_there_again_afterwards(visit, query):
    own = visit(query=query)
    if "rounds" in query:
        own.click("Start")
    own.click("Deal")
    cards = own.cards()
    screen = visit(query=f"{query}&learn=yes")
    screen.click("Las Vegas", "Deal", "Stand")
    assert screen.cards() != cards
    screen.click("Leave")
    assert screen.cards() == cards
    screen.click("Stand")
    assert len(screen.table.history) == 1


def test_a_shared_table_stays_shared_and_a_hand_at_it_comes_first(visit):
    host = visit(query="seed=42")
    session = session_of(host)
    session.share()
    code = session.room.record.code
    host.click("Practice", "Start the course", "Las Vegas", "Deal")
    session_of(visit("bob", f"table={code}")).seating.join("Bob", 1)
    session.poll()
    assert "19. Your move" in host.text("bj-status")
    host.click("Leave", "Deal now", "Practice")
    assert "Bob" in host.table.players
    assert session.room.record.code == code
    assert "this round is over" in host.control("Resume the course").tooltip


def test_a_notebooks_table_stays_the_one_that_code_holds(show):
    table = bj.Table(bj.CLASSIC, seed=1)
    screen = show(table)
    screen.click("Practice", "Start the course", "This table")
    assert screen.text("bj-course-heading") == "1 of 5: The aim"
    assert screen.table is table
    finish(screen)
    screen.click("Leave")
    assert screen.table is table
    assert len(table.history) == 0


def test_the_rules_that_were_learnt_can_be_taken_to_practice(visit):
    screen = visit(query="learn=yes")
    screen.click("European")
    finish(screen)
    [main_button] = screen.find("bj-course-main")
    assert main_button.description == "Practise these rules"
    main_button.click()
    assert screen.table.rules == bj.EUROPEAN
    assert screen.find("bj-practice")


def test_hit_and_stand_are_explained_with_the_first_rule_that_uses_them(visit):
    screen = visit(query="learn=yes")
    screen.click("This table")
    assert re.search("hit to take a card.*stand to stop", screen.text("bj-course-words"))


def test_even_money_is_explained_on_the_hand_that_offers_it(visit):
    screen = visit(query="learn=yes")
    screen.click("Las Vegas")
    said = finish(screen)
    hints = [words for words in said if words.startswith(("Insurance wins", "Even money"))]
    assert [words.split()[0] for words in hints] == ["Insurance", "Even"]


def test_a_rule_that_is_followed_too_far_is_told_so(visit):
    store_bookmark({"stage": "double", "steps": 3, "casino": "vegas", "open_at": None})
    screen = visit(query="learn=yes")
    screen.click("Double")
    assert "does not cover this card" in screen.text("bj-course-words")


def test_starting_again_asks_first(visit):
    screen = visit(query="learn=yes")
    screen.click("European", "Leave", "Practice", "Start again", "Keep my place")
    assert "stage 1 of 8" in screen.text("bj-course-offer")
    screen.click("Start again", "Yes, start again")
    assert screen.text("bj-course-heading") == "Learn to play"


def test_the_first_stages_need_no_odds_and_the_third_waits_for_them(visit, report_numpy):  # noqa: F811
    screen = visit(query="learn=yes")
    screen.click("Las Vegas", "Deal", "Stand", "Deal", "Hit", "Stand", "Deal", "Next")
    screen.click(*["Deal", "Stand"] * 3, "Next")
    assert "Working out the odds" in screen.text("bj-course")
    assert screen.enabled_moves() == set()
    report_numpy("arrived")
    assert "Against 2 to 6, stand on hard 13 or more." in screen.text("bj-course-rule")
    assert screen.enabled_moves() == {"deal"}


def store_bookmark(note):
    store = VisitorStore()
    store.belong_to("ada")
    store.notes.keep_note(f"course {store.owner}", note)


def test_the_stored_sample_opens_where_it_was_left(reload):
    store_bookmark(json.loads(SAMPLE.read_text()))
    screen = reload()
    assert screen.text("bj-course-heading") == "3 of 8: Hit or stand"
    assert "20. Your move" in screen.text("bj-status")


def test_a_stage_that_new_rules_leave_out_is_passed_over(visit):
    store_bookmark({"stage": "pairs", "steps": 2, "casino": "", "open_at": None})
    screen = visit(query="rules=classic&learn=yes")
    assert screen.text("bj-course-heading") == "5 of 5: Choosing a table"


@pytest.mark.parametrize("change", [{"stage": "poker"}, {"steps": -1}, {"casino": []}])
def test_a_bookmark_that_cannot_be_read_is_the_beginning(change):
    assert Bookmark.from_note(json.loads(SAMPLE.read_text()) | change) == Bookmark()


@pytest.mark.parametrize("query", ["", "rules=vegas&seed=42"])
def test_learn_names_no_game(query):
    asked = read_query(f"{query}&learn=+YES")
    assert asked.learn
    assert asked.address == read_query(query).address
    assert not read_query(f"{query}&learn=no").learn
    assert "learn must be yes or no" in read_query(f"{query}&learn=maybe").problems[0]
