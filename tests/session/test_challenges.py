"""A challenge, and its class's board."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

import pytest

import bjwidgets as bj
from bjwidgets.challenge.result_code import write_code
from bjwidgets.session.address import read_query
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from tests.challenge.students import by_chart, played, timid, worked_out
from tests.session.visits import arrive, play, poll, standings


def test_one_seat_the_minimum_bet_and_no_help_until_the_end():
    session = play(arrive("ada", "rounds=3&seed=42&min_bet=10"), timid, "Ada", rounds=2)
    seating = session.seating
    for command in (
        *(
            lambda: seating.bet("Ada", 20),
            lambda: seating.leave("Ada"),
            lambda: seating.join("Bo", 2),
        ),
        *(session.share, session.spreadsheet, session.save_file),
    ):
        with pytest.raises(bj.IllegalMove):
            command()
    seating.go()
    again = arrive("ada", "rounds=3&seed=42&min_bet=10")
    assert again.game.view() == session.game.view()
    assert again.why_not(Request.ADVICE)
    play(again, timid)
    assert [done.seats[0].hands[0].bet for done in again.game.history] == [10] * 3
    assert again.why_not(Request.ADVICE) == ""
    with pytest.raises(bj.IllegalMove, match="over"):
        again.seating.go()


def test_giving_up_and_deleting_a_try_does_not_hide_it():
    first = play(arrive("ada", "rounds=3&seed=42"), timid, "Ada", rounds=1)
    arrive("ada").delete(first.game.id)
    second = play(arrive("ada", "rounds=3&seed=42"), timid, " ada ")
    second.challenges.try_again()
    assert (second.challenges.name, second.has_left_link()) == ("ada", False)
    assert play(second, timid, "ADA").challenges.current.entry().attempt == 3


def test_todays_challenge_goes_by_the_visitors_date_and_keeps_first_tries():
    session = arrive("ada")
    session.seating.bet("Player 1", 30)
    own, session.challenges.utc_offset = session.game.id, timedelta(hours=14)
    today = (datetime.now(UTC) + timedelta(hours=14)).date()
    session.challenges.start_todays()
    play(session, timid, "Ada", rounds=2).challenges.leave()
    assert session.game.id == own
    session.challenges.start_todays()
    assert (session.game.seed, len(session.game.history)) == (int(f"{today:%Y%m%d}"), 2)
    _, cost, _ = worked_out(play(session, timid).table)
    session.challenges.try_again()
    play(session, by_chart, "Ada")
    assert arrive("ada").challenges.best_days() == [(str(today), cost)]


def test_a_board_follows_its_class_and_survives_a_restart(lesson):
    teacher, query = lesson
    first, second = (
        arrive("a", query),
        arrive("b", f"class={teacher.boards.open.record.code.lower()}"),
    )
    first.seating.join("Ada", 1)
    assert standings(teacher) == [("Ada", 1, 0)]
    play(second, by_chart, "ada", rounds=2), play(first, timid)
    first.challenges.try_again()
    play(first, by_chart, "Ada")
    expected = [("Ada", 1, 5), ("ada (2)", 1, 2), ("Ada", 2, 5)]
    assert standings(teacher) == expected
    assert second.game.rules.decks == 2

    assert standings(arrive("teacher", "rules=vegas&decks=2", is_reload=True)) == expected
    later = arrive("teacher")
    later.boards.show(later.boards.listed()[0].code)
    assert standings(later) == expected


def test_a_pasted_code_counts_once_beside_the_live_results(lesson):
    teacher, query = lesson
    board = teacher.boards.open
    live = write_code(play(arrive("a", query), timid, "=Ada").challenges.current.entry())
    others = played(by_chart, board.challenge, "Bo")[0], played(timid)[0]
    text = " ".join([live, *map(write_code, others)])
    assert [board.add_codes(text), board.add_codes(text)] == [1, 0]
    assert "another challenge" in str(board.rejected[0].reason)
    rows = list(csv.DictReader(io.StringIO(board.spreadsheet().decode("utf-8-sig"))))
    assert {row["name"]: row["rounds"] for row in rows} == {"Bo": "5", "'=Ada": "5"}


def test_only_its_teacher_has_a_board_and_deleting_it_erases_the_names(lesson, data_dir):
    teacher, query = lesson
    student, code = arrive("a", query), teacher.boards.open.record.code
    for command in student.boards.show, student.boards.delete:
        with pytest.raises(ValueError, match="another teacher's"):
            command(code)
    assert student.boards.listed() == []
    entry, _ = played(timid, teacher.boards.open.challenge, "Bartholomew")
    teacher.boards.open.add_codes(write_code(entry))
    teacher.boards.delete(code)
    assert not any(b"Bartholomew" in path.read_bytes() for path in data_dir.iterdir())
    assert not play(student, timid, "Ada").challenges.is_on_board
    assert "The board in this link is not here" in arrive("b", query).news[0]


def test_a_full_board_says_so(lesson, monkeypatch):
    teacher, query = lesson
    monkeypatch.setattr("bjwidgets.session.tries.MOST_STUDENTS", 2)
    students = [play(arrive(name, query), timid, name, rounds=1) for name in "ABC"]
    assert [bool(each.news) for each in students] == [False, False, True]
    assert len(standings(teacher)) == 2


def test_a_classmates_move_does_not_take_away_the_next_try(lesson):
    _, query = lesson
    ada = play(arrive("a", query), timid, "Ada")
    ada.challenges.try_again()
    other_tab, offered = arrive("a", query), ada.game
    play(arrive("b", query), timid, "Bo", rounds=1)
    poll(ada)
    assert ada.game is offered
    other_tab.challenges.try_again()
    other_tab.seating.join("Ada", 1)
    poll(ada)
    assert ada.game.id == other_tab.game.id


def test_a_student_keeps_their_game_when_the_board_is_deleted(lesson):
    teacher, query = lesson
    before = play(arrive("a", query), timid, "Ada", rounds=2)
    teacher.boards.delete(teacher.boards.open.record.code)
    assert arrive("a", query, is_reload=True).game.id == before.game.id


def test_backing_out_of_a_challenge_is_no_try():
    session = arrive("ada", "decks=2")
    session.challenges.start_todays()
    session.challenges.back_out()
    assert (session.game.rules, session.has_left_link()) == (bj.Rules(decks=2), False)

    session = play(arrive("bo", "rounds=2&seed=42"), timid, "Bo")
    first, challenge = session.game.id, session.challenges.current.challenge
    assert session.challenges.came_from is None
    session.challenges.try_again()
    session.challenges.back_out()
    assert (session.game.id, session.challenges.tries(challenge)) == (first, 1)


def test_a_notebook_gets_its_own_table_back():
    table = bj.Table()
    session = Session(table)
    session.challenges.start_todays()
    session.challenges.back_out()
    assert (session.table, session.other_games()) == (table, [])


def test_without_a_board_the_teacher_is_given_a_link_that_is_a_challenge():
    advice = Session(bj.Table()).boards.why_not_set()
    query = read_query(re.search(r"http\S+\?(\S+)", advice)[1])
    assert (query.challenge.rounds, query.problems) == (20, [])


def test_the_best_days_are_the_five_that_cost_least():
    session = arrive("ada")
    days = {f"2027-01-0{day}": cents for day, cents in enumerate([70, 10, 50, 0, 30, 90, 10], 1)}
    session.store.notes.best_days.keep(days)
    assert session.challenges.best_days() == [
        ("2027-01-04", 0),
        ("2027-01-07", 10),  # of two that cost the same, the later comes first
        ("2027-01-02", 10),
        ("2027-01-05", 30),
        ("2027-01-03", 50),
    ]


def test_a_change_does_not_bring_back_a_board_that_another_tab_has_deleted(lesson):
    teacher, _ = lesson
    other_tab = arrive("teacher")
    other_tab.boards.delete(teacher.boards.open.record.code)
    teacher.boards.open.change(hides_names=True)
    assert other_tab.boards.listed() == []
