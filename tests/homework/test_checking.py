import builtins
import csv
import io
import random
from types import ModuleType

import pytest

from bjwidgets import classic
from bjwidgets.homework.checking import check, check_files, checks_csv
from bjwidgets.homework.functions import shuffle_check, trial
from bjwidgets.homework.functions.verdicts import CHECKS
from bjwidgets.homework.prototypes import PROTOTYPES
from tests.homework.solutions import CHATTY, PLAIN, TERSE


@pytest.fixture(autouse=True)
def _few_shuffles(monkeypatch):
    monkeypatch.setattr(shuffle_check, "_SHUFFLES", 40)  # test_shuffle_check.py uses them all


def names_in(source):
    names = {}
    exec(source, names)
    return names


def changed(old, new):
    assert PLAIN.count(old) == 1
    return PLAIN.replace(old, new)


def failures(report):
    return {verdict.name: verdict.reason for verdict in report if not verdict.passed}


def test_each_prototype_has_a_check():
    assert list(CHECKS) == [prototype.name for prototype in PROTOTYPES]


@pytest.mark.parametrize("source", [PLAIN, TERSE, CHATTY], ids=["plain", "terse", "chatty"])
def test_a_right_answer_passes_and_is_left_as_it_was(source, capsys):
    names = names_in(source)
    before = (dict(names), random.getstate(), builtins.input)
    report = check(names)
    assert failures(report) == {}
    assert report.passed
    assert (names, random.getstate(), builtins.input) == before
    assert capsys.readouterr().out == ""


def test_the_model_answer_passes():
    assert check(classic).passed


# The function, the right code, the bug, and some words of the reason.
BUGS = [
    ("getCardName", "str(card % 13 + 1)", "card % 13 + 1", "number 2; it should be the text '2'"),
    ("getCardSuit", "][card // 13]", "][card % 4]", "the 2 of spades, gave 'Hearts'"),
    ("getCardValue", "min(card % 13 + 1, 10)", "card % 13 + 1", "gave 11; it should be 10"),
    ("getCardValue", "return min(card % 13 + 1, 10)", "print(card)", "returned nothing"),
    ("initializeDeck", "range(52)", "range(1, 53)", "without card 0"),
    ("initializeDeck", "():\n    return list(range(52))", "(d=[*range(52)]): return d", "used"),
    ("shuffleDeck", "random.shuffle(deck)", "return random.sample(deck, 52)", "as it was"),
    ("deal", "deck.pop(0)", "deck[0]", "left the deck as [12, 30]"),
    ("deal", "deck.pop(0)", "deck.pop()", "left the hand as [30]"),
    ("totalHand", " + aces - ace <= 11", " <= 10", "(ace, ace, 10) gave 22; it should be 12"),
    ("totalHand", "values.count(1)", "int(1 in values)", "(ace, ace) gave 11"),
    ("totalHand", "    return total\n", "    return 99\n", "(ace) gave 99"),
    ("totalHand", "    return total\n", "    hand.clear()\n    return total\n", "left the hand"),
    ("showHand", "hand[1:] if hideFirst else hand", "hand", "gave the hidden card away"),
    ("showHand", "totalHand(shown)", "totalHand(hand)", "gave the hidden card away"),
    ("showHand", "hand[1:] if", "hand[:-1] if", "should show the jack"),
    ("showHand", "print(label(card))", "print(card)", "names, not numbers"),
    ("showHand", ' + " of " + getCardSuit(card)', "", "just as it does for the ace of spades"),
    ("showHand", "print(owner)", "pass", "owner"),
    ("showHand", 'hand, hideFirst=False, owner=""', "hand, hideFirst=False", "it should take"),
    ("checkHands", "if player > 21:", "if player > 21 >= dealer:", "6, 6; dealer: 10, 6, 6"),
    ("checkHands", "dealer > 21 or ", "", "gave DEALER; it should be PLAYER, which is 1"),
    ("checkHands", "player > dealer", "player >= dealer", "gave PLAYER; it should be PUSH"),
    ("getBet", "1 <= bet <= pot", "1 <= bet", "gave 501; it should be 20"),
    ("getBet", "1 <= bet <= pot", "1 <= bet <= 500", "kept asking"),
    ("getBet", "1 <= bet <= pot", "1 <= bet < pot", "typed '500', kept asking"),
    ("getBet", "1 <= bet <= pot", "0 <= bet <= pot", "gave 0"),
    ("getBet", "except:", "except KeyError:", "raised ValueError"),
    ("initialDeal", "showHand(dealerHand, True)", "showHand(dealerHand)", "stay hidden"),
    ("initialDeal", "showHand(dealerHand, True)", "pass", "did not show the up card"),
    ("initialDeal", "(playerHand), totalHand(dealerHand))", "(playerHand),)", "should be DEALER"),
    ("playerTurn", "while totalHand(hand) <= 21", "while totalHand(hand) < 21", "makes 21"),
    ("playerTurn", "while totalHand(hand) <= 21", "while totalHand(hand) < 30", "left the hand"),
    ("playerTurn", 'elif answer == "s"', "else", "typed 'x' then 'h'"),
    ("playerTurn", "    return False", "    exit()", "ended the whole program"),
    ("dealerTurn", "< 17", "< 16", "left the hand as 10, 6; it should be 10, 6, 2"),
    ("dealerTurn", "< 17", "<= 17", "dealerTurn(10, 7) left the hand as 10, 7, ace"),
    ("dealerTurn", "< 17", "< 17 + (sum(map(getCardValue, hand)) == 7)", "as ace, 6, "),
    ("dealerTurn", "while totalHand(hand) < 17", "if totalHand(hand) < 17", "10, 2, 4, 3"),
    ("dealerTurn", "totalHand(hand) < 17", "sum(map(getCardValue, hand)) < 17", "(ace, 6)"),
    ("dealerTurn", 'hand, owner="Dealer"', "hand, True", "the whole hand"),
    ("dealerTurn", "< 17:\n        deal(deck, hand)", "< 17: pass", "a loop that never ends"),
    ("playGame", "[-bet, bet, 0]", "[-bet, bet, -bet]", "gave 480; it should be 500 (a push)"),
    ("playGame", "[-bet, bet, 0]", "[-bet, 2 * bet, 0]", "gave 540"),
    ("playGame", "bet = getBet(pot)", "bet = getBet(500)", "call getBet(75)"),
    ("playGame", "    shuffleDeck(deck)\n", "", "never called shuffleDeck"),
    ("playGame", "    shuffleDeck(deck)\n", "    deck = shuffleDeck(deck)\n", "raised"),
    ("playGame", "if winner == 3:", "if True:", "should end the game"),
    ("playGame", "if playerTurn(deck, mine):", "if playerTurn(deck, mine) or 1:", "dealt 6 cards"),
    ("playGame", "if winner == 3:", "showHand(theirs)\n    if winner == 3:", "gave away"),
]


