"""Numbers the screens that a player sees, so that a late click can be dropped.

A picture is the table as one draw left it. A draw that changes what any control would do gives the
picture a new number, which the browser sends back as soon as it arrives. Those echoes and the
player's clicks come down one channel in order, so the last echo says what the player was looking
at. No clock is needed.
"""

from collections.abc import Callable


class Meaning:
    """What some controls would do if they were used now.

    `describe` returns any value that changes whenever that does, such as whose turn it is.
    """

    def __init__(self, describe: Callable[[], object], since: int) -> None:
        self.describe = describe
        #: What `describe` returned at the last draw.
        self.shown = describe()
        #: The number of the first picture on which the controls meant that.
        self.since = since

    def was_on(self, picture: int | None) -> bool:
        """Say whether the controls meant on that picture what they mean now. None is the latest."""
        if picture is not None and picture < self.since:
            return False
        return self.describe() == self.shown


class Pictures:
    """Numbers the pictures. `seen` is the last that the browser has echoed."""

    def __init__(self) -> None:
        self.number = 0
        self.seen: int | None = None
        self._meanings: list[Meaning] = []

    def meaning(self, describe: Callable[[], object]) -> Meaning:
        """Start following what some controls mean."""
        meaning = Meaning(describe, self.number)
        self._meanings.append(meaning)
        return meaning

    def take(self) -> int:
        """Return the number of the picture just drawn, which is new if any meaning has changed."""
        next_number = self.number + 1
        for meaning in self._meanings:
            description = meaning.describe()
            if description != meaning.shown:
                self.number = next_number
                meaning.since = next_number
                meaning.shown = description
        return self.number
