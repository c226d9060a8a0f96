"""A link means one game, for whoever opens it and whatever they played before."""

from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.challenge.pasted_codes import read_codes
from bjwidgets.challenge.result_code import write_code
from bjwidgets.session.address import link_parameters, read_query
from bjwidgets.storage.journal import Journal
from tests.challenge.students import played, timid
from tests.session.visits import arrive, play, query_of
from tests.strategies import any_rules, seeded


def copied_link(session):
    return query_of(session.link_for(session.game.rules))


def test_a_link_to_the_casino_rules_does_not_give_a_visitors_own_old_game():
    returning = arrive("ada")
    returning.new_game(bj.VEGAS)
    link = copied_link(arrive("teacher"))
    assert link == "rules=casino"
    by_link = arrive("ada", link)
    assert by_link.game.rules == bj.CASINO
    by_link.seating.bet("Player 1", 30)
    assert arrive("ada", link).game.id == by_link.game.id
    assert arrive("ada").game.id == returning.game.id


def test_the_casino_game_that_a_release_kept_under_the_bare_address_still_opens_by_its_link():
    earlier = arrive("ada")
    earlier.seating.bet("Player 1", 30)
    assert arrive("ada", "rules=casino").game.id == earlier.game.id


def test_a_reopened_games_link_has_its_own_seed_and_not_the_pages():
    seeded_game = arrive("ada", "seed=7")
    seeded_game.seating.go()
    plain_game = arrive("ada")
    plain_game.seating.go()
    session = arrive("ada", "seed=42")
    session.reopen(seeded_game.game.id)
    assert copied_link(session) == "rules=casino&seed=7"
    session.reopen(plain_game.game.id)
    assert copied_link(session) == "rules=casino"


@st.composite
def rules_at_any_stakes(draw):
    stakes = draw(st.sampled_from([1, 300, 10**5]))
    rules = draw(any_rules())
    return rules.replace(
        min_bet=rules.min_bet * stakes,
        max_bet=rules.max_bet and rules.max_bet * stakes,
        bankroll=rules.bankroll * stakes,
    )


@seeded(150)
@given(rules_at_any_stakes(), st.integers(-(10**9), 10**9), st.integers(1, 3))
def test_any_rules_go_from_link_to_code_to_board(rules, seed, rounds):
    on_the_board = Challenge.of(rules, seed, rounds)
    query = read_query(urlencode(link_parameters(on_the_board)))
    assert (query.challenge, query.problems) == (on_the_board, [])
    entry, _ = played(timid, query.challenge)
    assert read_codes(write_code(entry), on_the_board) == (on_the_board, [entry], [])


@pytest.mark.parametrize(
    "rules", ["seats=1&face_down_card=yes", "bankroll=9000&min_bet=2000&max_bet=5000"]
)
def test_a_board_takes_the_codes_of_its_own_link_where_it_names_no_class(rules, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/voila/")  # as on Binder or a hub
    teacher = arrive("teacher", rules)
    teacher.boards.set_challenge(teacher.game.rules, 2)
    board = teacher.boards.open
    student = arrive("ada", query_of(teacher.boards.invitation(board)))
    assert student.news == []
    teacher.boards.add_codes(write_code(play(student, timid, "Ada").challenges.current.entry()))
    assert (teacher.boards.open, board.added, board.rejected) == (board, 1, [])


def test_copy_link_in_a_challenge_keeps_its_class(lesson):
    _, query = lesson
    assert copied_link(play(arrive("ada", query), timid, "Ada", rounds=1)) == query


def test_a_challenge_does_not_pass_its_seed_to_a_game_with_a_coach():
    session = play(arrive("ada", "rounds=3&seed=42"), timid, "Ada", rounds=1)
    session.new_game(bj.CASINO)
    assert session.game.seed is None


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_back_to_the_table_opens_the_game_that_was_left(is_reloaded):
    session = arrive("ada")
    session.seating.bet("Player 1", 30)
    left = session.game.id
    arrive("ada", "rules=vegas").seating.bet("Player 1", 10)  # another game, played more lately
    session.challenges.start_todays()
    play(session, timid, "Ada").challenges.try_again()
    play(session, timid, "Ada", rounds=1)
    if is_reloaded:
        session = arrive("ada", is_reload=True)
    session.challenges.leave()
    assert session.game.id == left


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_game_that_was_left_before_its_first_move_comes_back_too(is_reloaded):
    arrive("ada").seating.bet("Player 1", 30)
    session = arrive("ada", "rules=european&seed=9")
    asked_for = session.setup
    session.challenges.start_todays()
    play(session, timid, "Ada", rounds=1)
    if is_reloaded:
        session = arrive("ada", "rules=european&seed=9", is_reload=True)
    session.challenges.leave()
    assert session.setup == asked_for


class Killed(BaseException):
    """Stands for the end of the kernel: nothing after it is done."""


@pytest.mark.parametrize("writes_before_the_kill", range(8))
def test_a_kill_during_start_leaves_a_first_try(monkeypatch, writes_before_the_kill):
    link = "rounds=2&seed=42"
    session = arrive("ada", link)
    writes = []

    def until_killed(write):
        def counted(*arguments):
            writes.append(arguments)
            if len(writes) > writes_before_the_kill:
                raise Killed
            return write(*arguments)

        return counted

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "keep_note", until_killed(Journal.keep_note))
        patch.setattr(Journal, "append", until_killed(Journal.append))
        with pytest.raises(Killed):
            session.seating.join("Ada", 1)
    again = arrive("ada", link, is_reload=True)
    name = None if again.game.view().seats else "Ada"
    assert play(again, timid, name).challenges.current.entry().attempt == 1


def test_tries_that_a_release_counted_without_names_still_count():
    session = arrive("ada", "rounds=2&seed=42")
    session.store.journal.keep_note(f"tries c705c2ea {session.store.owner}", 1)
    assert play(session, timid, "Ada").challenges.current.entry().attempt == 2
