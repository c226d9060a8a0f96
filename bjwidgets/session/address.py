"""What the page's address asks for."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Final
from urllib.parse import parse_qsl, urlencode

from bjwidgets.challenge.challenge import MOST_ROUNDS, OWN_RULES, Challenge
from bjwidgets.core.errors import quoted
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.rule_words import FIELDS, KEY_PRESETS, NO, YES, read_rule, spell
from bjwidgets.core.rules import CASINO, PRESETS, Rules
from bjwidgets.core.seat import checked_name
from bjwidgets.core.shoe import SEED_DIGITS, Shoe
from bjwidgets.session.settings import Coaching
from bjwidgets.storage.notation import CARD_CODES

_OURS: Final = ("rules", "seed", "stack", "coach", "rounds", "name", "class", "table", *FIELDS)
#: Voilà's and Jupyter's own, and what mail and chat programs add to a link.
_THEIRS: Final = re.compile(
    r"theme|template|token|redirects|next|reset|clone|path|_.*|(voila|jupyter|utm|mc)_.*|.*clid"
)
_MOST_PROBLEMS: Final = 5
_COACHING: Final = {
    **dict.fromkeys(YES, Coaching.BEFORE),
    **dict.fromkeys(NO, Coaching.OFF),
    **{mode.name.lower(): mode for mode in Coaching},
}


@dataclass
class Query:
    """The game asked for, and a sentence for each value that could not be used."""

    rules: Rules = CASINO
    seed: int | None = None
    stack: str = ""
    coach: Coaching | None = None
    challenge: Challenge | None = None
    name: str = ""
    #: The codes of a shared table and of a class, as they were typed.
    code: str | None = None
    class_code: str | None = None
    problems: list[str] = field(default_factory=list)

    @property
    def played_rules(self) -> Rules:
        """The rules at the table, which with a seed is shuffled every round."""
        return self._as_played(self.rules)

    @property
    def is_plain(self) -> bool:
        """Whether no game in particular was asked for."""
        return not self.parameters()

    @property
    def address(self) -> str:
        """Names the game asked for, however the query was spelt. Stored games are found by it."""
        rest = self.parameters(KEY_PRESETS)
        return f"{rest.pop('rules', 'casino')} {rest.pop('seed', None)} {urlencode(rest)}".strip()

    def parameters(self, presets: Iterable[str] = PRESETS) -> dict[str, str]:
        """Return the fewest parameters that ask for this game."""
        challenge = self.challenge
        preset, changes = (
            challenge.spelt(presets)
            if challenge
            else spell(self.played_rules, self._as_played, presets)
        )
        seed = challenge.seed if challenge else self.seed
        values = {
            "rules": "" if preset == "casino" else preset,
            **changes,
            "stack": self.stack.replace(" ", ","),
            "rounds": str(challenge.rounds) if challenge else "",
            "seed": "" if seed is None else str(seed),
            "class": self.class_code or "",
        }
        return {name: value for name, value in values.items() if value}

    def _as_played(self, rules: Rules) -> Rules:
        return rules if self.seed is None else rules.replace(penetration=0)


def read_query(text: str) -> Query:
    """Read an address. What cannot be used is named in `problems`, and the rest still holds."""
    asked = {_tidy(name): value.strip() for name, value in parse_qsl(text, True)}
    query = Query(code=asked.get("table"), class_code=asked.get("class"))
    if query.code is not None and not HAS_SERVER:
        query.code = None
        query.problems.append("A shared table needs a server, so this table is your own.")
    for name in asked:
        if name and name not in _OURS and not _THEIRS.fullmatch(name):
            guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, _OURS, 1))
            query.problems.append(f"The address has an unknown name, {quoted(name)}.{guess}")
    readers: Mapping[str, Callable[[Query, str], None]] = {
        "rules": _read_preset,
        "seed": _read_seed,
        "coach": _read_coach,
        "name": _read_name,
    }
    for name, read in readers.items():
        _try(query, read, asked.get(name))
    _read_fields(query, {name: asked[name] for name in FIELDS if name in asked})
    _try(query, _read_rounds, asked.get("rounds"))
    _try(query, _read_stack, asked.get("stack"))
    overruled = OWN_RULES if query.challenge else () if query.seed is None else ("penetration",)
    played = query.challenge.rules if query.challenge else query.played_rules
    for name in overruled:
        if name in asked and getattr(played, name) != getattr(query.rules, name):
            cause = "A challenge" if query.challenge else "A seed"
            query.problems.append(f"{cause} sets its own {name}, so that is not used.")
    del query.problems[_MOST_PROBLEMS:]
    return query


def _tidy(name: str) -> str:
    # A link copied out of HTML has "&amp;" between its parts.
    return re.sub(r"[\s-]+", "_", name.strip().lower().removeprefix("amp;"))


def _try(query: Query, read: Callable[[Query, str], None], text: str | None) -> None:
    try:
        if text is not None:
            read(query, text)
    except ValueError as error:
        query.problems.append(str(error))


def _read_preset(query: Query, text: str) -> None:
    if text.lower() not in PRESETS:
        raise ValueError(
            f"Unknown rules {quoted(text)} in the address: choose from {', '.join(PRESETS)}. "
            "This table has the casino rules."
        )
    query.rules = PRESETS[text.lower()]


def _read_seed(query: Query, text: str) -> None:
    if not re.fullmatch(rf"-?\d{{1,{SEED_DIGITS}}}", text):
        raise ValueError(
            f"The seed in the address must be a whole number of at most {SEED_DIGITS} digits, "
            f"not {quoted(text)}. This table is shuffled at random."
        )
    query.seed = int(text)


def _read_coach(query: Query, text: str) -> None:
    if text.lower() not in _COACHING:
        raise ValueError(f"In the address, coach must be off, before or after, not {quoted(text)}.")
    query.coach = _COACHING[text.lower()]


def _read_name(query: Query, text: str) -> None:
    try:
        query.name = text and checked_name(text, ())
    except ValueError as error:
        raise ValueError(f"The name in the address is not used. {error}") from None


def _read_fields(query: Query, words: dict[str, str]) -> None:
    """Change the rules, leaving out only the fields that cannot be had with the others."""
    errors: dict[str, ValueError] = {}
    for _ in words:  # a higher minimum may have to wait for a higher maximum, and so on
        errors = {}
        for name, word in words.items():
            try:
                query.rules = query.rules.replace(**{name: read_rule(name, word)})
            except ValueError as error:
                errors[name] = error
    query.problems += [f"The address's {name} is not used: {e}" for name, e in errors.items()]


def _read_rounds(query: Query, text: str) -> None:
    if not re.fullmatch(r"\d{1,3}", text) or not 1 <= int(text) <= MOST_ROUNDS:
        raise ValueError(
            f"In the address, rounds must be a whole number from 1 to {MOST_ROUNDS}, "
            f"not {quoted(text)}. This is an ordinary game."
        )
    if query.seed is None:
        raise ValueError(
            "A challenge needs a seed, as in rounds=20&seed=42. This is an ordinary game."
        )
    query.challenge = Challenge.of(query.rules, query.seed, int(text))


def _read_stack(query: Query, text: str) -> None:
    if query.challenge:
        raise ValueError("A challenge is dealt by its seed alone, so the stack is not used.")
    try:
        query.stack = " ".join(map(CARD_CODES.__getitem__, Shoe(query.rules.decks, 0, text).stack))
    except ValueError as error:
        raise ValueError(f"The address's stack is not used. {error}") from None
