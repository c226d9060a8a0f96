"""House rules, How to play, the tabs, the page's address and the sounds."""

import dataclasses
import re

import pytest

import bjwidgets as bj
from bjwidgets.core import rule_sentences
from bjwidgets.core.setup import Setup
from bjwidgets.session.address import read_query
from bjwidgets.ui import page
from bjwidgets.ui.text import rule_text
from bjwidgets.ui.text.rule_text import LABELS
from tests.strategies import FLAGS, OPTIONAL_RULES, flipped


def test_every_rule_can_be_edited():
    assert set(LABELS) == {field.name for field in dataclasses.fields(bj.Rules)}


def described(rules):
    return rule_sentences.choices(rules), rule_text.table_terms(rules)


@pytest.mark.parametrize("flag", FLAGS)
def test_every_rule_is_described(flag):
    rules = bj.Rules(dealer_peeks=False)
    assert described(rules) != described(flipped(rules, flag))


@pytest.mark.parametrize("name", OPTIONAL_RULES)
def test_each_choice_of_an_optional_rule_has_a_description_of_its_own(name):
    choices = bj.Rules.CHOICES[name]
    descriptions = {str(described(bj.Rules(**{name: choice}))) for choice in choices}
    assert len(descriptions) == len(choices)


@pytest.mark.parametrize("name", sorted({*OPTIONAL_RULES, *rule_text.CHOICE_WORDS}))
def test_each_choice_goes_from_its_menu_to_a_link_and_a_game(show, name):
    screen = show()
    for choice in reversed(bj.Rules.CHOICES[name]):  # the default last, so that each is a change
        words = str(rule_text.CHOICE_WORDS[name][choice])
        screen.click("House rules")
        screen.fill(str(LABELS[name]), words)
        link = re.search(r"rules=\S*", screen.text("bj-panel"))[0]
        screen.click("New game", "Yes")
        assert screen.table.rules == read_query(link).rules == bj.Rules(**{name: choice})


def test_a_real_casinos_game_is_set_in_the_form(show):
    screen = show()
    screen.click("House rules", "European")
    assert "0.66%" in screen.text("bj-edge")
    screen.fill(str(LABELS["original_bets_only"]), True)
    screen.fill(str(LABELS["surrender"]), True)
    screen.fill(str(LABELS["surrender_against_ace"]), False)
    link = "rules=european&original_bets_only=yes&surrender=yes&surrender_against_ace=no"
    assert link in screen.text("bj-panel")
    screen.click("New game", "Yes")
    assert screen.table.rules == read_query(link).rules
    assert "Early surrender (not vs ace) · No peek, original bets only" in screen.text("bj-print")


def test_the_page_says_why_a_lost_hand_cost_nothing(show):
    rules = bj.EUROPEAN.replace(original_bets_only=True)
    screen = show(bj.Table(rules, ["Ada"], stack="8 A 8 K 10 10"))
    screen.table.bet("Ada", 10)
    screen.click("Deal", "Split", "Stand", "Stand")
    assert "takes original bets only. Ada loses $10." in screen.text("bj-status")
    assert screen.text("bj-seats").count("Bet back") == 1
    screen.click("History")
    assert "Bet back" in screen.text("bj-panel")


def test_a_new_game_asks_first(show):
    screen = show(bj.Table(players=["Ada", "Bo"]))
    old = screen.table
    screen.click("House rules", "Vegas")
    screen.fill("Decks", 2)
    screen.fill("Maximum bet", " ")
    screen.click("New game", "Keep playing")
    assert screen.table is old
    screen.click("New game", "Yes")
    assert screen.table.rules == bj.VEGAS.replace(decks=2, max_bet=None)
    assert screen.table.players == ("Ada", "Bo")
    assert "hits soft 17" in screen.text("bj-print")


def test_impossible_rules_start_nothing(show):
    screen = show()
    screen.click("House rules")
    screen.fill("Minimum bet", "$500")
    assert "below the minimum bet" in screen.text("bj-verdict")
    screen.click("New game")
    assert "below the minimum bet" in screen.notice
    assert screen.table.rules == bj.CASINO


