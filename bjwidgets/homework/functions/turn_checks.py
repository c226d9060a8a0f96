"""The checks of the bet, the deal and the two turns. Each tries its smallest case first."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from bjwidgets.classic import NO_WINNER
from bjwidgets.core.hand import BEST_TOTAL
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
    in_words,
)
from bjwidgets.homework.functions.keyboard import Keyboard
from bjwidgets.homework.functions.stand_ins import OURS
from bjwidgets.homework.functions.trial import Trial, gives_away

#: A pot, the answers that must be refused, and the bet that is typed after them.
_BETS: Final = (
    (500, (), 20),
    (500, (), 1),
    (500, (), 500),
    (1000, (), 800),
    (1, (), 1),
    (500, ("501",), 20),
    (30, ("31",), 20),
    (500, ("0",), 20),
    (500, ("-5",), 20),
    (500, ("lots",), 20),
    (500, ("",), 20),
    (500, ("2.5",), 20),
    (500, ("600", "700"), 20),
    (500, ("600", "0", "lots", "600", "-5", "lots"), 20),
)
_FIRST_TWO_CARDS: Final = ((10, 7), (KING, QUEEN), (ACE, KING), (10, ACE), (ACE, ACE), (5, 6))
#: A hand, the cards that the player asks for, and what is typed first by mistake.
_PLAYER_TURNS: Final = (
    ((10, 7), (), ()),
    ((2, 3), (), ()),
    ((10, 2), (5,), ()),
    ((10, 5), (6,), ()),
    ((10, 6), (6,), ()),
    ((10, KING), (ACE,), ()),
    ((ACE, 6), (KING,), ()),
    ((2, 3), (4, 5), ()),
    ((10, 2), (3, KING), ()),
    ((2, 3), (2, 3, 4, 5), ()),
    ((10, 7), (), ("x",)),
    ((10, 2), (5,), ("x",)),
    ((10, 2), (5,), ("", "x", "x")),
)
#: The dealer's first two cards, and then the top of the deck.
_DEALER_TURNS: Final = (
    (10, 7),
    (10, 8),
    (KING, QUEEN),
    (ACE, 6),
    (ACE, 7),
    (10, 6, 2),
    (10, 6, ACE),
    (10, 6, 5),
    (10, 6, 6),
    (10, 2, 5),
    (2, 4, ACE),
    (ACE, 5, 2),
    (10, 2, 4, 3),
    (10, 2, 3, KING),
    (ACE, 5, KING, 4),
    (ACE, ACE, KING, 5),
    (2, 2, 2, 3, 3, 4, 5),
)


def check_bet(trial: Trial) -> None:
    """Try `getBet` with good answers, and then with bad ones first."""
    for pot, refused, bet in _BETS:
        _try_bet(trial, pot, refused, bet)


def _try_bet(trial: Trial, pot: int, refused: Sequence[str], bet: int) -> None:
    case = Case(f"getBet({pot}), when the player typed {_as_typed([*refused, str(bet)])},")
    keyboard = Keyboard(*refused, then=lambda: str(bet))
    expect(case, trial.call(case, pot, keyboard=keyboard), bet)


def _as_typed(answers: Sequence[str]) -> str:
    return " then ".join(briefly(answer) for answer in answers)


def check_first_deal(trial: Trial) -> None:
    """Try `initialDeal`: its cards, its result, and what it shows."""
    for player_ranks, dealer_ranks in product(_FIRST_TWO_CARDS, repeat=2):
        top = cards_of([player_ranks[0], dealer_ranks[0], player_ranks[1], dealer_ranks[1]])
        case = _deal_case(top)
        deck = deck_under(top)
        player: list[int] = []
        dealer: list[int] = []
        given = trial.call(case, deck, player, dealer)
        expect_cards(case, "the player's hand", player, top[0::2])
        expect_cards(case, "the dealer's hand", dealer, top[1::2])
        _expect_deck(case, deck, deck_under([], dealt=top))
        right = NO_WINNER
        if BEST_TOTAL in (OURS["totalHand"](player), OURS["totalHand"](dealer)):
            right = OURS["checkHands"](player, dealer)
        expect_winner(case, given, right)
    _check_deal_shown(trial)


def _deal_case(top: list[int]) -> Case:
    return Case(
        f"initialDeal(a deck that starts {in_words(top)})",
        {"Player": top[0::2], "Dealer": top[1::2]},
    )


def _check_deal_shown(trial: Trial) -> None:
    """Change each of the four cards in turn. Only the one at place 1, the 7, is face down."""
    top = cards_of([JACK, 7, JACK, JACK])
    case = _deal_case(top)

    def screen_with(card: int, place: int = 1) -> str:
        changed = top[:]
        changed[place] = card
        return trial.screen_after(case, deck_under(changed), [], [])

    [queen] = cards_of([QUEEN])
    face_up = {0: "the player's first card", 2: "the player's second card", 3: "the up card"}
    for place, name in face_up.items():
        if screen_with(top[place], place) == screen_with(queen, place):
            raise Wrong(case, f"did not show {name}, a jack")
    if gives_away(screen_with, [top[1], *cards_of([2, 9, KING])]):
        raise Wrong(case, "gave away the dealer's first card, the 7; it should stay hidden")


def _expect_deck(case: Case, deck: list[int], right: list[int]) -> None:
    if len(deck) != len(right):
        raise Wrong(case, f"left {len(deck)} cards in the deck; it should be {len(right)}")
    if deck != right:
        raise Wrong(case, "changed the order of the deck; it should only deal from the top")


def check_player_turn(trial: Trial) -> None:
    """Try `playerTurn` with a player who stands, hits, busts and mistypes."""
    for first_two, wanted, mistakes in _PLAYER_TURNS:
        _try_player_turn(trial, cards_of(first_two + wanted), mistakes)

    cards = cards_of([2, 3, JACK])
    screen = _try_player_turn(trial, cards, ())
    if screen == _try_player_turn(trial, cards_of([2, 3, QUEEN]), ()):
        raise Wrong(_player_case(cards, ["h", "s"]), "did not show the new card")


def _player_case(cards: list[int], typed: Sequence[str]) -> Case:
    words = f"playerTurn({in_words(cards[:2])}), when the player typed {_as_typed(typed)},"
    return Case(words, {"Hand": cards[:2], "To be dealt": cards[2:]})


def _try_player_turn(trial: Trial, cards: list[int], mistakes: Sequence[str]) -> str:
    """Play a turn that should end with `cards` in the hand, and return what it printed."""
    hand = cards[:2]
    deck = deck_under(cards[2:], dealt=hand)
    full_deck = len(deck)
    hits = len(cards) - len(hand)
    stays_in = OURS["totalHand"](cards) <= BEST_TOTAL

    def choose() -> str:
        # The player goes by the cards, so a "Press Enter" in between cannot use up an answer.
        # One who has bust goes on hitting, and the function must not let them.
        dealt = max(full_deck - len(deck), len(hand) - 2)
        if stays_in and dealt >= hits:
            return "s"
        return "h"

    typed = [*mistakes, *"h" * hits]
    if stays_in:
        typed.append("s")
    case = _player_case(cards, typed)
    given = trial.call_alike(case, deck, hand, keyboard=Keyboard(*mistakes, then=choose))
    _expect_turn(case, given, deck, hand, cards)
    return trial.printed


def check_dealer_turn(trial: Trial) -> None:
    """Try `dealerTurn` on both sides of 17, hard and soft, and see that it shows the hand."""
    for ranks in _DEALER_TURNS:
        _try_dealer_turn(trial, cards_of(ranks))

    for ranks in ((JACK, 8), (2, 5, JACK)):
        cards = cards_of(ranks)
        screen = _try_dealer_turn(trial, cards)
        with_queen = cards_of(QUEEN if rank == JACK else rank for rank in ranks)
        if screen == _try_dealer_turn(trial, with_queen):
            raise Wrong(_dealer_case(cards), "did not show the jack; it should show the whole hand")


def _dealer_case(cards: list[int]) -> Case:
    words = f"dealerTurn({in_words(cards[:2])})"
    if cards[2:]:
        words += f", with {in_words(cards[2:])} on top of the deck,"
    return Case(words, {"Hand": cards[:2], "To be dealt": cards[2:]})


def _try_dealer_turn(trial: Trial, cards: list[int]) -> str:
    """Play a turn that should end with `cards` in the hand, and return what it printed."""
    case = _dealer_case(cards)
    hand = cards[:2]
    deck = deck_under(cards[2:], dealt=hand)
    _expect_turn(case, trial.call_alike(case, deck, hand), deck, hand, cards)
    return trial.printed


def _expect_turn(
    case: Case, given: object, deck: list[int], hand: list[int], right: list[int]
) -> None:
    expect_cards(case, "the hand", hand, right)
    _expect_deck(case, deck, deck_under([], dealt=right))
    total = OURS["totalHand"](right)
    expect(case, given, total <= BEST_TOTAL, f"the hand makes {total}")
