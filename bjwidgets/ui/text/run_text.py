"""The counting drill's pictures, as HTML: before, during and after a run of cards."""

from bjwidgets import art
from bjwidgets.core.errors import counted
from bjwidgets.training.count_drill import CARDS, Run
from bjwidgets.training.counts import signed, tags_text
from bjwidgets.ui.text.history_text import cards


def instructions(run: Run) -> str:
    """Say what each card counts, and what will be asked."""
    asked = "You are asked for the running count, then the true count."
    if not run.system.is_balanced:
        asked = "It is unbalanced, so it has no true count: only the running count is asked."
    return f"<p>{tags_text(run.system, run.decks)} {asked}</p>"


def opening(run: Run) -> str:
    """Return the count that the run starts from."""
    return _beside_back(
        f"Running count so far <b>{signed(run.opening_count)}</b> "
        f"Keep it through {CARDS} more cards."
    )


def card(run: Run, place: int) -> str:
    """Return one card. Each leans the other way from the last, so that twins are seen as two."""
    return (
        f'<figure class="bj-lean-{place % 2}"><div>{run.cards[place].svg()}</div>'
        f'<figcaption aria-hidden="true">{place + 1} of {CARDS}</figcaption></figure>'
    )


def closing(_run: Run) -> str:
    """Return the first question."""
    return _beside_back("That was the last card. What is the running count now?")


def tray(run: Run) -> str:
    """Return the discards beside one deck. A screen reader is told only what an eye could tell."""
    roughly_gone = round(run.decks_gone / run.leeway) * run.leeway
    discards = _pile(
        run.decks_gone / run.decks, "Discards", f"Discards: about {roughly_gone:g} decks"
    )
    one_deck = _pile(1 / run.decks, "One deck", "One deck, to compare", "bj-bare")
    return (
        f'{discards}{one_deck}<p class="bj-told">The shoe began with {counted(run.decks, "deck")}. '
        f"The running count is <b>{signed(run.running_count)}</b> "
        "Divide it by the decks left.</p>"
    )


def review(run: Run) -> str:
    """Return each card of the run with the count after it, to find where a count was lost."""
    count = run.opening_count
    items = ""
    for each in run.cards:
        count += run.tag(each)
        items += f"<li>{cards([each])} {signed(count)}</li>"
    return (
        f'<div class="bj-review"><p>The count after each card, from {signed(run.opening_count)}</p>'
        f"<ol>{items}</ol></div>"
    )


def _beside_back(words: str) -> str:
    back = f'<figure aria-hidden="true"><div>{art.back_svg()}</div></figure>'
    return f'{back}<p class="bj-told">{words}</p>'


def _pile(share: float, caption: str, spoken: str, classes: str = "") -> str:
    """Return a tray with a pile of cards in it, as tall as its `share` of the shoe."""
    return (
        f'<figure role="img" aria-label="{spoken}"><div class="bj-discards {classes}">'
        f'<i style="height:{share:.1%}"></i></div><figcaption>{caption}</figcaption></figure>'
    )
