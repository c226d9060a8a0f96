"""Shared tables, challenges and boards, where each visitor reads their own language."""

import re

import ipywidgets as w
import pytest

import bjwidgets as bj
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.challenge.result_code import write_code
from bjwidgets.locale import Currency, speaking
from bjwidgets.locale.catalogues import voice_of
from bjwidgets.storage import notes
from bjwidgets.storage.journal import journal_path
from tests.challenge.students import played, timid
from tests.strategies import DATA
from tests.ui.test_room import settle

# German writes each of these figures in another way than English does.
ODD_RULES = bj.VEGAS.replace(min_bet=1500, max_bet=2500, bankroll=100_000)
HOMEWORK = Challenge.of(ODD_RULES, 42, 5)


def session_of(screen):
    return screen.widget._controller.session


def choose(screen, **settings):
    session_of(screen).choose(**settings)
    session_of(screen).changed()


def code_of(name, challenge=HOMEWORK):
    return write_code(played(timid, challenge, name)[0])


def paste(teacher, *codes):
    """Open the board for some codes, on a German page."""
    teacher.click("Einladen", "Codes einfügen")
    teacher.fill("Chatverlauf", "\n".join(codes))
    teacher.click("Rangliste dazu öffnen")


def test_news_is_stored_as_its_kind_and_follows_a_change_of_language(visit):
    host = visit("host", "lang=de")
    host.click("Einladen", "Freigeben")
    guest = visit("bo", re.search(r"table=\w+", host.text("bj-invite"))[0])
    session_of(guest).seating.join("Bo", 1)
    settle(host)
    host.widget._controller._run(lambda: session_of(host).seating.leave("Bo"))
    game = session_of(host).game
    assert list(notes.sharing(game.journal, game.id).read()["news"].values()) == [["seat_freed"]]
    settle(guest)
    assert guest.notice == "The host has freed your seat."
    choose(guest, language="es")
    assert guest.notice == "El anfitrión ha dejado libre tu asiento."


def test_news_that_was_stored_as_english_sentences_is_translated_and_can_be_seen(visit):
    """Commit 758e110 wrote the sample."""
    journal_path().write_bytes((DATA / "journal-1-news.sqlite3").read_bytes())
    query = "table=APWGRFZ6GDY8"
    bo = visit("bo", query)
    assert "The host has started a new game. The host has freed your seat." in bo.notice
    session_of(bo).mark_seen(["The host has started a new game."])
    assert visit("bo", query).notice == "The host has freed your seat."
    cy = visit("cy", f"{query}&lang=de")
    assert "Der Gastgeber hat ein neues Spiel begonnen. Für dich ist kein Platz frei." in cy.notice


@pytest.mark.parametrize("voice", [voice_of("de", Currency.EUR), voice_of("es", Currency.POINTS)])
def test_a_challenge_is_stored_alike_in_every_voice(voice):
    entry, _ = played(timid, HOMEWORK)
    with speaking(voice):
        stored = write_code(entry), HOMEWORK.key
    assert stored == (write_code(entry), HOMEWORK.key)


def test_results_from_every_language_meet_on_a_board_whose_csv_is_english(visit):
    teacher = visit("teacher", "lang=de&currency=points")
    paste(teacher, code_of("Ada"))
    link = session_of(teacher).boards.invitation(session_of(teacher).boards.open).link
    assert "currency=points" in link
    assert "lang=" not in link

    student = visit("bo", f"{link.partition('?')[2]}&lang=es")
    assert "5 rondas a 1.500" in student.text("bj-seat-form")
    student.fill("Nombre", "Bo")
    choose(student, language="en")
    assert "5 rounds at 1,500 pts each" in student.text("bj-seat-form")
    assert student.control("Name", w.Text).value == "Bo"
    choose(student, language="es")
    student.click("Empezar")
    for done in played(timid, HOMEWORK)[1].history:
        student.click("Repartir")
        for _, action in done.decisions:
            student.click({"stand": "Plantarse", "decline": "Sin seguro"}[action])
    code = re.search(r"BJ1-\w+", student.text("bj-scorecard"))[0]
    settle(teacher)
    assert teacher.text("bj-board-title").startswith("2 dabei · 2 fertig")
    assert "$" not in teacher.text("bj-board") + student.text("bj-scorecard")

    results = bj.class_results(f"{code_of('Ada')} {code}")
    [ada, bo] = results.standings
    assert (ada.rank, ada.mistake_cost, ada.net) == (bo.rank, bo.mistake_cost, bo.net)
    assert re.search(r"Cost of mistakes.*\$\d,\d{3}", repr(results), re.DOTALL)

    files = []
    teacher.widget._controller._bridge.download = lambda _name, data: files.append(data)
    teacher.click("CSV herunterladen")
    figures = f"1,5,{ada.mistakes},{ada.mistake_cost},{ada.net}"
    assert files[0].decode("utf-8-sig").splitlines() == [
        '"rank","name","attempt","rounds","mistakes","mistake_cost","net"',
        f'1,"Ada",{figures}',
        f'1,"Bo",{figures}',
    ]


def test_what_a_teacher_has_begun_on_a_board_follows_a_change_of_language(visit):
    teacher = visit("teacher", "lang=de")
    paste(teacher, code_of("Ada"), code_of("Bo"), code_of("Cy")[:-1])
    assert "Er ist vertippt oder unvollständig." in teacher.text("bj-pasted")
    choose(teacher, language="en")
    assert "It has been mistyped or cut short." in teacher.text("bj-pasted")

    teacher.click("Hide names", "Remove an entry")
    teacher.fill("Entry", "the student in row 2")
    teacher.click("Remove")
    choose(teacher, language="de")
    assert teacher.control("Eintrag", w.Dropdown).label == "Person in Zeile 2"
    assert teacher.text("bj-question") == "Die Person in Zeile 2 aus der Rangliste entfernen?"
    teacher.click("Ja, entfernen")
    assert [row.name for row in session_of(teacher).boards.open.results.standings] == ["Ada"]
