"""What Practice's drills show, as HTML: a hand to decide, a tick or a cross, and the score."""

from collections.abc import Mapping

from bjwidgets.core.view import View
from bjwidgets.training import drill


def hands(view: View, player: str) -> str:
    """Return the hand in turn beside the dealer's card, each with a caption."""
    figures = ""
    for owner, hand in ((player, view.hand), ("Dealer", view.dealer)):
        if hand:
            cards = "".join(card.svg() for card in hand)
            caption = f"<figcaption>{owner}: <b>{hand.label}</b></figcaption>"
            figures += f"<figure><div>{cards}</div>{caption}</figure>"
    return figures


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
