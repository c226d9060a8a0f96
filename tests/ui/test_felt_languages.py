"""The felt, the status line, a replay, History and Games follow the visitor's language."""

import re

import pytest

import bjwidgets as bj
from bjwidgets.locale import Currency, speaking
from bjwidgets.locale.catalogues import voice_of
from bjwidgets.ui.panels.history import _read_round


def choose(screen, language, currency=Currency.EUR):
    controller = screen.widget._controller
    controller._run(lambda: controller.session.choose(language=language, currency=currency))
    controller._run.changed()


@pytest.fixture
def ada(show):
    """Ada has 5 and 6 against a king. A hit brings her a jack, and the dealer has 17."""
    screen = show(bj.Table(players=["Ada"], stack="5h 7c 6d Ks Jh"))
    screen.click("Deal")
    return screen


def test_the_felt_follows_a_change_of_language_in_mid_hand(ada):
    before = ada.table.view()
    english_print = ada.text("bj-print")
    choose(ada, "de")
    assert ada.text("bj-status") == "Der Dealer hat keinen Blackjack. Ada: 11. Du bist dran."
    assert ada.cards() == ["Herz-5", "Karo-6"]
    assert ada.cards("bj-dealer") == ["Verdeckte Karte", "Pik-König"]
    assert ada.text("bj-print") != english_print
    assert {"ziehen", "stehen", "doppeln"} <= ada.enabled_moves()
    choose(ada, "es")
    assert ada.cards("bj-dealer") == ["Carta boca abajo", "Rey de picas"]
    assert ada.table.view() == before
    assert before.up_card.name == "King of spades"


def test_a_result_on_show_follows_the_language_and_the_currency(ada):
    ada.click("Hit")
    choose(ada, "es")
    assert ada.text("bj-status").startswith("El crupier tiene 17. Ada gana 5 €.")
    assert "21 Gana +5 €" in ada.text("bj-seats")


def test_a_screen_reader_hears_each_card_in_the_language(ada):
    choose(ada, "de")
    ada.click("Ziehen")
    assert "Ada: Herz-Bube. Dealer: Kreuz-7." in ada.text("bj-status")


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_points_leave_no_currency_sign_on_the_felt_or_in_history(ada, language):
    ada.click("Hit", "History")
    choose(ada, language, Currency.POINTS)
    for part in ("bj-felt", "bj-status", "bj-controls", "bj-history"):
        assert ada.markup(part)
        assert not re.search("[$€£]", ada.markup(part)), part


def test_history_and_a_replay_follow_the_language(ada):
    ada.click("Hit", "History")
    choose(ada, "de")
    assert "Ziehen Gewinn +5 €" in ada.text("bj-round")
    assert "1.005 €" in ada.text("bj-totals")
    ada.click("Runde 1", "Weiter")
    assert "Ada zieht den Herz-Buben und hat 21." in ada.text("bj-status")
    choose(ada, "es")
    assert "Ada saca la jota de corazones y suma 21." in ada.text("bj-status")
    ada.click("Volver al historial")
    assert "Gana +5 €" in ada.text("bj-round")


@pytest.mark.parametrize(
    ("language", "typed", "number"),
    [
        ("de", "1.000", 1000),
        ("de", "#12", 12),
        ("de", "2.5", None),
        ("de", "1,000", None),
        ("en", "1,000", 1000),
        ("en", "2,5", None),
    ],
)
def test_a_round_is_typed_in_the_languages_way(language, typed, number):
    with speaking(voice_of(language)):
        assert _read_round(typed) == number


def test_the_seat_form_and_its_question_follow_the_language(show):
    screen = show(bj.Table(players=["Ada"]))
    choose(screen, "es")
    screen.click("Añadir jugador")
    screen.fill("Quién", "Bot: imita al crupier")
    choose(screen, "de")
    assert screen.text("bj-seat-form") == "Platz 2"
    screen.click("Platz nehmen")
    assert [(seat.name, seat.bot) for seat in screen.table.view().seats][1] == ("Copión", "dealer")
    screen.click("Ada bearbeiten", "Tisch verlassen")
    choose(screen, "es")
    assert "su saldo de 1.000 €" in screen.text("bj-question")
    screen.click("Sí, dejar la mesa")
    assert list(screen.table.players) == ["Copión"]


def test_a_listed_game_is_written_in_the_readers_voice_not_the_players(visit):
    played = visit(query="seed=1&lang=de&currency=EUR")
    played.table.rename(played.table.view().seats[0].name, "Ada")
    played.click("Geben", "Stehen")
    balance = played.table.balance("Ada")
    reader = visit(query="seed=2")
    reader.click("Games")
    assert f"Ada ${balance:,.0f}" in reader.text("bj-item")
    choose(reader, "de", Currency.POINTS)
    assert f"Ada {balance:,.0f} Pkt".replace(",", ".") in reader.text("bj-item")
