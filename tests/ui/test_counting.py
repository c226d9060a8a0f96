"""Count systems, indices and their drills at the table."""

import re
import subprocess
import sys

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.core.cards import DECK
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import SYSTEMS
from bjwidgets.session.settings import SystemName
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.visitor import owner_of
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from tests.strategies import dealt

# The chart hits 16 against a 10, but this one has made the count +1, and standing better.
SIXTEEN = "4 9 5 10 7 K"
SETTINGS = {"count": "Count", "system": "Count system", "by": "Judge me by", "plays": "Index"}
SETTINGS |= {"decks": "Decks left", "rounding": "Round the count"}


@pytest.fixture(autouse=True)
def _known_indices(monkeypatch):
    def indices(rules, system):
        return Indices.from_text("h16S10>0,h12S3>2", rules, system)

    monkeypatch.setattr("bjwidgets.counting.indices.indices", indices)


@pytest.fixture
def timers(monkeypatch):
    """Give a list of the calls that wait for their time."""
    waiting = []
    monkeypatch.setattr(
        Runner, "later", lambda run, _seconds, handler: waiting.append(lambda: run(handler))
    )
    return waiting


def run_next(timers):
    timer = timers.pop()
    timer()


def choose(screen, **settings):
    """Change some settings, and return the screen."""
    screen.click("Settings")
    for name, value in settings.items():
        screen.fill(SETTINGS[name], value)
    screen.click("Close")
    return screen


def labels(screen, kind):
    """Return the labels of the controls of one kind that are on show."""
    return {each.description for each in screen.walk() if isinstance(each, kind)}


def read_count(text):
    return int(text.replace("−", "-"))


def test_the_releases_settings_open_with_no_indices(visit):
    note = {
        "Pace": "Fast",
        "Theme": "Dark",
        "Coach": "After the move",
        "Judge me by": "The exact shoe",
        "Count": "Quiz me",
    }
    Journal().keep_note(f"settings {owner_of('ada')}", note)
    screen = visit("ada")
    screen.click("Settings")
    shown = {label: screen.control(label, w.Dropdown).value for label in labels(screen, w.Dropdown)}
    defaults = {"Index plays": "Off", "Count system": "Hi-Lo", "Language": "", "Currency": "USD"}
    defaults |= {"Decks left": "exact", "Round the count": "floor"}
    assert shown == note | defaults


def test_stored_index_plays_keep_the_standard_that_was_stored_with_them(visit):
    note = {"Judge me by": "The chart", "Index plays": "All"}
    Journal().keep_note(f"settings {owner_of('ada')}", note)
    screen = visit("ada")
    screen.click("Settings")
    assert screen.control("Judge me by", w.Dropdown).value == "The chart"


def test_following_an_index_is_right_as_soon_as_index_plays_are_on(show):
    screen = show(dealt(SIXTEEN, "hit", bets={"Ada": 100}))
    choose(screen, by="The exact shoe", plays="The best 18").click("Coach", "Stand")
    assert screen.text("bj-advice").startswith("✓ Stand")
    assert "Judged by the index." in screen.text("bj-advice")


def test_every_system_is_offered():
    assert list(SystemName) == list(SYSTEMS)


def test_counting_is_out_of_sight_until_it_is_asked_for_and_is_then_remembered(visit):
    screen = visit()
    for tab in "Chart", "Practice":
        screen.click(tab)
        assert not {"Indices", "Index plays", "Counting"} & labels(screen, (w.Button, w.Dropdown))
    screen.click("Settings")
    assert "Count system" not in labels(screen, w.Dropdown)
    screen.fill("Judge me by", "The indices")
    screen.fill("Count system", "Zen")
    again = visit()
    again.click("Chart")
    assert again.text("bj-indices").startswith("Zen indices")
    choose(again, plays="Off").click("Settings")
    assert again.control("Judge me by", w.Dropdown).value == "The chart"


