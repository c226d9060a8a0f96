"""The page's address: reading what one asks for, and writing one for a game."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any, Final, TypeVar
from urllib.parse import parse_qsl, urlencode

from bjwidgets.challenge.challenge import MOST_ROUNDS, Challenge, ready_for_changes
from bjwidgets.core.errors import quoted
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.rule_words import FIELDS, KEY_PRESETS, NO, YES, read_rule
from bjwidgets.core.rules import CASINO, PRESETS, ImpossibleRule, Rules
from bjwidgets.core.seat import checked_name
from bjwidgets.core.setup import Setup
from bjwidgets.core.shoe import SEED_DIGITS, Shoe
from bjwidgets.locale import Currency, Voice, current_voice, say
from bjwidgets.session.settings import Coaching
from bjwidgets.session.voice_names import read_currency, read_language
from bjwidgets.storage.notation import CARD_CODES

_Value = TypeVar("_Value")
_OURS: Final = (
    "rules",
    "seed",
    "stack",
    "coach",
    "rounds",
    "name",
    "class",
    "table",
    "learn",
    "lang",
    "currency",
    *FIELDS,
)
#: Voilà's and Jupyter's own, and what mail and chat programs add to a link.
_THEIRS: Final = re.compile(
    r"theme|template|token|redirects|next|reset|clone|path|_.*|(voila|jupyter|utm|mc)_.*|.*clid"
)
_MOST_PROBLEMS: Final = 5
USUAL_GAME: Final = Setup(CASINO)
_COACHING: Final = {
    **dict.fromkeys(YES, Coaching.BEFORE),
    **dict.fromkeys(NO, Coaching.OFF),
    **{mode.name.lower(): mode for mode in Coaching},
}


@dataclass(frozen=True)
class Problem:
    """One of an address's problems. `str` says it in the language that is then in force.

    An address is read before the visitor's language is known, so it is read again for this.
    """

    address_text: str
    position: int

    def __str__(self) -> str:
        return _problems_in(self.address_text, current_voice())[self.position]


@dataclass(frozen=True)
class Query:
    """What an address asks for, and a sentence for each value in it that could not be used."""

    setup: Setup
    #: The rules as they were written, before a seed or a challenge set any of its own.
    rules: Rules
    #: Whether any rules were written, even if they are only the usual ones.
    names_rules: bool = False
    coach: Coaching | None = None
    language: str | None = None
    currency: Currency | None = None
    name: str = ""
    #: Whether the course is asked for. It is no part of `address`, as it names no game.
    learn: bool = False
    #: The codes of a shared table and of a class, as they were typed.
    table_code: str | None = None
    class_code: str | None = None
    problems: list[str] = field(default_factory=list)
    #: The address as it was written.
    text: str = field(default="", compare=False)

    @property
    def news(self) -> list[Problem]:
        """The `problems`, to be said when they are shown."""
        return [Problem(self.text, position) for position in range(len(self.problems))]

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that are asked for, by name. They hold for this visit only."""
        asked = {"coach": self.coach, "language": self.language, "currency": self.currency}
        return {name: choice for name, choice in asked.items() if choice is not None}

    @property
    def challenge(self) -> Challenge | None:
        """The challenge that is asked for, if the game is one."""
        return Challenge.from_setup(self.setup) if self.setup.rounds else None

    @property
    def is_plain(self) -> bool:
        """Whether no game in particular is asked for."""
        return self.setup == USUAL_GAME and not self.names_rules and not self.class_code

    @property
    def address(self) -> str:
        """The name under which a browser's games for this address are stored.

        It is the same however the address was spelt: the preset, the seed or "None", and then any
        other parameters, as in "vegas 42 decks=2". It is stored, so its form must not change.
        """
        rest = link_parameters(self.setup, self.class_code or "", KEY_PRESETS)
        preset = rest.pop("rules")
        seed = rest.pop("seed", None)
        if self.setup == USUAL_GAME and self.names_rules:
            rest["rules"] = preset  # the bare address keeps whatever game was last played there
        return f"{preset} {seed} {urlencode(rest)}".strip()


