"""`bjwidgets classic --with FILE`."""

from pathlib import Path

import pytest

from bjwidgets import classic
from bjwidgets.homework import playing
from bjwidgets.homework.checking import check
from bjwidgets.homework.prototypes import PROTOTYPES
from bjwidgets.homework.starter import write_starter

ANSWERS = ("20", "s", "5", "h", "s", "7", "s")
#: Written from the starter's words alone, with parameters named as the student likes.
SOLUTION = Path(__file__).with_name("starter_solution.txt").read_text()


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Return a function that plays with a file or some code, and returns what was printed."""

    def play(work, answers=ANSWERS):
        left = list(answers)

        def keyboard(_question=""):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("builtins.input", keyboard)
        if work is None:
            classic.main(seed=7)
        elif isinstance(work, Path):
            playing.play_with(work, seed=7)
        else:
            (tmp_path / "work.py").write_text(work)
            playing.play_with(tmp_path / "work.py", seed=7)
        return capsys.readouterr().out

    return play


def test_the_untouched_starter_files_play_our_game(play, tmp_path):
    ours = play(None)
    for path in write_starter(tmp_path):
        notice, game = play(path).split("\n\n", 1)
        assert notice.startswith("None of the fourteen")
        assert game == ours


def test_our_functions_use_theirs_and_theirs_use_ours(play):
    before = dict(vars(classic))
    shown = play("def totalHand(cards):\n    return 99 * getCardValue(0)\n")
    assert shown.startswith("Yours: totalHand.\nOurs stand in for: getCardName, ")
    assert "You bust. You lose $20." in shown
    assert vars(classic) == before


@pytest.mark.parametrize("count", range(1, 15))
def test_the_game_plays_at_each_stage_of_the_work(play, count):
    work = "\ndef ".join(SOLUTION.split("\ndef ")[: count + 1])
    shown = play(work)
    assert "Game 3." in shown
    assert play(work) == shown  # the seed repeats the student's shuffle too
    assert ("All fourteen" in shown) == (count == 14)


def test_work_that_follows_the_starters_words_passes_the_checks(tmp_path):
    program, notebook = write_starter(tmp_path)
    for path in (program, notebook):
        report = check(path)
        assert all("written" in report[each.name].reason for each in PROTOTYPES)
    program.write_text(SOLUTION)
    assert check(program).passed


def test_their_game_gets_the_seeds_cards_from_our_shuffle(play):
    work = "def playGame(pot):\n d = initializeDeck()\n shuffleDeck(d)\n print(d[:4])\n exit()"
    assert "[35, 29, 45, 1]" in play(work)


def test_functions_imported_from_the_model_answer_are_not_theirs(play):
    assert play("from bjwidgets.classic import *").startswith("None of the fourteen")


@pytest.mark.parametrize(
    ("work", "message"),
    [
        ("def totalHand(hand):\n    total = 0\n    return totl", r"'totl' is not def.* \(line 3\)"),
        ("def totalHand(hand):\n    print(5)", "Your totalHand returned nothing"),
        ("def getBet(pot):\n    return input()", "Your getBet returned the text '20'"),
        ("def deal(d, h):\n d.pop()\n raise NotImplementedError", r"\(line 3\).* take out its"),
        ("def deal(deck):\n    deck.pop()", r"should begin: def deal\(deck, hand\):"),
        ("def totalHand(hand):\n    while hand: hand = hand", r"stuck in a loop \(line 2\)"),
    ],
)
def test_a_fault_is_told_in_a_students_words(play, monkeypatch, work, message):
    monkeypatch.setattr(playing, "_SECONDS_A_GAME", 0.1)
    with pytest.raises(ValueError, match=message):
        play(work)


def test_a_function_with_a_syntax_error_is_named_and_the_rest_play(play):
    shown = play("def totalHand(hand)\n    return 5\n\ndef getBet(pot):\n    return 3\n", ["s"])
    assert shown.startswith("Line 1 has a syntax error")
    assert "Yours: getBet." in shown
    assert "You lose $3." in shown


@pytest.mark.parametrize("answers", [["x"], ["x", " Q ", "5", "s"]])
def test_the_player_can_leave_a_loop_that_catches_everything(play, answers):
    assert play(SOLUTION, answers).endswith("You leave with $500. Thanks for playing.\n")
