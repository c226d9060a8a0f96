"""The checks of the functions that handle cards and hands. Each tries its smallest case first."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import Final

from bjwidgets.core.cards import DECK
from bjwidgets.homework.functions.cases import (
    ACE,
    JACK,
    KING,
    QUEEN,
    Case,
    Wrong,
    briefly,
    cards_of,
    deck_under,
    expect,
    expect_cards,
    expect_winner,
    full_name,
    in_words,
)
from bjwidgets.homework.functions.stand_ins import OURS
from bjwidgets.homework.functions.trial import Trial, gives_away

_CARDS: Final = range(len(DECK))
#: Finished hands, from low totals to two different busts. None is a 21 in two cards, since that
#: ends the game at the deal.
_FINISHED: Final = (
    (2, 3),
    (10, 6),
    (10, 7),
    (ACE, 6),
    (10, 8),
    (ACE, 9),
    (KING, QUEEN),
    (2, 5, 10),
    (ACE, 7, 10),
    (10, 5, 6),
    (ACE, 10, KING),
    (10, 6, 6),
    (10, 6, KING),
    (2, 3, 4, 2, 5),
)


def check_card_name(trial: Trial) -> None:
    """Try `getCardName` on every card."""
    _try_every_card(trial, "getCardName")


def check_card_suit(trial: Trial) -> None:
    """Try `getCardSuit` on every card."""
    _try_every_card(trial, "getCardSuit")


def check_card_value(trial: Trial) -> None:
    """Try `getCardValue` on every card."""
    _try_every_card(trial, "getCardValue")


def _try_every_card(trial: Trial, name: str) -> None:
    for card in _CARDS:
        case = Case(f"{name}({card}), for {full_name(card)},", {"Card": [card]})
        given = trial.call(case, card)
        right = OURS[name](card)
        if isinstance(given, str) and isinstance(right, str) and given.lower() == right.lower():
            continue  # capitals are a matter of style
        expect(case, given, right)


def check_new_deck(trial: Trial) -> None:
    """Try `initializeDeck`, and try it again after its first deck has been dealt from."""
    case = Case("initializeDeck()")
    deck = trial.call(case)
    if isinstance(deck, list):
        for card in _CARDS:
            if card not in deck:
                raise Wrong(case, f"gave a deck without card {card}, {full_name(card)}")
        if len(deck) != len(DECK):
            raise Wrong(case, f"gave {len(deck)} cards; it should be {len(DECK)}")
    expect(case, deck, list(_CARDS), "a list of the cards in order")

    top_card = deck.pop(0)
    try:
        is_new = trial.call(case) == list(_CARDS)
    finally:
        deck.insert(0, top_card)  # the list may be one of the student's globals
    if not is_new:
        raise Wrong(case, "gave a used deck the second time; each call should make a new list")


def check_deal(trial: Trial) -> None:
    """Try `deal` on small decks, and then on a whole one."""
    for deck, hand in (([12, 30], []), ([12, 30, 4], [0]), ([5], [40, 9]), (deck_under([7]), [])):
        case = Case(f"deal({briefly(deck)}, {hand})", {"Deck": deck[:3], "Hand": hand[:]})
        right_hand = [*hand, deck[0]]
        right_deck = deck[1:]
        trial.call(case, deck, hand)
        if hand != right_hand:
            raise Wrong(case, f"left the hand as {briefly(hand)}; it should be {right_hand}")
        if deck != right_deck:
            should_be = briefly(right_deck)
            raise Wrong(case, f"left the deck as {briefly(deck)}; it should be {should_be}")


def check_total(trial: Trial) -> None:
    """Try `totalHand` on all small hands, and on some long ones."""
    for ranks in _hands_to_total():
        cards = cards_of(ranks)
        case = Case(f"totalHand({in_words(cards)})", {"Hand": cards})
        hand = cards[:]
        expect(case, trial.call(case, hand), OURS["totalHand"](cards))
        expect_cards(case, "the hand", hand, cards)


def _hands_to_total() -> Iterator[tuple[int, ...]]:
    every_rank = range(ACE, KING + 1)
    every_value = range(ACE, 10 + 1)
    yield from product(every_rank, repeat=1)
    yield from product(every_rank, repeat=2)
    yield from product(every_value, repeat=3)  # in every order, since an early ace is a trap
    yield from combinations_with_replacement(every_value, 4)
    longest = (ACE, ACE, ACE, ACE, 2, 2, 2, 2, 3, 3, 3, KING)
    for length in range(5, len(longest) + 1):
        yield longest[:length]


def check_show(trial: Trial) -> None:
    """Try `showHand`: it shows every card and the owner, and nothing of a hidden card."""
    _check_names_shown(trial)
    for hides_first in (False, True):
        _check_each_card_shown(trial, hides_first)
    _check_first_hidden(trial)

    hand = cards_of([9, KING])
    case = Case(f"showHand({in_words(hand)}, owner='Dealer')", {"Hand": hand})
    screen = trial.screen_after(case, hand[:], False, "Dealer")
    if screen == trial.screen_after(case, hand[:], False, "You"):
        raise Wrong(case, "did not print the owner")


def _check_names_shown(trial: Trial) -> None:
    card_shown_as: dict[str, int] = {}
    for card in _CARDS:
        case = Case(f"showHand({full_name(card)})", {"Hand": [card]})
        screen = trial.screen_after(case, [card]).strip()
        if not screen:
            raise Wrong(case, "printed nothing; it should print the card's name and suit")
        if screen in card_shown_as:
            twin = full_name(card_shown_as[screen])
            raise Wrong(case, f"printed {briefly(screen)}, just as it does for {twin}")
        card_shown_as[screen] = card

    # Printing each card's number tells the cards apart too. That passes only with a name beside
    # it, which is looked for on the last card that was tried.
    if all(str(card) in re.findall(r"\d+", screen) for screen, card in card_shown_as.items()):
        name = OURS["getCardName"](card)
        if name.lower() not in screen.lower():
            raise Wrong(case, f"printed {briefly(screen)}; it should print names, not numbers")


def _check_each_card_shown(trial: Trial, hides_first: bool) -> None:
    """Swap a jack for a queen in each place. The total is the same, so only a name can differ."""
    [queen] = cards_of([QUEEN])
    for others in ([2], [2, 3], [2, 3, 4, 5]):
        first_shown = 1 if hides_first else 0
        for place in range(first_shown, len(others) + 1):
            cards = cards_of([*others[:place], JACK, *others[place:]])
            case = Case(f"showHand({in_words(cards)}, hideFirst={hides_first})", {"Hand": cards})
            hand = cards[:]
            screen = trial.screen_after(case, hand, hides_first)
            expect_cards(case, "the hand", hand, cards)
            hand[place] = queen
            if screen == trial.screen_after(case, hand, hides_first):
                raise Wrong(case, f"printed {briefly(screen.strip())}; it should show the jack")


def _check_first_hidden(trial: Trial) -> None:
    [shown] = cards_of([9])

    def case_with(card: int) -> Case:
        hand = [card, shown]
        return Case(f"showHand({in_words(hand)}, hideFirst=True)", {"Hand": hand})

    def screen_with(card: int) -> str:
        return trial.screen_after(case_with(card), [card, shown], True)

    told_apart = gives_away(screen_with, deck_under([], dealt=[shown]))
    if told_apart:
        card, other = told_apart
        raise Wrong(
            case_with(card),
            f"gave the hidden card away: it printed {briefly(screen_with(card).strip())}, "
            f"but {briefly(screen_with(other).strip())} when {full_name(other)} was hidden",
        )


def check_winner(trial: Trial) -> None:
    """Try `checkHands` on every pair of some finished hands."""
    pairs = sorted(product(_FINISHED, repeat=2), key=lambda pair: len(pair[0] + pair[1]))
    for player_ranks, dealer_ranks in pairs:
        cards = cards_of(player_ranks + dealer_ranks)
        player = cards[: len(player_ranks)]
        dealer = cards[len(player_ranks) :]
        case = Case(
            f"checkHands(player: {in_words(player)}; dealer: {in_words(dealer)})",
            {"Player": player, "Dealer": dealer},
        )
        player_hand = player[:]
        dealer_hand = dealer[:]
        right = OURS["checkHands"](player, dealer)
        expect_winner(case, trial.call(case, player_hand, dealer_hand), right)
        expect_cards(case, "the player's hand", player_hand, player)
        expect_cards(case, "the dealer's hand", dealer_hand, dealer)