def link_parameters(
    setup: Setup, class_code: str = "", presets: Iterable[str] = PRESETS
) -> dict[str, str]:
    """Return the parameters of a link to a game. Their order is part of `Query.address`."""
    preset, changes = setup.spelt(presets)
    # Even the usual rules are named, since the bare address gives a visitor their own last game.
    parameters = {"rules": preset, **changes}
    if setup.stack:
        parameters["stack"] = setup.stack.replace(" ", ",")
    if setup.rounds:
        parameters["rounds"] = str(setup.rounds)
    if setup.seed is not None:
        parameters["seed"] = str(setup.seed)
    if class_code:
        parameters["class"] = class_code
    return parameters


def read_query(text: str) -> Query:
    """Read an address. What cannot be used is named in `problems`, and the rest still holds."""
    return _Reader(text).query()


@lru_cache(maxsize=4)  # the news is asked for at every draw
def _problems_in(text: str, _voice: Voice) -> list[str]:
    return read_query(text).problems


class _Reader:
    """Reads one address, and collects the problems that it meets on the way."""

    def __init__(self, text: str) -> None:
        self._text = text
        pairs = parse_qsl(text, keep_blank_values=True)
        self._asked = {_tidy_name(name): value.strip() for name, value in pairs}
        self._problems: list[str] = []

    def query(self) -> Query:
        """Return all that the address asks for."""
        table_code = self._read("table", _read_table_code)
        self._note_unknown_names()
        named_preset = self._read("rules", _read_preset)
        preset = named_preset or CASINO
        seed = self._read("seed", _read_seed)
        coach = self._read("coach", _read_coach)
        language = self._read("lang", partial(_read_naming, "lang", read_language))
        currency = self._read("currency", partial(_read_naming, "currency", read_currency))
        name = self._read("name", _read_name) or ""
        learn = self._read("learn", _read_learn) or False
        words = {name: self._asked[name] for name in FIELDS if name in self._asked}
        rules, refusals = _with_changes(preset, words)
        setup: Setup | None = self._read("rounds", partial(self._read_challenge, preset, seed))
        if setup:
            self._problems += [refusals[name] for name in Challenge.OWN_RULES if name in refusals]
            self._read("stack", _refuse_a_challenges_stack)
        else:
            self._problems += refusals.values()
            stack = self._read("stack", partial(_read_stack, rules)) or ""
            setup = Setup.asked_for(rules, seed, stack)
        self._note_overruled(rules, setup)
        return Query(
            setup=setup,
            rules=rules,
            names_rules=named_preset is not None or len(words) > len(refusals),
            coach=coach,
            language=language,
            currency=currency,
            name=name,
            learn=learn,
            table_code=table_code,
            class_code=self._asked.get("class"),
            problems=self._problems[:_MOST_PROBLEMS],
            text=self._text,
        )

    def _read_challenge(self, preset: Rules, seed: int | None, rounds: str) -> Challenge:
        """Read a challenge's rules just as its result codes are read, so that the two agree."""
        if not re.fullmatch(r"\d{1,3}", rounds) or not 1 <= int(rounds) <= MOST_ROUNDS:
            raise ValueError(
                say(
                    "In the address, rounds must be a whole number from 1 to {most}, "
                    "not {value}. This is an ordinary game.",
                    most=MOST_ROUNDS,
                    value=quoted(rounds),
                )
            )
        if seed is None:
            raise ValueError(
                say("A challenge needs a seed, as in rounds=20&seed=42. This is an ordinary game.")
            )
        open_fields = [name for name in FIELDS if name not in Challenge.OWN_RULES]
        words = {name: self._asked[name] for name in open_fields if name in self._asked}
        rules, refusals = _with_changes(ready_for_changes(preset), words)
        challenge = Challenge.of(rules, seed, int(rounds))
        self._problems += refusals.values()
        return challenge

    def _read(self, name: str, read: Callable[[str], _Value]) -> _Value | None:
        """Return a parameter's value, or None if it is missing or cannot be used."""
        if name not in self._asked:
            return None
        try:
            return read(self._asked[name])
        except ValueError as error:
            self._problems.append(str(error))
            return None

    def _note_unknown_names(self) -> None:
        for name in self._asked:
            if not name or name in _OURS or _THEIRS.fullmatch(name):
                continue
            problem = say("The address has an unknown name, {name}.", name=quoted(name))
            for likely in get_close_matches(name, _OURS, 1):
                problem += " " + say("Did you mean {name}?", name=likely)
            self._problems.append(problem)

    def _note_overruled(self, rules: Rules, setup: Setup) -> None:
        """Name each rule that was written out, but that a seed or a challenge sets for itself."""
        for name in Challenge.OWN_RULES:
            if name in self._asked and getattr(setup.rules, name) != getattr(rules, name):
                self._problems.append(_overruled(name, setup))


