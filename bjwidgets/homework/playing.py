"""Plays the terminal game with a student's functions, and ours for those not yet written."""

import builtins
import importlib.util
import inspect
import itertools
import random
from collections.abc import Callable
from os import PathLike
from textwrap import fill
from types import ModuleType
from typing import Any, Final

from bjwidgets import classic
from bjwidgets.core.errors import quoted
from bjwidgets.homework.functions.written import is_written
from bjwidgets.homework.prototypes import PROTOTYPES, Prototype
from bjwidgets.homework.quiet import replaced
from bjwidgets.homework.student_file import Work, describe, read_work
from bjwidgets.homework.time_limit import Interruption, TimeUp, call_within

Function = Callable[..., Any]

#: The processor time that one game may use. Waiting for the player uses none.
_SECONDS_A_GAME: Final = 2
_KINDS: Final = {str: "text", int: "a whole number", list: "a list", bool: "True or False"}
_ADVICE: Final = "Run `bjwidgets check` on your file to see what each function gets wrong."


class _PlayerLeaves(Interruption):
    """Ends a game even from inside a student's loop that catches every error and asks again."""


class _Fault(Interruption):
    """A student's function has done something with which the game cannot go on."""


def play_with(path: str | PathLike[str], seed: int | None = None) -> None:
    """Play with the functions in a .py or .ipynb file, after saying which of them are written.

    Raise `ValueError`, in words for the student, if the file cannot be read or a function fails.
    """
    work = read_work(path)
    theirs = [each for each in PROTOTYPES if _is_theirs(work, each.name)]
    _introduce(work, [prototype.name for prototype in theirs])

    game = _copy_of_classic()
    _seed_shuffles(game, seed)
    # Our game calls their functions, and their functions call ours for those that they lack.
    for prototype in theirs:
        setattr(game, prototype.name, _fitted(work.names[prototype.name], prototype))
    for prototype in PROTOTYPES:
        if prototype not in theirs:
            work.names[prototype.name] = getattr(game, prototype.name)
    vars(game)["playGame"] = _watched(game.playGame)

    with replaced(builtins, input=_with_a_way_out(input)):
        game.main()


def _is_theirs(work: Work, name: str) -> bool:
    function = work.names.get(name)
    is_imported_from_us = function is getattr(classic, name)
    return is_written(function) and not is_imported_from_us


def _introduce(work: Work, theirs: list[str]) -> None:
    for problem in work.problems:
        print(problem)
    ours = [prototype.name for prototype in PROTOTYPES if prototype.name not in theirs]
    if not theirs:
        print("None of the fourteen functions is yours yet, so ours stand in for them all.")
    elif not ours:
        print("All fourteen functions are yours.")
    else:
        print(fill(f"Yours: {', '.join(theirs)}."))
        print(fill(f"Ours stand in for: {', '.join(ours)}."))
    print()


def _copy_of_classic() -> ModuleType:
    """Load the game afresh, so that replacing its functions changes it for nobody else."""
    spec = importlib.util.find_spec(classic.__name__)
    assert spec is not None
    assert spec.loader is not None
    game = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(game)
    return game


def _seed_shuffles(game: ModuleType, seed: int | None) -> None:
    """Make a seed repeat the cards, although the student's prototypes do not pass one on."""
    if seed is None:
        return
    random.seed(seed)  # for the student's shuffle
    numbers = itertools.count(1)

    def shuffle(deck: list[int], *_unused: object) -> None:
        classic.shuffleDeck(deck, seed, next(numbers))

    vars(game)["shuffleDeck"] = shuffle


def _fitted(function: Function, prototype: Prototype) -> Function:
    """Let our functions call a student's, whatever its parameters are named."""
    ours = inspect.signature(getattr(classic, prototype.name))

    def fitted(*args: object, **options: object) -> Any:
        given = ours.bind(*args, **options)
        given.apply_defaults()
        arguments = dict(given.arguments)
        for name in ("seed", "game"):  # the student's prototypes have neither
            arguments.pop(name, None)
        values = list(arguments.values())
        if not _accepts(function, values):
            raise _Fault(
                f"Your {prototype.name} has other parameters than the game needs. "
                f"It should begin: def {prototype.name}({prototype.parameters}):"
            )
        result = function(*values)
        _check_result(result, prototype)
        return result

    return fitted


def _accepts(function: Function, values: list[Any]) -> bool:
    try:
        inspect.signature(function).bind(*values)
    except TypeError:
        return False
    return True


def _check_result(result: object, prototype: Prototype) -> None:
    """Name the function that forgot to return, before our code trips over its None."""
    if result is None and prototype.returns is not None:
        raise _Fault(
            f"Your {prototype.name} returned nothing; it should return "
            f"{_KINDS[prototype.returns]}. Is a `return` missing?"
        )
    if isinstance(result, str) and prototype.returns in (int, bool):
        raise _Fault(
            f"Your {prototype.name} returned the text {quoted(result)}; it should return "
            f"{_KINDS[prototype.returns]}."
        )


def _watched(play_game: Function) -> Function:
    """Make whatever goes wrong in a game a `ValueError` that the student can act on."""

    def watched(pot: int, *_unused: object) -> Any:
        try:
            return call_within(_SECONDS_A_GAME, play_game, pot)
        except (_PlayerLeaves, SystemExit):
            raise EOFError from None  # which is how the game is left
        except _Fault as fault:
            raise ValueError(str(fault)) from None
        except TimeUp as error:
            where = describe(error).removeprefix("TimeUp")
            raise ValueError(f"The game is stuck in a loop{where}. {_ADVICE}") from None
        except NotImplementedError as error:
            raise ValueError(
                f"The game stopped with {describe(error)}. "
                "When you have finished a function, take out its line raise NotImplementedError."
            ) from None
        except Exception as error:
            raise ValueError(f"The game stopped with {describe(error)}. {_ADVICE}") from None

    return watched


def _with_a_way_out(ask: Callable[[object], str]) -> Callable[[object], str]:
    """Let q, Ctrl-C and Ctrl-D leave the game at the student's questions too."""

    def ask_or_leave(question: object = "") -> str:
        try:
            answer = ask(question)
        except (EOFError, KeyboardInterrupt):
            answer = "q"
        if answer.strip().lower() in ("q", "quit"):
            raise _PlayerLeaves
        return answer

    return ask_or_leave
