"""A page in German and euros: what it reads and says, and what stays English behind it."""

import os
import subprocess
import sys

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.core.table import game_of
from bjwidgets.locale import Currency, speaking
from bjwidgets.locale.catalogues import languages, voice_of
from bjwidgets.storage import save_file
from bjwidgets.storage.journal import Journal
from bjwidgets.training import record_file
from bjwidgets.ui.text import rule_text

GERMAN = voice_of("de", Currency.EUR)
HIGH_STAKES = bj.Rules(bankroll=5000, max_bet=2000)


@pytest.fixture
def in_german(show):
    def in_german_(table=None, currency="EUR"):
        return show(bj.play(table, lang="de", currency=currency))

    return in_german_


def typed_in(screen, label):
    return " ".join(screen.control(label, w.Text).value.split())


def test_a_bet_is_typed_added_to_and_refused_in_german(in_german):
    screen = in_german(bj.Table(HIGH_STAKES, ["Ada"]))
    screen.type("Einsatz: Ada", "1.000")
    assert typed_in(screen, "Einsatz") == "1.000 €"
    screen.click("25\u00a0€ dazulegen")
    assert screen.table.view().seats[0].bet == 1025

    screen.type("Einsatz", "1,500")
    assert "1,50 € oder 1.500 €" in screen.notice
    screen.type("Einsatz", "2.001 Pkt")
    assert screen.notice == "Der Höchsteinsatz ist 2.000 €."
    assert screen.table.view().seats[0].bet == 1025


def test_a_draft_of_the_rules_outlasts_a_change_of_language(show):
    screen = show()
    screen.click("House rules")
    screen.type("Bankroll", "2,500")
    screen.type("Maximum bet", "lots")
    screen.fill("Double on", "none")
    screen.fill("Shuffle", 0.5)
    screen.click("Settings")
    screen.fill("Currency", Currency.EUR)
    screen.fill("Language", "de")
    screen.click("Hausregeln")
    assert typed_in(screen, "Guthaben") == "2.500 €"
    assert screen.text("bj-verdict").startswith("Höchsteinsatz: 'lots' ist kein Betrag.")

    screen.type("Höchsteinsatz", "1.000")
    screen.click("Neues Spiel", "Ja, neues Spiel")
    assert screen.table.rules == bj.Rules(
        bankroll=2500, max_bet=1000, double="none", penetration=0.5
    )


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("rules", [bj.CASINO, bj.CLASSIC, bj.EUROPEAN])
def test_in_points_the_rules_and_chips_have_no_currency_sign(show, language, rules):
    screen = show(bj.play(bj.Table(rules), lang=language, currency="points"))
    texts = [chip.description + chip.tooltip for chip in screen.find("bj-chip")]
    with speaking(voice_of(language, Currency.POINTS)):
        texts += [*rule_text.felt_lines(rules), *rule_text.table_terms(rules)]
    assert not set("$€£") & set("".join(texts))


def test_how_to_play_gives_each_button_its_own_key(in_german):
    screen = in_german(bj.Table(bj.VEGAS))
    screen.click("Anleitung")
    page = screen.text("bj-prose")
    for key in "hsdpr":
        (button,) = screen.find(f"bj-key-{key}")
        assert f"{key.upper()} {button.description}." in page


def table_with_a_failing_bot(heard):
    def bet(view):
        heard.append(repr(view))
        return 5 if view.round else 2500

    def play(view):
        heard.extend([repr(view), view._repr_svg_(), view.why_not("split")])
        return "insure"

    bot = bj.Bot("Bo", play=play, bet=bet)
    return bj.Table(HIGH_STAKES, ["Ada", bot], stack="10 10 9 9 " + "10 10 10 9 7 9")


def downloads_after_two_rounds(screen, deal, stand, *buttons):
    screen.table.bet("Ada", 1500)
    screen.click(deal, stand, deal, stand)
    files = []
    (bridge,) = screen.find("bj-bridge")
    bridge.download = lambda _name, data: files.append(data)
    screen.click(*buttons)
    return files


def test_bots_and_files_are_the_same_behind_a_german_page(show, in_german):
    heard_in_english = []
    screen = show(table_with_a_failing_bot(heard_in_english))
    english = downloads_after_two_rounds(
        screen, "Deal", "Stand", "Games", "Download", "Download CSV"
    )
    heard_in_german = []
    screen = in_german(table_with_a_failing_bot(heard_in_german))
    german = downloads_after_two_rounds(screen, "Geben", "Stehen", "Spiele", "Herunterladen", "CSV")

    assert heard_in_german == heard_in_english
    assert "Ada ($5,000)" in heard_in_german[0]
    assert german == english
    saved, sheet = german
    assert b"It bet 2500. The maximum bet is $2,000." in saved
    assert b"It chose insure. This table does not offer insurance." in saved
    assert b',1500,"push",0.00,' in sheet


def test_code_gets_english_errors_from_a_table_on_a_german_page(in_german):
    table = in_german(bj.Table(HIGH_STAKES, ["Ada"])).table
    with pytest.raises(bj.IllegalMove, match=r"^The maximum bet is \$2,000\.$"):
        table.bet("Ada", "2,001")


def test_the_systems_language_changes_nothing_for_code():
    program = (
        "import contextlib, locale, bjwidgets as bj\n"
        "with contextlib.suppress(locale.Error): locale.setlocale(locale.LC_ALL, '')\n"
        "bj.Table(bj.Rules(max_bet=2000)).bet('Player 1', '2,001')"
    )
    german = {"LANG": "de_DE.UTF-8", "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
    ran = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | german,
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.stderr.endswith("IllegalMove: The maximum bet is $2,000.\n")


def test_a_games_row_is_stored_in_dollars_and_its_warning_follows_the_language():
    table = bj.open_table("stored", players=["Ada"])
    with speaking(GERMAN):
        table.bet("Ada", 5)
    journal = Journal()
    row = journal.find("stored")
    assert row.standing == "Ada $1,000"

    journal.delete(row.id)
    with pytest.warns(RuntimeWarning, match="not being saved. It was deleted"):
        table.bet("Ada", 10)
    with speaking(GERMAN):
        assert game_of(table).problem.endswith("in einem anderen Fenster gelöscht.")


def test_a_damaged_file_is_explained_in_german():
    saved = save_file.to_bytes(bj.Table(players=["Ada"]))
    record = b'{"format": "bjwidgets-record", "version": 1}'
    with speaking(GERMAN):
        with pytest.raises(ValueError, match=r"widersprüchlich: Runde 1 .* nicht frei\.$"):
            save_file.from_bytes(saved.replace(b"join 1", b"join 9"))
        with pytest.raises(ValueError, match=r"muss mindestens 1\s€ betragen\.$"):
            save_file.from_bytes(saved.replace(b'"min_bet": 5', b'"min_bet": 0'))
        with pytest.raises(ValueError, match="beschädigt: die Liste der Felder ist nicht lesbar"):
            record_file.from_bytes(record)
