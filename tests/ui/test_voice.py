"""How a visitor comes by their language and their currency."""

import json
import re
from concurrent.futures import Future
from pathlib import Path

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.core.waiting import NotYet, Overdue
from bjwidgets.locale import Currency
from bjwidgets.locale.catalogues import InstalledShelf, take_catalogues_from
from bjwidgets.session.address import read_query
from bjwidgets.session.settings import Pace, Settings
from bjwidgets.session.voice_names import browsers_language, read_currency, read_language
from bjwidgets.ui import page

DATA = Path(__file__).parents[1] / "data"
MORE = {"More": "en", "Más": "es", "Mehr": "de"}


def language_on(screen):
    (more,) = screen.find("bj-more")
    return MORE[more.description]


def open_settings(screen):
    (button,) = screen.find("bj-tab-settings")
    button.click()


def pick(screen, label, option):
    screen.control(label, w.Dropdown).label = option


@pytest.fixture
def come(show, monkeypatch):
    """Give a function that opens the page in a browser that asks for some languages."""

    def come_(query="", languages=("en-GB",), browser="ada"):
        monkeypatch.setenv("SERVER_SOFTWARE", "voila/0")
        monkeypatch.setenv("QUERY_STRING", query)
        screen = show(page())
        screen.send("hello", id=browser, url="http://localhost:8866/", languages=list(languages))
        return screen

    return come_


@pytest.mark.parametrize("typed", ["es", " ES ", "es-ES", "es_MX", "es-419", "es\r\n"])
def test_a_language_is_read_as_people_type_it(typed):
    assert read_language(typed) == "es"


@pytest.mark.parametrize("typed", ["EUR", " eur ", "€", "Euros", Currency.EUR])
def test_a_currency_is_read_as_people_type_it(typed):
    assert read_currency(typed) is Currency.EUR


@pytest.mark.parametrize("bad", ["tlh", "", "est", "../de", 7, ["es"]])
def test_play_names_the_choices_for_a_bad_value(bad):
    with pytest.raises(ValueError, match=r"lang must be one of en, .*es.*, not"):
        bj.play(lang=bad)
    with pytest.raises(ValueError, match="currency must be one of USD, EUR, GBP, points, not"):
        bj.play(currency=bad)


@pytest.mark.parametrize(
    ("tags", "language"),
    [([], "en"), (["tlh"], "en"), (["tlh", "es-AR", "de"], "es"), (["en-US", "de"], "en")],
)
def test_the_browsers_first_language_that_we_have_is_taken(tags, language):
    assert browsers_language(tags) == language


def test_the_address_beats_settings_which_beat_the_browser(come):
    first = come(languages=["de-AT"])
    assert language_on(first) == "de"
    open_settings(first)
    pick(first, "Sprache", "English")
    assert language_on(first) == language_on(come(languages=["de-AT"])) == "en"
    assert language_on(come("lang=es", languages=["de-AT"])) == "es"
    pick(first, "Language", "The browser's")
    assert language_on(first) == language_on(come(languages=["de-AT"])) == "de"


def test_the_address_holds_for_one_visit_even_if_other_settings_change(come):
    guest = come("lang=es&currency=points")
    open_settings(guest)
    pick(guest, "Ritmo", "Rápido")
    assert "Veintiuna" in guest.text("bj-heading")
    later = come()
    open_settings(later)
    chosen = [later.control(name, w.Dropdown).label for name in ("Pace", "Language", "Currency")]
    assert chosen == ["Fast", "The browser's", "Dollars"]
    assert "Blackjack" in later.text("bj-heading")


def test_a_change_in_mid_hand_loses_nothing_and_makes_no_widgets(come):
    screen = come("stack=10s,9h,6d,10c,5h")
    open_settings(screen)
    pick(screen, "Pace", "Instant")
    screen.click("Deal")
    view = screen.table.view()
    widgets = set(screen.walk())
    pick(screen, "Language", "Deutsch")
    pick(screen, "Währung", "Euro")
    assert view.in_round
    assert screen.table.view() == view
    assert set(screen.walk()) == widgets
    assert screen.control("Tempo", w.Dropdown).label == "Sofort"


def test_neither_parameter_changes_which_game_an_address_means(come):
    for plain in ("", "rules=vegas&seed=42", "rounds=5&seed=42"):
        dressed = read_query(f"{plain}&lang=de&currency=%E2%82%AC")
        assert (dressed.language, dressed.currency, dressed.problems) == ("de", Currency.EUR, [])
        assert (dressed.address, dressed.setup) == (
            read_query(plain).address,
            read_query(plain).setup,
        )
    first = come("seed=42")
    first.click("Deal")
    assert come("seed=42&lang=de&currency=GBP").table.view() == first.table.view()


