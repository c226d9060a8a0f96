"""How the game says no."""

import reprlib


class IllegalMove(ValueError):
    """A command that the table refused. The message says why, and nothing has changed."""


def quoted(value: object) -> str:
    """Return a user's value as it should appear in a message: quoted, and never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() itself refuses the largest integers
    return reprlib.repr(value)
