"""The errors that the game raises on purpose, and help with wording their messages."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Final, NoReturn

from bjwidgets.core.numbers import plain
from bjwidgets.core.platform import HAS_LAB_EXTRA

_MOST_BITS_SHOWN: Final = 128


class Refusal(ValueError):
    """An error with a message meant for the user. On the page, any other error is a bug."""


class IllegalMove(Refusal):
    """A command that the table refused. The message says why, and nothing has changed."""


def refuse(why_not: str) -> None:
    """Raise `IllegalMove` with a reason, unless there is none."""
    if why_not:
        raise IllegalMove(why_not)


def quoted(value: object) -> str:
    """Return a user's value as it should appear in a message: quoted, and never long."""
    if isinstance(value, int) and value.bit_length() > _MOST_BITS_SHOWN:
        return "a huge number"  # repr() itself refuses the largest integers
    return reprlib.repr(plain(value))


def hide_tuple_methods(record: type, count_advice: str = "") -> None:
    """Make `count` and `index` raise `AttributeError` on a class of named tuples.

    Every tuple has these two methods, so a student who wrote `view.count` for the card count
    would otherwise get no error.
    """

    def missing(name: str, advice: str, _self: object) -> NoReturn:
        raise AttributeError(f"{record.__name__!r} object has no attribute {name!r}{advice}")

    for name, advice in {"count": count_advice, "index": ""}.items():
        setattr(record, name, property(partial(missing, name, advice)))


def counted(number: int, thing: str) -> str:
    """Return "1 round" or "1,500 rounds"."""
    if number == 1:
        return f"{number:,} {thing}"
    return f"{number:,} {thing}s"


@contextmanager
def needs_lab(feature: str) -> Iterator[None]:
    """Around an import from the `lab` extra, say how to get it if it is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if HAS_LAB_EXTRA:
            advice = (
                "comes with the lab extra. "
                'In the project\'s folder, run: python -m pip install ".[lab]"'
            )
        else:
            advice = "this site does not have. It works on a computer that has bjwidgets[lab]."
        name = str(error.name).partition(".")[0]
        raise ModuleNotFoundError(f"{feature} needs {name}, which {advice}", name=name) from None
