"""Events as short lines of text, such as "card 1 0 As". Stored games depend on every word here."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import DECK, Card
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import Outcome
from bjwidgets.core.rules import Rules
from bjwidgets.locale import phrase_in

#: By the word that starts a line: the kind of event, and the fields that follow the word.
#: Free text comes last, so that it can hold spaces.
_KINDS: Final[dict[str, tuple[type[ev.Event], tuple[str, ...]]]] = {
    "join": (ev.Joined, ("seat", "cents", "name")),
    "bot": (ev.BotSeated, ("seat", "kind")),
    "fault": (ev.BotFailed, ("seat", "reason")),
    "leave": (ev.Left, ("seat",)),
    "rename": (ev.Renamed, ("seat", "name")),
    "rebuy": (ev.Rebought, ("seat", "cents")),
    "bet": (ev.BetPlaced, ("seat", "dollars")),
    "offer": (ev.BetOffered, ("seat", "dollars")),
    "timeout": (ev.TimedOut, ("seat",)),
    "start": (ev.RoundStarted, ()),
    "card": (ev.CardDealt, ("seat", "hand", "card")),
    "hole": (ev.HoleDealt, ()),
    "dealer": (ev.DealerDrew, ("card",)),
    "peek": (ev.Peeked, ()),
    "show": (ev.HoleShown, ("card",)),
    "turn": (ev.TurnBegan, ("seat", "hand", "insuring")),
    "act": (ev.Acted, ("seat", "hand", "action")),
    "insurance": (ev.InsuranceSettled, ("seat", "cents")),
    "settle": (ev.HandSettled, ("seat", "hand", "outcome", "cents")),
    "end": (ev.RoundEnded, ()),
    "shuffle": (ev.Shuffled, ()),
}
_WORDS: Final = {kind: word for word, (kind, _fields) in _KINDS.items()}
#: The rules of format version 1, which are always written. A later rule is left out while it has
#: its default, so that default must never change.
_FIRST_RULES: Final = frozenset(
    {
        "seats",
        "bankroll",
        "min_bet",
        "max_bet",
        "decks",
        "penetration",
        "blackjack_pays",
        "dealer_hits_soft_17",
        "dealer_peeks",
        "double",
        "double_after_split",
        "max_hands",
        "resplit_aces",
        "hit_split_aces",
        "surrender",
        "insurance",
        "face_down_card",
    }
)
#: The format version that brought each rule which version 1 lacks.
_LATER_RULES: Final = {"original_bets_only": 2, "surrender_against_ace": 2, "charlie": 3}
#: A card is written as its rank and the first letter of its suit, such as "10h".
CARD_CODES: Final = {card: card.rank + card.suit[0] for card in DECK}
CARDS: Final = {code: card for card, code in CARD_CODES.items()}


def _integer(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,30}", text):
        raise ValueError(text)
    return int(text)


def _card(text: str) -> Card:
    return CARDS[text]


def _yes_or_no(text: str) -> bool:
    return {"0": False, "1": True}[text]


#: How to read each field. A reader raises `KeyError` or `ValueError` at text that it does not know.
_READERS: Final[dict[str, Callable[[str], object]]] = {
    "seat": _integer,
    "hand": _integer,
    "cents": _integer,
    "dollars": _integer,
    "name": str,
    "kind": str,
    "reason": str,
    "card": _card,
    "insuring": _yes_or_no,
    "action": Action,
    "outcome": Outcome,
}


def _write_field(value: object) -> str:
    if isinstance(value, Card):
        return CARD_CODES[value]
    if isinstance(value, bool):
        return str(int(value))
    return str(value)


@lru_cache(maxsize=4096)
def write_event(event: ev.Event) -> str:
    """Return an event's line."""
    word = _WORDS[type(event)]
    _kind, names = _KINDS[word]
    fields = [_write_field(getattr(event, name)) for name in names]
    return " ".join([word, *fields])


@lru_cache(maxsize=4096)  # also makes equal events one object, which keeps a long game small
def read_event(line: str) -> ev.Event:
    """Return the event of a line, or raise `ValueError`."""
    word, _, rest = line.partition(" ")
    try:
        kind, names = _KINDS[word]
        texts = rest.split(" ", maxsplit=len(names) - 1) if rest else []
        fields = {name: _READERS[name](text) for name, text in zip(names, texts, strict=True)}
        return kind(**fields)
    except (KeyError, ValueError):
        raise ValueError(phrase_in("damage", "{line} is not an event", line=quoted(line))) from None


def read_events(lines: str) -> list[ev.Event]:
    """Return the events of a journal's entry."""
    return [read_event(line) for line in lines.splitlines()]


def write_rules(rules: Rules) -> dict[str, Any]:
    """Return every field of format version 1, and any later one that is not at its default."""
    written = {}
    for field in dataclasses.fields(rules):
        value = getattr(rules, field.name)
        if field.name in _FIRST_RULES or value != field.default:
            written[field.name] = value
    return written


def oldest_version_for_rules(rules: Rules) -> int:
    """Return the oldest format version that can hold these rules."""
    later_rules = write_rules(rules).keys() - _FIRST_RULES
    return max((_LATER_RULES[name] for name in later_rules), default=1)


def read_rules(fields: Mapping[str, Any]) -> Rules:
    """Return the rules with these fields, or raise `ValueError`."""
    known = {field.name for field in dataclasses.fields(Rules)}
    unknown = set(fields) - known
    if unknown:
        raise ValueError(
            phrase_in("damage", "there is no rule called {name}", name=quoted(min(unknown)))
        )
    return Rules(**fields)
