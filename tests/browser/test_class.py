"""A teacher and three students, one of whom hands in a code."""

import csv
import io
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

import bjwidgets as bj
from bjwidgets.challenge.result_code import write_code
from bjwidgets.core.money import format_money
from bjwidgets.session.address import read_query
from bjwidgets.ui.table.controls import KEYS
from tests.browser.driver import Player
from tests.challenge.students import by_chart, played, timid, worked_out
from tests.harness import serious_faults

SHOWN = "document.querySelector('.bj-room').innerText"
CUT_SHORT = "cells => cells.filter(c => c.scrollWidth > c.clientWidth).map(c => c.innerText)"


def worst(view):
    """Make the worst play, so that there are mistakes to replay whatever the board's seed."""
    ev = bj.advise(view).ev
    return min(ev, key=ev.get)


def take(student, name, table, card_says=""):
    """Make on the page every decision that was made at a table."""
    student.root.get_by_role("textbox", name="Name").fill(name)
    student.click("Start")
    student.hurry()
    for done in table.history:
        student.says(f"Deal round {done.number} of 5")
        student.page.keyboard.press("Enter")
        expect(student.root.locator(".bj-round-number")).to_have_text(f"Round {done.number} of 5")
        for _, action in done.decisions:
            before = student.page.evaluate(SHOWN)
            student.page.keyboard.press(KEYS[action])
            student.page.wait_for_function(f"before => {SHOWN} !== before", arg=before)
    expect(student.root.locator(".bj-scorecard")).to_contain_text(card_says or f"Scorecard: {name}")


def without_class(link):
    """Return a link's query for the same challenge, played apart from the teacher's board."""
    pairs = parse_qsl(urlsplit(link).query)
    return urlencode([(name, value) for name, value in pairs if name != "class"])


def assert_a_class_of_31_fits_a_projector(teacher, challenge):
    """Add 28 students with long names to the three on the board, and look for any cut short."""
    codes = []
    for number in range(28):
        entry, _table = played(timid, challenge, f"Alexandra Gomez {number}", tag=number)
        codes.append(write_code(entry))
    teacher.page.set_viewport_size({"width": 1024, "height": 768})
    teacher.click("Paste codes")
    teacher.root.get_by_role("textbox").fill("\n".join(codes))
    teacher.click("Add codes", "Show names")
    names = teacher.root.locator(".bj-ranks tbody th")
    expect(names.filter(has_text="Alexandra")).to_have_count(28)
    assert names.evaluate_all(CUT_SHORT) == []
    assert names.first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 16
    standings = teacher.root.locator(".bj-board-ranks")
    assert standings.evaluate("box => box.scrollHeight <= box.clientHeight")
    teacher.click("Done pasting")  # which brings back the lesson, and with it the results
    expect(standings.get_by_role("columnheader", name="Result").first).to_be_visible()
    assert names.evaluate_all(CUT_SHORT) == []


def test_a_lesson(voila, open_page):
    teacher = Player(open_page(voila.at(rules="vegas", decks=2)))
    teacher.click("Invite")
    teacher.root.get_by_label("Rounds").select_option("5")
    teacher.click("Set a challenge")
    link = teacher.root.locator(".bj-board .bj-copied").inner_text()
    challenge = read_query(urlsplit(link).query).challenge
    ways = {"Ada": by_chart, "Bo": timid, "Cy": worst}
    tables = {}
    for name, choose in ways.items():
        _entry, tables[name] = played(choose, challenge, name)

    ada = Player(open_page(link, 375, 667))
    for tab in "Coach", "Chart", "Practice", "History":
        expect(ada.button(tab)).to_be_disabled()
    take(ada, "Ada", tables["Ada"])
    expect(teacher.root).to_contain_text("1 joined · 1 finished")
    ada.page.close()
    bo = Player(open_page(link))
    take(bo, "Bo", tables["Bo"])
    bo.page.close()

    cy = Player(open_page(f"{voila.url}?{without_class(link)}", permissions=["clipboard-read"]))
    # A page served over plain http has no clipboard object. The test keeps one for itself.
    cy.page.evaluate("window.clip = navigator.clipboard; delete Navigator.prototype.clipboard")
    take(cy, "Cy", tables["Cy"])
    cy.click("Copy code")
    code = cy.page.evaluate("clip.readText()")
    assert serious_faults(cy.page, ".bj-table") == []
    cy.click("Replay")
    expect(cy.root.locator(".bj-advice")).to_contain_text("Average gain")
    cy.click("Return to scorecard")
    expect(cy.root.locator(".bj-scorecard")).to_be_visible()

    teacher.click("Paste codes")
    teacher.root.get_by_role("textbox").fill(
        f"10:02 Cy: here is mine {code}\n10:03 Di: {code[:-3]}"
    )
    teacher.click("Add codes")
    expect(teacher.root).to_contain_text("1 new result. 1 code did not count")
    scores = {name: worked_out(table) for name, table in tables.items()}
    expect(teacher.root.locator(".bj-ranks tbody th")).to_have_text(
        sorted(scores, key=lambda name: scores[name][1])
    )
    for name, (mistakes, cents, net) in scores.items():
        cells = teacher.root.locator(".bj-ranks tbody tr", has_text=name).locator("td")
        assert cells.all_inner_texts()[1:] == [
            str(mistakes),
            f"${cents / 100:.2f}",
            format_money(net, signed=True),
        ]

    teacher.page.reload()
    teacher.wait_until_ready()
    teacher.click("Hide names", "Show luck")
    expect(teacher.root.locator(".bj-costly").first).to_contain_text("★")
    expect(teacher.root.locator(".bj-board")).not_to_contain_text("Ada")
    assert serious_faults(teacher.page, ".bj-table") == []
    teacher.click("Show on the felt")
    expect(teacher.root.locator(".bj-advice")).to_contain_text("Average gain")
    teacher.click("Return to board")
    with teacher.page.expect_download() as started:
        teacher.click("Download CSV")
    rows = csv.DictReader(io.StringIO(started.value.path().read_text("utf-8-sig")))
    downloaded = {row["name"]: int(row["mistakes"]) for row in rows}
    assert downloaded == {name: mistakes for name, (mistakes, _cents, _net) in scores.items()}

    assert_a_class_of_31_fits_a_projector(teacher, challenge)