def test_help_and_felt_follow_the_rules(show):
    screen = show(bj.Table(bj.CLASSIC))
    screen.click("How to play")
    assert "blackjack 1 to 1" in screen.text("bj-panel")
    assert "Double" not in screen.text("bj-panel")
    assert "Early surrender" in show(bj.Table(bj.Rules(dealer_peeks=False))).text("bj-print")


@pytest.mark.parametrize("text", ["rules=vegas&seed=42", "Rules=+VEGAS&seed=042+&theme=dark"])
def test_the_address_is_read(text):
    assert read_query(text) == read_query("rules=vegas&seed=42")
    assert read_query(text).setup == Setup(bj.VEGAS.replace(penetration=0), 42)


@pytest.mark.parametrize(
    "text", ["rules=reno", "rules=", "seed=4.5", "seed=", "seed=" + "9" * 5000]
)
def test_an_unknown_value_is_reported(show, monkeypatch, text):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0")
    monkeypatch.setenv("QUERY_STRING", text)
    screen = show(page())
    assert text.partition("=")[0] in screen.notice
    assert len(screen.notice) < 250
    assert screen.table.rules == bj.CASINO
    assert screen.table.seed is None


def test_a_new_game_names_those_who_lose_their_seat(show):
    screen = show(bj.Table(players=["Ada", "Bo"]))
    screen.click("House rules", "Classic", "New game")
    assert "no seat for Bo" in screen.text("bj-verdict")


@pytest.mark.parametrize(
    ("label", "value"),
    [("Minimum bet", "x"), ("Minimum bet", "0"), ("Maximum bet", "2"), ("First card", True)],
)
def test_house_rules_refuses_in_its_own_words(show, label, value):
    screen = show()
    screen.click("House rules")
    screen.fill(label, value)
    assert screen.text("bj-verdict")
    assert "_" not in screen.text("bj-verdict")


def test_the_cut_card_is_mentioned_only_where_there_is_one(show):
    screen = show()
    screen.click("House rules")
    assert "cut card gives the house" in screen.text("bj-edge")
    screen.click("Classic")
    assert "cut card" not in screen.text("bj-edge")


def test_six_tabs_show(show):
    [tabs] = show().find("bj-tabs")
    assert len([each for each in tabs.children if "bj-tab" in each._dom_classes]) == 6


def keys_that_work(screen):
    """Return the key of every control, shown or hidden, as its CSS class names it."""
    keys = set()
    for widget in screen.widget._controller._make._made:
        for css_class in getattr(widget, "_dom_classes", ()):
            if css_class.startswith("bj-key-"):
                keys.add(css_class.removeprefix("bj-key-"))
    return keys


def test_how_to_play_lists_every_key(show):
    screen = show(bj.Table(bj.VEGAS))
    screen.click("How to play")
    keycaps = re.findall("<kbd>(.*?)</kbd>", screen.markup("bj-panel"))
    listed = set(" ".join(keycaps).lower().split())
    spelt = {"help": "?", "escape": "esc", "left": "←", "right": "→"}
    spelt |= dict.fromkeys("12345", "1–5")
    assert {spelt.get(key, key) for key in keys_that_work(screen)} == listed


def test_a_new_game_says_that_a_notebooks_table_is_still_the_old_one(show):
    table = bj.Table()
    screen = show(table)
    screen.click("House rules", "New game", "Yes")
    assert "still the old game" in screen.notice
    assert ".table" in screen.notice
    screen.click("Games")
    assert "Casino rules" in screen.text("bj-item")
    screen.click("Reopen")
    assert screen.table is table
    assert screen.notice == ""


@pytest.mark.parametrize(
    ("stack", "result"),
    [("A 9 K 8", "natural"), ("10 9 10 8", "win"), ("10 9 7 8", "push"), ("9 9 7 8", "lose")],
)
def test_each_result_has_its_sound(show, stack, result):
    screen = show(bj.Table(stack=stack))
    screen.click("Deal")
    if screen.table.turn:
        screen.click("Stand")
    assert screen.find("bj-bridge")[0].sounds["cues"][-2:] == ["card", result]
