"""What the table asks of a player that is a program."""

from abc import ABC, abstractmethod
from decimal import Decimal
from typing import Final, NoReturn

from bjwidgets.core.actions import Action, read_action
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.numbers import plain
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat, checked_bet
from bjwidgets.core.text import tidy_text
from bjwidgets.core.view import View

#: The kind of a bot whose code cannot be stored.
CUSTOM: Final = "custom"
LONGEST_FAULT: Final = 200
#: The most characters in a `stored_kind`: enough for a counter with an index for every hand.
LONGEST_KIND: Final = 20_000


class Player(ABC):
    """A bot, as the table knows it. It is shown only views."""

    name: str

    @property
    def stored_kind(self) -> str:
        """The words from which a stored game can make this bot again."""
        return CUSTOM

    @abstractmethod
    def bet(self, view: View) -> int | float | Decimal | str:
        """Return the dollars to bet on the next deal, or 0 to sit it out."""

    @abstractmethod
    def play(self, view: View) -> Action | str:
        """Return a legal action for `view.hand`."""

    @abstractmethod
    def insure(self, view: View) -> bool:
        """Say whether to take insurance."""


def ask_bet(player: Player, view: View, seat: Seat) -> int:
    """Return a bot's bet, or raise if it gives none that its seat can make."""
    return allowed_bet(wished_bet(player, view, seat), seat, view.rules)


def wished_bet(player: Player, view: View, seat: Seat) -> object:
    """Return whatever a bot answers when asked for its bet."""
    cleared_seat = seat._replace(hands=())  # the last round's cards are still on show
    return plain(player.bet(view._replace(seat=cleared_seat)))


def allowed_bet(amount: object, seat: Seat, rules: Rules) -> int:
    """Return a bot's answer as dollars, or raise if its seat cannot bet that."""
    if amount is not False and amount == 0:  # False equals 0, but is a mistake and not a bet
        return 0
    try:
        return checked_bet(amount, seat, rules)
    except IllegalMove as refusal:
        raise IllegalMove(f"It bet {quoted(amount)}. {refusal}") from None


def ask_action(player: Player, view: View) -> Action:
    """Return a bot's decision, or raise if it gives no legal one."""
    if view.insuring:
        wish = player.insure(view)
        if wish not in (True, False):  # the word "decline" would otherwise count as true
            raise IllegalMove(f"Its insure gave {quoted(wish)}, not True or False.")
        return Action.INSURE if wish else Action.DECLINE
    action = read_action(player.play(view))
    if why := view.why_not(action):
        raise IllegalMove(f"It chose {action}. {why}")
    return action


def fault_text(error: Exception) -> str:
    """Return what went wrong with a bot, as one short printable line."""
    text = str(error)
    if not isinstance(error, IllegalMove):
        text = f"{type(error).__name__}: {text}"
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_FAULT])
    tidy = tidy_text(printable, LONGEST_FAULT)[:LONGEST_FAULT]  # tidying can lengthen a few letters
    return tidy or "It gave no answer."


def raise_fault(name: str, when: str, error: BaseException) -> NoReturn:
    """Raise a bot's error, saying when it failed. One from its own code keeps its traceback."""
    where = f"The bot {name} failed {when}."
    if isinstance(error, IllegalMove):
        raise IllegalMove(f"{where} {error}") from None
    error.add_note(where)
    raise error