@pytest.mark.parametrize(("name", "right", "bug", "words"), BUGS)
def test_one_bug_costs_one_mark(name, right, bug, words, monkeypatch):
    if "never ends" in words:
        monkeypatch.setattr(trial, "_SECONDS", 0.2)
    report = check(names_in(changed(right, bug)))
    assert list(failures(report)) == [name]
    assert words in report[name].reason
    assert report[name].status == "wrong"
    assert not report.passed


@pytest.mark.parametrize(
    "body",
    ["pass", "...", '"""To do."""', "return None", "raise NotImplementedError('later')"],
)
def test_a_stub_is_not_yet_written(body):
    report = check(names_in(f"def totalHand(hand):\n    {body}"))
    assert {verdict.status for verdict in report} == {"not yet written"}


def test_one_function_is_checked_without_the_others():
    names = names_in(PLAIN)
    del names["getCardValue"]
    report = check(names["totalHand"])
    assert [verdict.name for verdict in report] == ["totalHand"]
    assert report.passed
    assert "getCardValue" not in names


def test_what_is_not_homework_is_refused(tmp_path):
    with pytest.raises(ValueError, match="not one of the fourteen"):
        check(len)
    with pytest.raises(TypeError, match="no brackets"):
        check(21)
    with pytest.raises(FileNotFoundError):
        check(tmp_path / "missing.py")
    with pytest.raises(FileNotFoundError, match=r"no quotes: check\(totalHand\)"):
        check("totalHand")
    with pytest.raises(IsADirectoryError):
        check(tmp_path)


def test_a_report_draws_the_cards_and_keeps_a_students_text_as_text():
    module = ModuleType("ada")
    exec("def totalHand(hand): return '<img>'", vars(module))
    report = check(module)
    assert "ada: 0 of 14" in str(report)
    assert "wrong: totalHand(ace) gave the text '<img>'; it should be the number 11" in str(report)
    html = report._repr_html_()
    assert html.count("<svg") == 1
    assert "Ace of spades" in html
    assert "<img>" not in html


def test_files_are_checked_as_they_come(tmp_path):
    (tmp_path / "=ada.py").write_text(PLAIN + "playGame(500)", encoding="utf-8-sig")
    (tmp_path / "bob.py").write_text(changed("def deal(deck, hand):", "def deal(deck, hand)"))
    (tmp_path / "cy.ipynb").write_text("not a notebook")
    ada, bob, cy = check_files([tmp_path])
    assert ada.passed
    assert list(failures(bob)) == ["deal"]
    assert "syntax error" in bob["deal"].reason
    assert cy["deal"].status == "not checked"
    assert str(check(tmp_path / "cy.ipynb")) == str(cy)

    rows = list(csv.reader(io.StringIO(checks_csv([ada, bob, cy]).decode("utf-8-sig"))))
    assert [row[:2] for row in rows[1:]] == [["'=ada", "14"], ["bob", "13"], ["cy", "0"]]
    assert rows[2][rows[0].index("deal")] == "0"


def test_a_file_may_be_named_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "week1").mkdir()
    (tmp_path / "week1" / "ada.py").write_text(PLAIN)
    monkeypatch.chdir(tmp_path)
    assert check("week1/ada.py").passed


def test_a_winners_name_in_quotes_is_told_from_the_constant():
    report = check(names_in("def checkHands(mine, theirs): return 'DEALER'")["checkHands"])
    assert "gave the text 'DEALER'; it should be " in report["checkHands"].reason


@pytest.mark.parametrize(
    "source",
    [
        "def initializeDeck():\n    raise NotImplementedError\n    return list(range(52))",
        "def initializeDeck():\n    deck = list(range(52))\n    raise NotImplementedError",
        "def initialiseDeck():\n    return list(range(52))",
    ],
)
def test_a_student_is_told_why_a_written_function_may_not_be_found(source):
    report = check(names_in(source))
    for shown in str(report), report._repr_html_():
        assert shown.count("spelling") == shown.count("raise NotImplementedError") == 1
    assert "spelling" not in str(check(classic.deal))


def test_a_file_that_cannot_be_run_gets_its_reason_and_no_list(tmp_path):
    (tmp_path / "cy.docx").write_text("An essay")
    report = check(tmp_path / "cy.docx")
    assert str(report) == "cy: 0 of 14 functions passed.\ncy.docx is not a .py or .ipynb file."
    assert "<table" not in report._repr_html_()