def test_an_addresses_problems_are_told_in_the_visitors_language(come):
    screen = come("lang=tlh&colour=red", languages=["de"])
    assert "unbekannten Namen: 'colour'" in screen.text("bj-notice")
    assert "zur Wahl, nicht 'tlh'" in screen.text("bj-notice")
    screen.click("OK")
    assert "colour" not in screen.text("bj-notice")


def test_a_new_games_player_is_named_in_the_language(come):
    assert come(languages=["es"]).table.view().seats[0].name == "Jugador 1"
    assert bj.Table().view().seats[0].name == "Player 1"


def test_tables_in_one_notebook_keep_their_own_voices(show):
    table = bj.Table()
    spanish = show(bj.play(table, lang="es", currency="points"))
    browsers = show(bj.play(table))
    for screen in (spanish, browsers):
        screen.send("hello", id=None, url="http://localhost/", languages=["de"])
    table.bet("Player 1", 10)
    assert (language_on(spanish), language_on(browsers)) == ("es", "de")
    assert "Veintiuna" in spanish.text("bj-heading")
    assert "Blackjack" in browsers.text("bj-heading")


def test_a_notebook_says_that_it_is_guessing_until_the_browser_has_spoken(show):
    assert not show(bj.play(lang="de")).find("bj-guessing")
    screen = show()
    assert screen.find("bj-guessing")
    screen.send("hello", id=None, url="http://localhost/")
    assert not screen.find("bj-guessing")


def test_a_teachers_links_carry_the_currency_and_not_the_language(come):
    teacher = come("lang=en&currency=points", browser="teacher")
    teacher.click("House rules", "Vegas")
    assert re.search(r"\?(\S+)", teacher.text("bj-panel"))[1] == "rules=vegas&currency=points"
    teacher.click("Invite", "Set a challenge")
    link = re.search(r"\?(\S+)", teacher.text("bj-board-link"))[1]
    assert "lang" not in link
    in_dollars = read_query(link.replace("&currency=points", ""))
    assert in_dollars.challenge is not None
    assert read_query(link).challenge == in_dollars.challenge
    student = come(link, languages=["de"], browser="student")
    assert "Einundzwanzig" in student.text("bj-heading")


class SlowShelf(InstalledShelf):
    """Has its catalogues only after a wait, as the static site does."""

    def __init__(self):
        self.asked_for = set()
        self.error = NotYet
        self.news = Future()

    def compiled(self, language):
        self.asked_for.add(language)
        if self.error:
            raise self.error("It has not come.", self.news)
        return super().compiled(language)

    def report(self, error):
        news = self.news
        self.error = error
        self.news = Future()
        news.set_result(None)


@pytest.fixture
def shelf():
    slow = SlowShelf()
    take_catalogues_from(slow)
    yield slow
    take_catalogues_from(InstalledShelf())


def test_a_page_waits_for_its_language_and_fetches_no_other(shelf, come):
    screen = come("lang=es", languages=["de"])
    assert screen.find("bj-waiting")
    shelf.report(None)
    assert not screen.find("bj-waiting")
    assert (language_on(screen), shelf.asked_for) == ("es", {"es"})
    assert screen.table.view().seats[0].name == "Jugador 1"
    assert screen.text("bj-notice") == ""


def test_a_language_that_is_late_does_not_hold_up_the_game(shelf, come):
    screen = come("currency=points", languages=["de"])
    shelf.report(Overdue)
    assert not screen.find("bj-waiting")
    assert "Twenty-one" in screen.text("bj-heading")
    assert screen.text("bj-notice").count("It has not come.") == 1
    screen.click("OK")
    shelf.report(Overdue)
    assert screen.text("bj-notice") == ""
    shelf.report(None)
    assert language_on(screen) == "de"


def test_a_language_that_is_given_up_for_another_stays_away_when_it_comes(shelf, come):
    screen = come()
    open_settings(screen)
    pick(screen, "Language", "Deutsch")
    assert "It has not come." in screen.text("bj-notice")
    pick(screen, "Language", "English")
    shelf.report(None)
    assert (language_on(screen), screen.text("bj-notice")) == ("en", "")


def test_stored_settings_open_whether_older_or_newer():
    stored = json.loads((DATA / "settings-2.json").read_text(encoding="utf-8"))
    settings = Settings(pace=Pace.FAST, language="de", currency=Currency.POINTS)
    assert Settings.from_note(stored) == settings
    assert settings.as_note() == stored
    assert Settings.from_note({"Pace": "Fast"}) == Settings(pace=Pace.FAST)
    assert Settings.from_note({"Language": "tlh", "Currency": "JPY"}) == Settings()
