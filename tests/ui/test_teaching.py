"""House rules, Invite, Games and the board, as a teacher uses them together."""

import dataclasses
import re

import ipywidgets as w

import bjwidgets as bj
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.challenge.result_code import write_code
from bjwidgets.locale.catalogues import languages
from bjwidgets.session.settings import BROWSERS_LANGUAGE, Settings
from tests.challenge.students import played, timid

HOMEWORK = Challenge.of(bj.VEGAS, 42, 3)


def link_on(screen):
    return re.search(r"Its link: \S+\?(\S+)", screen.text("bj-panel"))[1]


def paste(screen, *names):
    codes = [write_code(played(timid, HOMEWORK, name)[0]) for name in names]
    screen.click("Invite", "Paste codes")
    screen.fill("Chat log", "\n".join(codes))
    screen.click("Open their board")


def test_the_same_deals_for_everyone_is_one_tick(visit):
    teacher = visit("teacher")
    teacher.click("House rules", "Vegas")
    teacher.fill("The same deals", True)
    link = link_on(teacher)
    assert re.fullmatch(r"rules=vegas&seed=\d+", link)
    teacher.fill("The same deals", False)
    assert link_on(teacher) == "rules=vegas"
    teacher.fill("The same deals", True)
    teacher.click("New game", "Yes", "Deal")
    student = visit("student", link)
    student.click("Deal")
    assert student.cards("bj-felt") == teacher.cards("bj-felt")
    assert "everyone gets the same deals" in teacher.text("bj-title")


def test_a_challenge_has_the_rules_that_were_chosen_and_names_them(visit):
    teacher = visit()
    teacher.click("Invite")
    assert "Casino rules." in teacher.text("bj-panel")
    teacher.click("House rules", "European", "Invite")
    assert "European rules." in teacher.text("bj-panel")
    teacher.click("House rules")
    teacher.fill("Insurance", False)
    teacher.click("Invite")
    assert "European rules (Insurance: no)." in teacher.text("bj-panel")
    teacher.click("Set a challenge")
    assert "rules=european&insurance=no&rounds=20" in teacher.text("bj-board-link")


def test_invite_leads_back_to_the_board(visit):
    teacher = visit()
    teacher.click("Invite", "Set a challenge")
    link = teacher.text("bj-board-link")
    teacher.click("Back to the table", "Invite", "Back to the board")
    assert teacher.text("bj-board-link") == link


def test_codes_pasted_under_invite_open_their_board_where_an_entry_can_be_removed(visit):
    teacher = visit()
    paste(teacher, "Ada", "<b>Bo")
    assert "2 new results" in teacher.text("bj-pasted")
    assert "3 rounds, Vegas rules" in teacher.text("bj-board-title")
    teacher.click("Remove an entry")
    menu = teacher.control("Entry", w.Dropdown)
    menu.label = next(label for label, _ in menu.options if "Bo" in label)
    teacher.click("Remove")
    assert "Remove <b>Bo" in teacher.text("bj-question")
    assert "<b>Bo" in teacher.text("bj-board-ranks")
    teacher.click("Yes")
    assert "Bo" not in teacher.text("bj-board-ranks")
    assert "Ada" in teacher.text("bj-board-ranks")


def test_hidden_names_stay_hidden_while_an_entry_is_removed(visit):
    teacher = visit()
    paste(teacher, "Ada", "Bo")
    teacher.click("Hide names", "Remove an entry")
    assert "Ada" not in str([label for label, _ in teacher.control("Entry", w.Dropdown).options])


def test_a_board_says_when_pasted_codes_have_opened_another(visit):
    teacher = visit()
    teacher.click("Invite", "Set a challenge", "Paste codes")
    teacher.fill("Chat log", write_code(played(timid, HOMEWORK)[0]))
    teacher.click("Add codes")
    assert "so this is their board" in teacher.text("bj-pasted")


def test_a_rejected_code_gives_away_no_hidden_name(visit):
    teacher = visit()
    paste(teacher, "Ada")
    teacher.fill("Chat log", write_code(played(timid, name="Secret")[0]))
    teacher.click("Hide names", "Add codes")
    assert "1 code did not count" in teacher.text("bj-pasted")
    assert "Secret" not in teacher.text("bj-board")
    teacher.click("Show names")
    assert "Secret" in teacher.text("bj-pasted")


def test_games_names_a_challenge_as_one(visit):
    student = visit(query="rules=vegas&rounds=5&seed=42")
    student.fill("Name", "Ada")
    student.click("Start")
    screen = visit()
    screen.click("Games")
    assert "Challenge: 5 rounds, Vegas rules" in screen.text("bj-item")
    assert "seed" not in screen.text("bj-item")
    assert "try" not in screen.text("bj-item")
    student.widget._controller.session.challenges.try_again()
    student.fill("Name", "Ada")
    student.click("Start")
    screen.click("Close", "Games")
    assert "Vegas rules · second try" in screen.text("bj-item")


def test_every_stored_choice_has_words_in_its_menu(show):
    screen = show()
    screen.click("Settings")
    screen.fill("Count", "Shown")
    [panel] = screen.find("bj-panel")
    *dropdowns, _note = panel.children
    menus = [[choice for _, choice in menu.options] for menu in dropdowns]
    assert len(menus) == len(dataclasses.fields(Settings))
    menus.remove([BROWSERS_LANGUAGE, *languages()])  # the one setting that is no enum
    assert all(choices == list(type(choices[0])) for choices in menus)
