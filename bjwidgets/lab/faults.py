"""How the lab stops when a bot gives no usable answer."""

from typing import NoReturn

from bjwidgets.core.errors import IllegalMove


def raise_fault(name: str, when: str, error: Exception) -> NoReturn:
    """Say when a bot failed. An error in its own code keeps its type and traceback."""
    where = f"The bot {name} failed {when}."
    if isinstance(error, IllegalMove):
        raise IllegalMove(f"{where} {error}") from None
    error.add_note(where)
    raise error
