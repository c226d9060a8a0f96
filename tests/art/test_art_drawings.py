"""The drawings are well formed, true to the cards and chips, and safe to inline."""

from xml.etree import ElementTree

import pytest

import bjwidgets as bj
from bjwidgets.art import CHIPS, FeltHand, back_svg, card_svg, chip_svg, felt_svg, stack_svg

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUITS = ["spades", "hearts", "diamonds", "clubs"]
DECK = [card_svg(rank, suit, "Card") for rank in RANKS for suit in SUITS]
DEALER = FeltHand("Dealer", [DECK[0], back_svg()], "11", active=False)


def test_every_card_is_distinct_small_and_named() -> None:
    assert len(set(DECK)) == 52
    for card in [*DECK, back_svg()]:
        root = ElementTree.fromstring(card)
        assert root.get("role") == "img"
        assert root.get("aria-label") in ("Card", "Face-down card")
        assert len(card) < 5000
        assert len(list(root.iter())) <= 60


def test_drawings_can_share_a_page() -> None:
    for drawing in [*DECK, back_svg(), *map(chip_svg, CHIPS), stack_svg(6631)]:
        for element in ElementTree.fromstring(drawing).iter():
            assert element.tag.split("}")[1] in {"svg", "g", "path", "rect", "circle"}
            assert "id" not in element.attrib


@pytest.mark.parametrize("count", range(2, 11))
def test_a_number_card_has_that_many_pips_and_one_in_each_index(count: int) -> None:
    paths = ElementTree.fromstring(card_svg(str(count), "hearts", "")).findall(".//{*}path")
    outlines = [path.get("d") for path in paths]
    heart = outlines[0]
    assert outlines.count(heart) == count + 2


def test_unknown_cards_and_chips_are_refused() -> None:
    with pytest.raises(ValueError, match="rank"):
        card_svg("1", "clubs", "")
    with pytest.raises(ValueError, match="suit"):
        card_svg("A", "cups", "")
    with pytest.raises(ValueError, match="chip"):
        chip_svg(7)


@pytest.mark.parametrize(("dollars", "chips"), [(0, 0), (25, 1), (37, 5), (10**12, 8)])
def test_a_pile_has_the_fewest_chips_and_at_most_eight(dollars: int, chips: int) -> None:
    assert len(ElementTree.fromstring(stack_svg(dollars))) == chips


def test_text_is_escaped() -> None:
    text = '<b>"A&B\'s"'
    root = ElementTree.fromstring(
        felt_svg(DEALER, [FeltHand(text, [], text + "\0", active=True)], text)
    )
    assert root.get("aria-label") == text
    assert [node.text for node in root.findall(".//{*}text")][2:] == [text, text + "\ufffd"]
    assert ElementTree.fromstring(card_svg("A", "clubs", text)).get("aria-label") == text


def test_hands_wrap_five_to_a_line() -> None:
    def size(side: str, hands: int) -> int:
        row = FeltHand("Ada", DECK[:21], "21", active=False)
        root = ElementTree.fromstring(felt_svg(DEALER, [row] * hands, ""))
        return int(root.attrib[side])

    assert size("width", 5) == size("width", 20)
    assert size("height", 0) < size("height", 1) == size("height", 5) < size("height", 6)


def test_a_view_draws_seats_and_split_hands_from_right_to_left_as_the_table_does() -> None:
    table = bj.Table(bj.VEGAS, players=["Ada", "Bo"], stack="8 10 10 8 9 6 3")
    table.bet("Ada", 25)
    table.bet("Bo", 10)
    table.deal()
    table.act("split")
    picture = ElementTree.fromstring(table.view()._repr_svg_())
    _dealer, *hands = picture.findall("{*}g")
    notes = {}
    for hand in hands:
        across = float(hand.attrib["transform"].removeprefix("translate(").split()[0])
        notes[across] = hand.findall("{*}text")[-1].text
    left_to_right = [notes[across] for across in sorted(notes)]
    assert left_to_right == ["19 · bet $10", "8 · bet $25", "11 · bet $25"]