def _overruled(name: str, setup: Setup) -> str:
    if setup.rounds:
        return say("A challenge sets its own {name}, so that is not used.", name=name)
    return say("A seed sets its own {name}, so that is not used.", name=name)


def _not_used(name: str, reason: object) -> str:
    return say("The address's {name} is not used: {reason}", name=name, reason=reason)


def _read_naming(name: str, read: Callable[[str], _Value], text: str) -> _Value:
    """Read a value with a function whose errors do not mention the address."""
    try:
        return read(text)
    except ValueError as error:
        raise ValueError(_not_used(name, error)) from None


def _tidy_name(name: str) -> str:
    name = name.strip().lower()
    name = name.removeprefix("amp;")  # a link copied out of HTML has "&amp;" between its parts
    return re.sub(r"[\s-]+", "_", name)


def _read_table_code(text: str) -> str:
    if not HAS_SERVER:
        raise ValueError(say("A shared table needs a server, so this table is your own."))
    return text


def _read_preset(text: str) -> Rules:
    if text.lower() not in PRESETS:
        raise ValueError(
            say(
                "Unknown rules {value} in the address: choose from {choices}. "
                "This table has the casino rules.",
                value=quoted(text),
                choices=", ".join(PRESETS),
            )
        )
    return PRESETS[text.lower()]


def _read_seed(text: str) -> int:
    if not re.fullmatch(rf"-?\d{{1,{SEED_DIGITS}}}", text):
        raise ValueError(
            say(
                "The seed in the address must be a whole number of at most {most} digits, "
                "not {value}. This table is shuffled at random.",
                most=SEED_DIGITS,
                value=quoted(text),
            )
        )
    return int(text)


def _read_coach(text: str) -> Coaching:
    if text.lower() not in _COACHING:
        raise ValueError(
            say(
                "In the address, coach must be off, before or after, not {value}.",
                value=quoted(text),
            )
        )
    return _COACHING[text.lower()]


def _read_learn(text: str) -> bool:
    if text.lower() not in (*YES, *NO):
        raise ValueError(
            say("In the address, learn must be yes or no, not {value}.", value=quoted(text))
        )
    return text.lower() in YES


def _read_name(text: str) -> str:
    if not text:
        return ""
    try:
        return checked_name(text, ())
    except ValueError as error:
        problem = say("The name in the address is not used. {reason}", reason=error)
        raise ValueError(problem) from None


def _with_changes(rules: Rules, words: Mapping[str, str]) -> tuple[Rules, dict[str, str]]:
    """Return the rules with every change that can be had, and why each of the others cannot."""
    refusals: dict[str, str] = {}
    # One change may have to wait for another, as a higher minimum does for a higher maximum. So
    # all are tried once for each change, and only those that fail in the last pass are refused.
    for _ in words:
        refusals = {}
        for name, word in words.items():
            try:
                rules = rules.replace(**{name: read_rule(name, word)})
            except ImpossibleRule as error:
                refusals[name] = _not_used(name, error.reason)
            except ValueError as error:
                refusals[name] = _not_used(name, error)
    return rules, refusals


def _refuse_a_challenges_stack(_text: str) -> None:
    raise ValueError(say("A challenge is dealt by its seed alone, so the stack is not used."))


def _read_stack(rules: Rules, text: str) -> str:
    """Return a stack with a suit for every card, which is how a stored game has it."""
    try:
        cards = Shoe(rules.decks, seed=0, stack=text).stack
    except ValueError as error:
        problem = say("The address's stack is not used. {reason}", reason=error)
        raise ValueError(problem) from None
    return " ".join(CARD_CODES[card] for card in cards)
