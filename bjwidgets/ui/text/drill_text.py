"""What Practice's drills show, as HTML: a hand to decide, a tick or a cross, and the score."""

from collections.abc import Mapping
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.hand import Hand
from bjwidgets.core.hand_name import hand_heading
from bjwidgets.core.view import View
from bjwidgets.locale import Words, phrase_in, say, say_count, write_number
from bjwidgets.training import drill

YOU: Final = phrase_in("whose cards", "You")
_DEALER: Final = phrase_in("whose cards", "Dealer")


def hands(view: View, player: Words = YOU) -> str:
    """Return the hand in turn beside the dealer's card, each with a caption."""
    figures = ""
    if view.hand:
        name = hand_heading(view.hand, can_split=Action.SPLIT in view.legal_actions)
        figures += _figure(player, view.hand, name)
    return figures + _figure(_DEALER, view.dealer, hand_heading(view.dealer))


def _figure(owner: Words, hand: Hand, name: str) -> str:
    cards = "".join(card.svg() for card in hand)
    caption = f"<figcaption>{owner}: <b>{name}</b></figcaption>"
    return f"<figure><div>{cards}</div>{caption}</figure>"


def marked(text: Words, *, is_right: bool) -> str:
    """Return a few words with a tick or a cross."""
    if is_right:
        return f'<b class="bj-right">✓ {text}</b>'
    return f'<b class="bj-mistake">✗ {text}</b>'


def score(progress: dict[str, int], labels: Mapping[str, Words], owed: int = 0) -> str:
    """Return the score for each kind of question that has been asked, by its label.

    `owed` is the number of missed hands that will be asked again.
    """
    scores = []
    for kind, label in labels.items():
        right, asked = drill.score(progress, kind)
        if asked:
            scores.append(
                say(
                    "{kind} {right} of {asked}",
                    kind=label,
                    right=write_number(right),
                    asked=write_number(asked),
                )
            )
    if owed:
        scores.append(say_count("{count} to come back to", "{count} to come back to", owed))
    if not scores:
        return ""
    listed = " · ".join(f"<span>{each}</span>" for each in scores)
    line = say("Right so far: {scores}", scores=listed)
    return f"<p>{line}</p>"