def test_counting_needs_no_numpy():
    code = """
import sys
import bjwidgets as bj
from tests.ui.screen import Screen

screen = Screen(bj.play())
screen.click("Settings")
screen.fill("Count", "Shown")
screen.fill("Judge me by", "The indices")
screen.fill("Count system", "KO")
screen.click("Deal")
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_count_is_in_the_chosen_system(show):
    screen = choose(show(dealt("5 9 7 4", decks=6)), count="Shown", system="Halves")
    assert screen.text("bj-count") == "Halves running count +3 · true count +0.5"
    assert choose(screen, system="KO").text("bj-count") == "KO running count −17"


@pytest.mark.parametrize(
    ("settings", "offered"),
    [
        ({}, set()),
        ({"count": "Shown"}, {"Decks left", "Round the count"}),
        ({"plays": "All", "system": "KO"}, set()),
        ({"count": "Shown", "system": "Red 7"}, set()),
        ({"plays": "All", "system": "Red 7"}, {"Round the count"}),
    ],
)
def test_ways_to_keep_a_count_are_offered_only_where_they_matter(show, settings, offered):
    screen = choose(show(), **settings)
    screen.click("Settings")
    assert labels(screen, w.Dropdown) & {"Decks left", "Round the count"} == offered
    assert ("not told apart" in screen.text("bj-panel")) == ("Red 7" in settings.values())


def test_the_way_of_keeping_a_count_is_remembered_and_drilled(visit, timers):
    choose(visit(), count="Shown", decks="To half a deck", rounding="Towards 0")
    screen = visit()
    screen.click("Practice", "Counting")
    how = "Estimate the decks left to the nearest 0.5. Round the count towards 0."
    assert screen.text("bj-feedback").endswith(how)
    screen.click("Start")
    for _ in range(20):
        run_next(timers)
    screen.type("Running count", "0")
    assert "True count, rounded towards 0?" in labels(screen, w.Text)


def test_the_count_line_and_the_coach_round_as_the_player_does(show):
    screen = show(dealt("10 9 6 10", decks=6, surrender=False))
    choose(screen, count="Shown", plays="All", decks="To a whole deck").click("Coach")
    assert screen.text("bj-count") == "Running count −1 · decks left 6 · true count −0.2"
    assert "rounds down to −1, so it says hit." in screen.text("bj-advice")
    choose(screen, rounding="Towards 0").click("Chart")
    assert screen.text("bj-count").endswith("true count 0")
    assert "rounds to 0, so it says stand." in screen.text("bj-advice")
    assert "Round the count towards 0." in screen.text("bj-indices")
    assert "rounded down" not in screen.text("bj-indices")


def test_the_count_is_not_passed_off_as_the_one_before_the_move(show):
    screen = choose(show(dealt(SIXTEEN, "hit")), count="Shown")
    screen.click("Coach")
    assert "Now:" not in screen.text("bj-coach")
    screen.click("Hit")
    assert re.search("Before that move:.* Now: Running count 0", screen.text("bj-coach"))
    assert "Now:" not in choose(screen, count="Hidden").text("bj-coach")


def test_the_quiz_is_in_the_chosen_system_and_the_felt_gives_no_figures(show):
    screen = show(bj.Table(stack="A 9 K 10 " * 3))
    choose(screen, count="Quiz me", system="Halves").click("Deal", "Deal", "Deal")
    assert screen.text("bj-furniture") == "Discards Shoe Round 3"
    screen.fill("Running count", "-10½")
    assert "✓ Right: the count is −10.5" in screen.text("bj-count")
    screen.click("History", "Replay")
    assert screen.text("bj-furniture") == "Discards Shoe Round 3"
    assert "in the shoe" in choose(screen, count="Shown").text("bj-furniture")


def test_the_coach_history_and_replay_judge_by_the_indices(show):
    screen = choose(show(dealt(SIXTEEN, "hit", bets={"Ada": 100})), plays="All")
    screen.click("Coach", "Chart")
    index = "Hi-Lo index: stand at 0 or more. The true count rounds down to 0, so it says stand."
    assert index in screen.text("bj-advice")
    assert screen.text("bj-call") == index
    assert re.findall(r"aria-current=true>(\w+)", screen.markup("bj-strategy")) == ["0"]
    screen.click("Hit")
    assert screen.text("bj-advice").startswith("✗ Hit")
    assert "Judged by the index." in screen.text("bj-advice")
    choose(screen, by="The chart", plays="The best 50")
    assert screen.text("bj-advice").startswith("✓ Hit")
    assert "Judged by the chart." in screen.text("bj-advice")
    choose(screen, by="The indices").click("History")
    wrong = r"✗ Hit on 16 against a 10 cost \$(\S+) .* was stand\. Hi-Lo index: stand at 0 or more"
    cost = re.search(wrong, screen.text("bj-advice"))[1]
    assert re.search(wrong, screen.text("bj-item"))[1] == cost
    assert f"−${cost}" in screen.text("bj-totals")
    assert "rounded down to 0" in screen.text("bj-item")
    choose(screen, count="Quiz me").click("History")
    for part in "bj-item", "bj-advice":
        assert "The true count was in that range" in screen.text(part)
    screen.click("Replay", "Next", "Next")
    assert re.search(wrong, screen.text("bj-advice"))[1] == cost


def test_nothing_is_judged_until_the_indices_have_come(show, monkeypatch):
    waiting = []
    monkeypatch.setattr(BackgroundWork, "start", lambda self, work: waiting.append((self, work)))
    screen = choose(show(dealt(SIXTEEN, "hit", bets={"Ada": 100})), by="The indices")
    screen.click("Coach", "Hit", "History")
    for part in "bj-advice", "bj-history":
        assert screen.text(part).startswith("Working out the Hi-Lo indices")
        assert not set("✓✗") & set(screen.text(part))
    [(background, work)] = waiting
    background._deliver(work())
    assert screen.text("bj-advice").startswith("✗ Hit")


def test_a_challenge_gives_no_count_or_index_and_is_judged_by_the_chart(visit):
    choose(visit(), by="The indices", count="Shown").click("Coach")
    screen = visit(query="seed=1&rounds=1")
    screen.fill("Name", "Ada")
    screen.click("Start")
    screen.click("Deal")
    assert not screen.find("bj-coach")
    assert [screen.control(tab).disabled for tab in ("Chart", "Practice")] == [True, True]
    screen.click("Stand", "History")
    assert "The game is what correct play" in screen.text("bj-totals")


def test_the_index_drill(show):
    screen = choose(show(), count="Shown")
    screen.click("Practice", "Index plays")
    assert "choose how many" in screen.text("bj-feedback")
    screen.fill("Index plays", "All")
    stand_from = {"16": 0, "12": 2}
    for _ in range(2):
        count, total = re.search(r"count (\S+) .*You: (\d+)", screen.text("bj-drill")).groups()
        screen.catch_up()
        [answers] = screen.find("bj-answers")
        buttons = {button.description: button for button in answers.children}
        right = "Stand" if read_count(count) >= stand_from[total] else "Hit"
        buttons[right].click()
        buttons["Hit"].click()  # made before the next hand was on the screen
        assert "was not played" in screen.notice
    assert screen.text("bj-score") == "Right so far: Index plays 2 of 2"


@pytest.mark.parametrize("name", ["Hi-Lo", "KO"])
def test_the_counting_drill(show, timers, name):
    screen = choose(show(), count="Shown", system=name)
    screen.click("Practice", "Counting", "Start", "Stop")
    run_next(timers)
    assert timers == []
    count = read_count(re.search(r"so far (\S+)", screen.text("bj-run"))[1])
    screen.click("Start")
    for _ in range(20):
        [card] = screen.cards("bj-run")
        value = next(each.value for each in DECK if each.name == card)
        count += SYSTEMS[name].tags[value - 1]
        run_next(timers)
    screen.type("Running count", "many")
    assert "whole number" in screen.notice
    screen.type("Running count", str(count))
    score = "Right so far: Running counts 1 of 1"
    if name == "Hi-Lo":
        assert "decks left." in screen.text("bj-run")
        screen.type("True count", "99")
        score += " · True counts 0 of 1"
    assert screen.text("bj-score") == score
    screen.click("Next run")
    assert ("no true count" in screen.text("bj-feedback")) == (name == "KO")


def test_the_counting_drill_keeps_its_verdict_and_its_speed_in_another_language(show, timers):
    screen = choose(show(), count="Shown", system="Halves")
    screen.click("Practice", "Counting")
    screen.fill("Time for each card", "½ second")
    screen.click("Start")
    for _ in range(20):
        run_next(timers)
    screen.type("Running count", "99.5")
    assert screen.text("bj-feedback").endswith("not +99.5.")
    controller = screen.widget._controller
    controller._run(lambda: controller.session.choose(language="de"))  # Practice stays open
    controller._run.changed()
    assert re.fullmatch(
        r"✗ Nein\. Der Running Count ist \S+, nicht \+99,5\.", screen.text("bj-feedback")
    )
    assert screen.control("Zeit pro Karte", w.Dropdown).label == "½ Sekunde"


def test_the_coach_and_the_count_follow_a_change_of_language_in_mid_hand(show):
    screen = choose(show(dealt("5 9 7 4", decks=6)), count="Shown", system="Halves")
    screen.click("Coach", "Settings")
    screen.fill("Language", "Español")
    assert screen.text("bj-advice").startswith("Plantarse con 12 contra un 4.")
    assert screen.text("bj-count") == "Cuenta corriente (Halves) +3 · cuenta real +0,5"
