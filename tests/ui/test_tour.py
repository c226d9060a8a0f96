"""Every screen follows a change of language, and none speaks of money at a table of points."""

import html
import re
from functools import partial

import ipywidgets as w
import pytest

from bjwidgets.locale import Currency, catalogues
from bjwidgets.ui import panels
from bjwidgets.ui.panels.drills.count_drill import CountDrill
from tests.tour import made_up, route
from tests.tour.visitor import Visitor
from tools.catalogues import write

MONEY = re.compile(r"[$€£¢]|\b(dollars?|euros?|pounds?|(?<!per )cents?)\b", re.IGNORECASE)
#: The menu that chooses a currency has to name them all.
CURRENCY_CHOICES = {"Dollars", "Euros", "Pounds"}
#: A player who was named in English keeps that name.
GIVEN_NAMES = re.compile(r"\b(Player 1|Basic|Counter|Copycat|The class)\b")
#: Settings has listed the languages already, so the made-up one takes the place of one of them.
STAND_IN = "de"


def words_in(markup):
    """Return the pieces of text in some HTML, with its tooltips and accessible names."""
    names = re.findall(r'\b(?:aria-label|title|alt|data-words)="([^"]*)"', markup)
    without_code = re.sub(r"<(code|style)\b.*?</\1>", "<br>", markup, flags=re.DOTALL)
    return [html.unescape(piece) for piece in names + re.split("<[^>]*>", without_code)]


class WidgetVisitor(Visitor):
    def __init__(self, screen, look):
        super().__init__([], look)
        self._screen = screen
        self._controller = screen.widget._controller

    def _inside(self, css_class):
        return [each for box in self._screen.find(css_class) for each in self._screen.walk(box)]

    def controls(self, within):
        kinds = (w.Button, w.Text, w.Textarea, w.Dropdown, w.Checkbox)
        found = [each for each in self._inside(within) if isinstance(each, kinds)]
        return [(each.description, each) for each in found if not each.disabled]

    def work(self, handle, value=None):
        if isinstance(handle, w.Button):
            handle.click()
        elif isinstance(handle, w.Dropdown):
            handle.index = value
        else:
            handle.value = value

    def options(self, handle):
        return list(handle._options_labels)

    def texts(self, css_class):
        texts = []
        for box in self._screen.find(css_class):
            parts = [each.value for each in self._screen.walk(box) if isinstance(each, w.HTML)]
            texts.append(html.unescape(re.sub("<[^>]*>", " ", "".join(parts))).strip())
        return texts

    def catch_up(self):
        self._controller._run(self._controller.session.poll)

    def change(self, **settings):
        """Change a setting as its menu would, but leave open whatever is open."""
        self._controller._make.hear(partial(self._controller.session.choose, **settings))

    def words(self):
        """Return all that can be read or heard on the screen."""
        found = []
        unseen = [each for each in self._inside("bj-empty") if "bj-edit" in each._dom_classes]
        for widget in self._screen.walk():
            if widget in unseen:  # the style sheet hides a free seat's pencil
                continue
            for trait in "description", "tooltip", "placeholder":
                found.append(getattr(widget, trait, None) or "")
            if isinstance(widget, w.HTML):
                found += words_in(widget.value)
            if isinstance(widget, w.Dropdown):
                found += self.options(widget)
        return found


@pytest.fixture(scope="module")
def folder_of_languages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    write(folder / f"{STAND_IN}.po", made_up.catalogue())
    return folder


def turn_card_at_once(drill):
    drill._turn_card(drill._run)


@pytest.fixture
def take(visit, monkeypatch, folder_of_languages):
    """Give a function that takes a leg of the tour in English, and calls `look` at each stop."""
    monkeypatch.setattr(catalogues, "FOLDER", folder_of_languages)
    catalogues.take_catalogues_from(catalogues.InstalledShelf())
    # With no event loop there are no timers, so the counting drill's cards go by at once.
    monkeypatch.setattr(CountDrill, "_wait_for_next_card", turn_card_at_once)

    def take_(leg, look):
        def open_link(name, query):
            visitor = WidgetVisitor(visit(name, query), look)
            visitor.change(currency=Currency.POINTS)
            return visitor

        leg(open_link)

    yield take_
    catalogues.take_catalogues_from(catalogues.InstalledShelf())


def faults_on(take, leg):
    """Return each text that speaks of money or stays English, with the first screen that has it."""
    found = {}

    def look(visitor, screen):
        for text in visitor.words():
            if MONEY.search(text) and text not in CURRENCY_CHOICES:
                found.setdefault(f"money: {text}", screen)
        visitor.change(language=STAND_IN)
        for text in visitor.words():
            if made_up.has_english(GIVEN_NAMES.sub("", text)):
                found.setdefault(f"English: {text}", screen)
        visitor.change(language="en")

    take(leg, look)
    return found


@pytest.mark.parametrize("leg", route.LEGS)
def test_no_money_with_points_and_no_english_after_a_change_of_language(take, leg):
    found = faults_on(take, leg)
    assert not found, route.listed(found)


def test_a_label_that_stays_english_and_a_currency_sign_are_found(take):
    def leg(visit):
        visitor = visit("ada", "")
        [(_label, button)] = visitor.controls("bj-sound")
        button.tooltip = "Win $5"
        visitor.change = lambda **_settings: None
        visitor.look("the table")

    assert {"money: Win $5", "English: Win $5", "English: Deal"} <= faults_on(take, leg).keys()


def test_the_tour_fails_when_a_tab_is_added(take, monkeypatch):
    tabs = panels.tabs

    def with_one_more(*parts):
        usual = tabs(*parts)
        return [*usual, usual[-1]._replace(name="extra")]

    monkeypatch.setattr(panels, "tabs", with_one_more)
    with pytest.raises(AssertionError, match="every tab"):
        faults_on(take, route.one_player)


def test_the_made_up_language_is_40_per_cent_longer_and_keeps_places_and_tags():
    assert made_up.translate("<b>{name}</b> stands") == "<b>{name}</b> ššţááñðšš"
    messages = [each for each in made_up.catalogue() if each.id and not each.pluralizable]
    plain = [each for each in messages if not re.search("[<{]", each.id)]
    english = sum(len(each.id) for each in plain)
    assert sum(len(each.string) for each in plain) / english == pytest.approx(1.4, abs=0.02)
