"""House rules. One engine plays every game, and a game is a `Rules` value."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from types import MappingProxyType
from typing import Any, ClassVar, Final, Self

from bjwidgets.core.errors import quoted
from bjwidgets.core.money import Amount, BadAmount, whole_dollars
from bjwidgets.core.numbers import is_missing, plain, whole_number
from bjwidgets.locale import Words, phrase, say

#: Cents that a natural wins for each dollar bet.
PAYOUTS: Final = MappingProxyType({"3:2": 150, "6:5": 120, "1:1": 100, "2:1": 200})
#: No table lets a seat split into more hands than this.
MOST_HANDS: Final = 4
#: The hard totals that may be doubled; None allows any two cards.
DOUBLES: Final = MappingProxyType({"any": None, "9-11": (9, 10, 11), "10-11": (10, 11), "none": ()})


class ImpossibleRule(ValueError):
    """A rule that cannot be had. `reason` is in a player's words, and `field` is for code.

    `for_code` takes the reason's place in the message, if a programmer is told something else.
    """

    def __init__(self, reason: Words, field: str, for_code: str = "") -> None:
        super().__init__(for_code or str(reason), field)
        self._reason = reason
        self.field = field

    @property
    def reason(self) -> str:
        """What is wrong, in the language in force."""
        return str(self._reason)

    def __str__(self) -> str:
        return f"{self.args[0]} The field is {self.field}."


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. Impossible rules raise `ValueError`; docs/rules.md has the fields.

    >>> Rules(decks=2).replace(insurance=True)
    Rules(decks=2, insurance=True)
    """

    seats: int = 5
    bankroll: int = 1000
    min_bet: int = 5
    max_bet: int | None = 100
    decks: int = 6
    penetration: float = 0.75
    blackjack_pays: str = "3:2"
    dealer_hits_soft_17: bool = False
    dealer_peeks: bool = True
    original_bets_only: bool = False
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = True
    hit_split_aces: bool = True
    surrender: bool = True
    surrender_against_ace: bool = True
    insurance: bool = False
    face_down_card: bool = False
    charlie: int | None = None

    #: The values of each field that is a choice from a short list.
    CHOICES: ClassVar[Mapping[str, tuple[int | str | None, ...]]] = MappingProxyType(
        {
            "seats": (1, 2, 3, 4, 5),
            "decks": (1, 2, 3, 4, 5, 6, 7, 8),
            "max_hands": tuple(range(1, MOST_HANDS + 1)),
            "blackjack_pays": tuple(PAYOUTS),
            "double": tuple(DOUBLES),
            "charlie": (None, 5, 6, 7),
        }
    )

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = _checked_value(field, plain(getattr(self, field.name)))
            object.__setattr__(self, field.name, value)  # the way to set a frozen field
        self._check_together()

    def _check_together(self) -> None:
        if self.min_bet < 1:
            reason = phrase("The minimum bet must be at least {amount}.", amount=Amount(1))
            raise ImpossibleRule(reason, "min_bet")
        if self.max_bet is not None and self.max_bet < self.min_bet:
            reason = phrase(
                "The maximum bet of {amount} is below the minimum bet of {minimum}.",
                amount=Amount(self.max_bet),
                minimum=Amount(self.min_bet),
            )
            raise ImpossibleRule(reason, "max_bet")
        if self.bankroll < self.min_bet:
            reason = phrase(
                "The bankroll of {amount} is below the minimum bet of {minimum}.",
                amount=Amount(self.bankroll),
                minimum=Amount(self.min_bet),
            )
            raise ImpossibleRule(reason, "bankroll")
        if self.face_down_card and self.seats > 1:
            reason = phrase("A face-down card needs a table with one seat.")
            raise ImpossibleRule(reason, "face_down_card")

    def replace(self, **changes: Any) -> Self:
        """Return these rules with some fields changed."""
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={getattr(self, field.name)!r}"
            for field in dataclasses.fields(self)
            if getattr(self, field.name) != field.default
        )
        return f"Rules({', '.join(changed)})"


_AMOUNTS: Final = {
    "bankroll": "The bankroll",
    "min_bet": "The minimum bet",
    "max_bet": "The maximum bet",
}


def _checked_value(field: dataclasses.Field[Any], value: object) -> object:
    """Return a field's value as it is kept, or raise `ValueError`."""
    if field.name in Rules.CHOICES:
        return _choice(field.name, value, Rules.CHOICES[field.name])
    if field.name == "penetration":
        return _share(value)
    if field.type is bool:
        return _flag(field.name, value)
    if field.name == "max_bet" and is_missing(value):
        return None
    try:
        return whole_dollars(value, _AMOUNTS[field.name])
    except BadAmount as error:
        raise ImpossibleRule(error.reason, field.name, for_code=str(error)) from None


def _choice(name: str, value: object, choices: tuple[int | str | None, ...]) -> int | str | None:
    if None in choices and is_missing(value):
        return None
    chosen = value.strip().lower() if isinstance(value, str) else whole_number(value)
    if chosen is None or chosen not in choices:
        listed = ", ".join(map(repr, choices))
        raise ValueError(
            say(
                "{name} must be one of {choices}, not {value}.",
                name=name,
                choices=listed,
                value=quoted(value),
            )
        )
    return chosen


def _share(value: object) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        with suppress(ArithmeticError):  # it is too large for a float
            if 0 <= float(value) <= 1:
                return float(value)
    # Translators: "penetration" is a name in a link, so it stays English.
    raise ValueError(
        say("penetration must be a share from 0 to 1, not {value}.", value=quoted(value))
    )


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(
            say("{name} must be True or False, not {value}.", name=name, value=quoted(value))
        )
    return value


def checked_rules(rules: object) -> Rules:
    """Return `rules`, or say clearly that something else was passed in their place."""
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules value, such as bj.VEGAS, not {quoted(rules)}.")
    return rules


CASINO: Final = Rules()
CLASSIC: Final = Rules(
    seats=1,
    bankroll=500,
    min_bet=1,
    max_bet=None,
    decks=1,
    penetration=0,
    blackjack_pays="1:1",
    double="none",
    double_after_split=False,
    max_hands=1,
    resplit_aces=False,
    hit_split_aces=False,
    surrender=False,
    face_down_card=True,
)
VEGAS: Final = Rules(
    dealer_hits_soft_17=True, resplit_aces=False, hit_split_aces=False, insurance=True
)
EUROPEAN: Final = Rules(
    dealer_peeks=False,
    double="9-11",
    max_hands=2,
    resplit_aces=False,
    hit_split_aces=False,
    surrender=False,
    insurance=True,
)
PRESETS: Final = MappingProxyType(
    {"casino": CASINO, "classic": CLASSIC, "vegas": VEGAS, "european": EUROPEAN}
)
