"""Telling a function that is not yet written from one that is."""

import dis
from types import FunctionType
from typing import Final

#: Steps that Python adds by itself, or that `pass` leaves behind.
_IDLE_STEPS: Final = ("RESUME", "NOP")


def is_written(function: object) -> bool:
    """Return False if there is no function, or if it is still a stub.

    A stub holds nothing but a docstring, `pass`, `...` or `raise NotImplementedError`.

    >>> is_written(lambda hand: None), is_written(lambda hand: 21)
    (False, True)
    """
    if not isinstance(function, FunctionType):
        return callable(function)
    # A function that was typed at a prompt has no source to read, so read its compiled steps.
    steps = [step for step in dis.get_instructions(function) if step.opname not in _IDLE_STEPS]
    first = steps[0]
    if first.argval == "NotImplementedError":
        return False
    # An empty body compiles to `return None`, in one step or two as Python's version has it.
    starts_with_none = "CONST" in first.opname and first.argval is None
    returns_at_once = any(step.opname.startswith("RETURN") for step in steps[:2])
    return not (starts_with_none and returns_at_once)
