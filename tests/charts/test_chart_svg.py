"""The page that `to_svg` writes, read back by where things are on it."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import bjwidgets as bj
from bjwidgets.art.sheet import HEIGHT, Pen, Sheet

SVG = "{http://www.w3.org/2000/svg}"
UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
TABLES = {
    "Hard totals": {str(total): f"hard {total}" for total in range(4, 22)},
    "Soft totals": {str(total): f"soft {total}" for total in range(12, 22)},
    "Pairs": {f"{card},{card}": f"pair {card}" for card in UPS},
}
WORDY = bj.EUROPEAN.replace(
    original_bets_only=True, surrender=True, surrender_against_ace=False, max_hands=4
)


def number(shape, name):
    return float(shape.get(name, 0))


class Page:
    def __init__(self, chart, folder, blank=False):
        chart.to_svg(folder / "page.svg", blank=blank)
        self.source = (folder / "page.svg").read_text("utf-8")
        self.root = ElementTree.fromstring(self.source)
        self.texts = self.root.findall(f"{SVG}text")
        self.boxes = self.root.findall(f"{SVG}rect")[1:]  # the first is the paper
        self.words = " ".join(text.text for text in self.texts)

    def first_after(self, start, words):
        later = self.texts[self.texts.index(start) :]
        return next(text for text in later if text.text == words)

    def cells(self):
        """Yield each row and up card, with the box where they meet and the texts inside it."""
        for title, rows in TABLES.items():
            heading = self.first_after(self.texts[0], title)
            columns = {up: self.first_after(heading, up) for up in UPS}
            for label, row in rows.items():
                y = number(self.first_after(columns["A"], label), "y")
                for up, column in columns.items():
                    x = number(column, "x")
                    [box] = [box for box in self.boxes if holds(box, x, y)]
                    inside = [t for t in self.texts if holds(box, number(t, "x"), number(t, "y"))]
                    yield row, up, box, inside


def holds(box, x, y):
    across = x - number(box, "x")
    return 0 < across < number(box, "width") and 0 < y - number(box, "y") < number(box, "height")


def luminance(colour):
    """Return WCAG's relative luminance, which is what a printer without colour keeps."""
    shares = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = [((share + 0.055) / 1.055) ** 2.4 for share in shares]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def scrambled(chart):
    draw = random.Random(1)
    for rows in TABLES.values():
        for row in rows.values():
            for up in UPS:
                chart = chart.replace(row, up, draw.choice(["H", "S", "Dh", "Ds", "Rh", "Rs"]))
    return chart


@pytest.mark.parametrize("edit", [lambda chart: chart, scrambled])
def test_every_cell_is_where_its_row_and_up_card_meet(tmp_path, edit):
    chart = edit(bj.basic_strategy(bj.VEGAS))
    cells = list(Page(chart, tmp_path).cells())
    assert len(cells) == 380
    for row, up, _box, inside in cells:
        assert [text.text for text in inside] == [chart.code(row, up)]


def test_plays_differ_in_grey_and_their_letters_stand_out(tmp_path):
    page = Page(bj.basic_strategy(bj.VEGAS), tmp_path)
    fills = {}
    for _row, _up, box, [text] in page.cells():
        fills[text.text[0]] = box.get("fill")
        assert contrast(box.get("fill"), text.get("fill", page.root.get("fill"))) >= 4.5
    assert set(fills) == set("HSDPR")
    for darker, lighter in pairwise(sorted(fills.values(), key=luminance)):
        assert contrast(darker, lighter) >= 1.35


def test_a_worksheet_gives_nothing_away(tmp_path):
    chart = bj.basic_strategy(bj.CASINO)
    page = Page(chart, tmp_path, blank=True)
    assert [inside for *_, inside in page.cells()] == [[]] * 380
    assert {box.get("fill") for box in page.boxes} == {"#ffffff"}
    assert Page(scrambled(chart), tmp_path, blank=True).source == page.source
    # These rules allow Rp, although their chart never uses it.
    assert "Rp Surrender if you may, or else split." in page.words
    assert "Rp" not in Page(chart, tmp_path).words


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (bj.VEGAS, ["6 decks", "hits a soft 17", "3 to 2", "You may surrender."], "may not double"),
        (bj.EUROPEAN, ["does not check", "hard 9-11", "You may not surrender."], "Surrender if"),
        (bj.CLASSIC, ["1 deck,", "You may not double.", "You may not split."], "Double if"),
        (WORDY, ["only your original bet", "unless the dealer shows an ace"], "may not surrender"),
    ],
)
def test_the_rules_and_the_key_fit_one_page(tmp_path, rules, said, unsaid, blank):
    page = Page(bj.basic_strategy(rules), tmp_path, blank)
    for words in [*said, "H Hit. S Stand."]:
        assert words in page.words
    assert unsaid not in page.words
    assert page.root.get("viewBox") == "0 0 595 792"


def test_more_text_than_fits_makes_the_page_smaller_and_loses_nothing():
    sheet = Sheet("A & B")
    sheet.paragraph(36, 36, 200, "a <long> text " * 400, Pen(9))
    root = ElementTree.fromstring(sheet.svg())
    texts = root.findall(f"{SVG}text")
    assert " ".join(text.text for text in texts).count("<long>") == 400
    assert HEIGHT < number(texts[-1], "y") < float(root.get("viewBox").split()[-1])
    assert root.get("height") == "792pt"


def test_a_path_may_start_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    bj.basic_strategy().to_svg("~/card.svg")
    assert (tmp_path / "card.svg").read_text("utf-8").startswith("<svg")
