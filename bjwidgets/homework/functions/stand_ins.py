"""Our functions, standing in for a student's other thirteen, so that one bug costs one mark."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final, NamedTuple

from bjwidgets import classic
from bjwidgets.homework.functions.cases import Case, Wrong, deck_under
from bjwidgets.homework.functions.trial import Function, Trial
from bjwidgets.homework.prototypes import PROTOTYPES

OURS: Final[Mapping[str, Function]] = {
    prototype.name: getattr(classic, prototype.name) for prototype in PROTOTYPES
}
#: The names of each prototype's parameters.
PARAMETERS: Final = {
    prototype.name: [part.split("=")[0] for part in prototype.parameters.split(", ") if part]
    for prototype in PROTOTYPES
}


class Habits(NamedTuple):
    """How a student's own function is called, which the rest of their program may rely on."""

    parameters: list[str]
    #: "deck", "hand" or "card" if theirs returns that where ours returns nothing, and else "".
    returns: str


def habits_of(names: Mapping[str, Any]) -> dict[str, Habits]:
    """Return the habits of each of the fourteen functions in `names`."""
    habits = {}
    for name in OURS:
        theirs = names.get(name)
        with _restored(_home_of(theirs)):
            habits[name] = Habits(_parameters_of(theirs), _what_it_returns(name, theirs))
    return habits


@contextmanager
def on_trial(name: str, function: Function, habits: Mapping[str, Habits]) -> Iterator[Trial]:
    """Put a function on trial, and leave all as it was afterwards.

    The stand-ins go into the function's own globals, so the student's helpers use them too.
    """
    trial = Trial(function, dict(OURS))
    home = _home_of(function)
    with _restored(home):
        for other in OURS:
            if other != name:
                home[other] = _stand_in(other, habits[other], trial)
        yield trial


def _home_of(function: Any) -> dict[str, Any]:
    """Return the globals in which a function looks up the others."""
    return getattr(inspect.unwrap(function), "__globals__", {})


@contextmanager
def _restored(home: dict[str, Any]) -> Iterator[None]:
    """Afterwards, make each of a student's globals name what it named before."""
    before = dict(home)
    try:
        yield
    finally:
        for added in home.keys() - before.keys():
            del home[added]
        home.update(before)


def _stand_in(name: str, habits: Habits, trial: Trial) -> Function:
    """Return a function that does our work, but is called as the student's own is."""

    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        given = _in_our_terms(name, habits.parameters, arguments, keywords)
        result = trial.stand_ins[name](**given)
        if habits.returns == "card":
            return given["hand"][-1]
        if habits.returns in given:  # the deck or the hand that it was given
            return given[habits.returns]
        return result

    return stand_in


def _parameters_of(function: Any) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # it is not written, or is no function
        return []
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [parameter.name for parameter in parameters if parameter.kind not in gathering]


def _in_our_terms(
    name: str, their_names: list[str], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """Name a call's arguments as the prototype does, and drop any that the student has added."""
    our_names = PARAMETERS[name]
    their_names = their_names + our_names[len(their_names) :]
    if len(arguments) > len(their_names):
        raise TypeError(f"{name}({', '.join(their_names)}) was given {len(arguments)} arguments")
    for keyword in keywords:
        if keyword not in their_names:
            raise TypeError(f"{name}({', '.join(their_names)}) has no parameter {keyword!r}")

    passed = dict(zip(their_names, arguments, strict=False)) | keywords
    given = {}
    for place, our_name in enumerate(our_names):
        # A parameter that they have renamed is known by its place.
        their_name = our_name if our_name in their_names else their_names[place]
        if their_name in passed:
            given[our_name] = passed[their_name]
    return given


def _what_it_returns(name: str, theirs: Any) -> str:
    """Return what the student's `shuffleDeck` or `deal` hands back: "deck", "hand" or "card".

    Ours return nothing. But `deck = shuffleDeck(deck)` is no bug if theirs returns the deck.
    """
    if name not in ("shuffleDeck", "deal"):
        return ""
    samples = {"deck": deck_under([]), "hand": []}
    arguments = [samples[parameter] for parameter in PARAMETERS[name]]
    try:
        result = Trial(theirs, {}).call(Case(name), *arguments)
    except (Wrong, NotImplementedError):
        return ""
    if isinstance(result, int):
        return "card"
    if not isinstance(result, list):
        return ""
    if name == "deal" and len(result) == 1:
        return "hand"
    return "deck"
