"""What Practice's drills show, as HTML: a hand to decide, a tick or a cross, and the score."""

from collections.abc import Mapping

from bjwidgets.core.actions import Action
from bjwidgets.core.hand import Hand
from bjwidgets.core.hand_name import hand_name
from bjwidgets.core.view import View
from bjwidgets.training import drill


def hands(view: View, player: str) -> str:
    """Return the hand in turn beside the dealer's card, each with a caption."""
    figures = ""
    if view.hand:
        name = hand_name(view.hand, can_split=Action.SPLIT in view.legal_actions)
        figures += _figure(player, view.hand, name)
    return figures + _figure("Dealer", view.dealer, hand_name(view.dealer))


def _figure(owner: str, hand: Hand, name: str) -> str:
    cards = "".join(card.svg() for card in hand)
    caption = f"<figcaption>{owner}: <b>{name.capitalize()}</b></figcaption>"
    return f"<figure><div>{cards}</div>{caption}</figure>"


def marked(text: str, *, is_right: bool) -> str:
    """Return a few words with a tick or a cross."""
    if is_right:
        return f'<b class="bj-right">✓ {text}</b>'
    return f'<b class="bj-mistake">✗ {text}</b>'


def score(progress: dict[str, int], labels: Mapping[str, str], owed: int = 0) -> str:
    """Return the score for each kind of question that has been asked, by its label.

    `owed` is the number of missed hands that will be asked again.
    """
    scores = []
    for kind, label in labels.items():
        right, asked = drill.score(progress, kind)
        if asked:
            scores.append(f"{label} {right} of {asked}")
    if owed:
        scores.append(f"{owed} to come back to")
    if not scores:
        return ""
    listed = " · ".join(f"<span>{each}</span>" for each in scores)
    return f"<p>Right so far: {listed}</p>"
