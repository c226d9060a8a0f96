"""The check of `playGame`, which plays whole games from a stacked deck."""

from typing import Any, Final, NamedTuple

from bjwidgets.homework.functions.cases import (
    ACE,
    KING,
    Case,
    Wrong,
    cards_of,
    deck_under,
    expect,
    in_words,
)
from bjwidgets.homework.functions.keyboard import Keyboard
from bjwidgets.homework.functions.stand_ins import OURS
from bjwidgets.homework.functions.trial import Trial, gives_away, typing_on


class _Game(NamedTuple):
    """The ranks that each hand ends with, what happens, and how many bets the player wins."""

    player: tuple[int, ...]
    dealer: tuple[int, ...]
    story: str
    bets_won: int
    pot: int = 500
    bet: int = 20


_BLACKJACKS: Final = ((ACE, KING), (10, ACE))
_GAMES: Final = (
    _Game((10, 9), (10, 8), "the player wins", 1),
    _Game((10, 8), (10, 9), "the dealer wins", -1),
    _Game((10, 8), (10, 8), "a push", 0),
    _Game((ACE, KING), (10, 6), "the player's 21 wins one bet", 1),
    _Game((5, 6), (ACE, KING), "the dealer's 21 wins", -1),
    _Game((ACE, KING), (10, ACE), "a push", 0),
    _Game((10, 6, KING), (10, 6), "the player busts", -1),
    _Game((10, 3), (10, 6, KING), "the dealer busts", 1),
    _Game((10, 8), (10, 6, 4), "the dealer wins", -1),
    _Game((10, 2, 8), (10, 9), "the player wins", 1),
    _Game((10, 5, 6), (10, 6, 5), "a push", 0),
    _Game((10, 9), (10, 8), "the player wins", 1, pot=75, bet=7),
    _Game((10, 8), (10, 9), "the dealer wins", -1, pot=30, bet=30),
)


def check_game(trial: Trial) -> None:
    """Try `playGame` on each way in which a game can end."""
    for game in _GAMES:
        _StackedGame(trial, game).play()

    def game_with(hole_rank: int) -> _StackedGame:
        return _StackedGame(trial, _Game((10, 6, KING), (hole_rank, 9), "the player busts", -1))

    def screen_with(hole_rank: int) -> str:
        stacked = game_with(hole_rank)
        stacked.play()
        return stacked.screen_at_turn

    if gives_away(screen_with, [7, 8, KING]):
        raise Wrong(game_with(7).case, "gave away the dealer's first card before the player's turn")


class _StackedGame:
    """One game, whose stand-ins stack the deck, play the player's part and note any fault."""

    def __init__(self, trial: Trial, game: _Game) -> None:
        self._trial = trial
        self._game = game
        cards = cards_of(game.player + game.dealer)
        player = cards[: len(game.player)]
        dealer = cards[len(game.player) :]
        self._top = [player[0], dealer[0], player[1], dealer[1], *player[2:], *dealer[2:]]
        self._deck: list[int] | None = None
        self._pots_offered: list[int] = []
        self._bet_was_late = False
        self._turns = 0
        self.screen_at_turn = ""
        self.case = Case(
            f"playGame({game.pot}), with a bet of {game.bet} on {in_words(player)} "
            f"against the dealer's {in_words(dealer)},",
            {"Player": player, "Dealer": dealer},
        )

    def play(self) -> None:
        """Play the game, and raise `Wrong` if it goes wrong."""
        game = self._game
        case = self.case
        self._trial.stand_ins.update(
            shuffleDeck=self._stack, getBet=self._bet, playerTurn=self._take_turn
        )
        keyboard = Keyboard(then=lambda: str(game.bet))  # for any question of its own
        given = self._trial.call_alike(case, game.pot, keyboard=keyboard)

        if self._deck is None:
            raise Wrong(case, "never called shuffleDeck")
        if self._pots_offered != [game.pot]:
            calls = " and ".join(f"getBet({pot})" for pot in self._pots_offered[:3])
            should = f"it should call getBet({game.pot}) once"
            raise Wrong(case, f"called {calls or 'no getBet'}; {should}")
        if self._bet_was_late:
            raise Wrong(case, "dealt before it took the bet")
        is_over_at_deal = any(hand in _BLACKJACKS for hand in (game.player, game.dealer))
        if is_over_at_deal and self._turns:
            raise Wrong(case, "gave the player a turn; a 21 at the deal should end the game")
        if not is_over_at_deal and not self._turns:
            raise Wrong(case, "never called playerTurn")
        expect(case, given, game.pot + game.bets_won * game.bet, game.story)
        if self._cards_dealt() != len(self._top):
            should = f"it should be {len(self._top)} ({game.story})"
            raise Wrong(case, f"dealt {self._cards_dealt()} cards; {should}")

    def _cards_dealt(self) -> int:
        if self._deck is None:
            return 0
        return len(deck_under([])) - len(self._deck)

    def _stack(self, deck: list[int]) -> None:
        stacked = deck_under(self._top)
        deck.sort(key=stacked.index)
        self._deck = deck

    def _bet(self, pot: int) -> int:
        self._pots_offered.append(pot)
        self._bet_was_late = self._cards_dealt() > 0
        return self._game.bet

    def _take_turn(self, deck: list[int], hand: list[int]) -> Any:
        self._turns += 1
        self.screen_at_turn = self._trial.printed
        hits = "h" * (len(self._game.player) - 2)
        with typing_on(Keyboard(*hits, then=lambda: "s")):
            return OURS["playerTurn"](deck, hand)
