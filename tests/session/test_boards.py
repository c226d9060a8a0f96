"""What a teacher can do with a board, and what a student is told about it."""

from dataclasses import replace

import pytest

import bjwidgets as bj
from bjwidgets.challenge import class_results
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.challenge.result_code import write_code
from bjwidgets.storage.journal import journal_path
from tests.challenge.students import by_chart, played, timid
from tests.session.visits import arrive, play, poll, standings

HOMEWORK = Challenge.of(bj.VEGAS, 42, 3)


def codes(challenge, *names):
    return " ".join(write_code(played(timid, challenge, name)[0]) for name in names)


def remove(teacher, name, attempt=1):
    results = teacher.boards.open.results
    [standing] = [s for s in results.standings if (s.name, s.attempt) == (name, attempt)]
    teacher.boards.open.remove(results.entry_behind(standing))


def test_pasting_homework_codes_is_enough_to_get_their_board():
    teacher = arrive("teacher")
    teacher.boards.add_codes(codes(HOMEWORK, "Ada", "Bo"))
    assert teacher.boards.open.challenge == HOMEWORK
    teacher.boards.close()
    teacher.boards.add_codes(codes(HOMEWORK, "Cy"))
    assert [name for name, *_ in standings(teacher)] == ["Ada", "Bo", "Cy"]
    assert len(teacher.boards.listed()) == 1


def test_only_an_empty_board_gives_way_to_the_board_of_other_codes(lesson):
    teacher, query = lesson
    own = teacher.boards.open
    teacher.boards.add_codes(codes(HOMEWORK, "Ada"))
    assert teacher.boards.open.challenge == HOMEWORK
    assert arrive("bo", query).challenges.current.challenge == own.challenge
    teacher.boards.add_codes(codes(own.challenge, "Bo"))
    assert teacher.boards.open.challenge == HOMEWORK
    assert "another challenge" in str(teacher.boards.open.rejected[0].reason)


@pytest.mark.parametrize(("text", "cause"), [("hello", "No result code"), ("BJ1-abc", "mistyped")])
def test_a_text_with_no_good_code_opens_no_board(text, cause):
    teacher = arrive("teacher")
    with pytest.raises(ValueError, match=cause):
        teacher.boards.add_codes(text)
    assert teacher.boards.listed() == []


def test_classmates_at_one_computer_each_have_a_first_try(lesson):
    teacher, query = lesson
    computer = play(arrive("lab 1", query), timid, "Ada")
    for name in "Bo", "ADA":
        computer.challenges.try_again()
        play(computer, by_chart, name)
    assert standings(teacher) == [("Bo", 1, 5), ("Ada", 1, 5), ("Ada", 2, 5)]


def test_a_scorecard_knows_whether_it_is_on_a_board_at_once_and_as_that_changes(lesson):
    teacher, query = lesson
    play(arrive("ada", query), timid, "Ada")
    reloaded = arrive("ada", query, is_reload=True)
    assert reloaded.challenges.is_on_board
    poll(reloaded)
    redraws = []
    reloaded.changed = lambda: redraws.append(reloaded.challenges.is_on_board)
    teacher.boards.delete(teacher.boards.open.record.code)
    poll(reloaded)
    assert redraws == [False]


def test_a_scorecard_is_drawn_again_when_its_entry_is_removed(lesson):
    teacher, query = lesson
    student = arrive("ada", query)
    poll(student)
    play(student, timid, "Ada")
    redraws = []
    student.changed = lambda: redraws.append(student.challenges.is_on_board)
    poll(teacher)
    remove(teacher, "Ada")
    poll(student)
    assert redraws == [False]


def test_a_removed_try_stays_off_the_board_and_the_others_stay_on(lesson):
    teacher, query = lesson
    rude = play(arrive("a", query), timid, "Rude", rounds=2)
    twice = play(arrive("b", query), timid, "Bo")
    twice.challenges.try_again()
    play(twice, timid, "Bo")
    poll(teacher)
    remove(teacher, "Rude")
    remove(teacher, "Bo", attempt=2)
    play(rude, timid)
    arrive("b", query, is_reload=True).poll()
    assert standings(teacher) == [("Bo", 1, 5)]
    assert not rude.challenges.is_on_board


def test_removing_a_pasted_result_erases_its_name_and_it_can_be_pasted_again():
    teacher = arrive("teacher")
    teacher.boards.add_codes(codes(HOMEWORK, "Ada", "Bartholomew"))
    remove(teacher, "Bartholomew")
    assert not any(b"Bartholomew" in file.read_bytes() for file in journal_path().parent.iterdir())
    teacher.boards.add_codes(codes(HOMEWORK, "Bartholomew"))
    assert len(standings(teacher)) == 2


def test_pasted_codes_take_no_live_place(lesson, monkeypatch):
    teacher, query = lesson
    monkeypatch.setattr("bjwidgets.session.tries.MOST_STUDENTS", 2)
    entry, _ = played(timid, teacher.boards.open.challenge)
    teacher.boards.add_codes(" ".join(write_code(replace(entry, tag=tag)) for tag in range(3)))
    assert play(arrive("bo", query), timid, "Bo").challenges.is_on_board


def test_a_round_played_rescores_only_its_own_student(lesson, monkeypatch):
    teacher, query = lesson
    entry, _ = played(timid, teacher.boards.open.challenge)
    teacher.boards.add_codes(" ".join(write_code(replace(entry, name=f"S{n}")) for n in range(520)))
    standings(teacher)
    scored = []
    score = class_results.score
    monkeypatch.setattr(class_results, "score", lambda each: scored.append(each) or score(each))
    play(arrive("bo", query), timid, "Bo", rounds=1)
    assert len(standings(teacher)) == 521
    assert [each.name for each in scored] == ["Bo"]
