"""The counting drill's pictures, as HTML: before, during and after a run of cards."""

from html import escape

from bjwidgets import art
from bjwidgets.counting.wording import about_options
from bjwidgets.locale import say, say_count, say_in, write_number
from bjwidgets.training.count_drill import CARDS, Run
from bjwidgets.training.counts import signed, tags_text
from bjwidgets.ui.text.history_text import cards


def instructions(run: Run) -> str:
    """Say what each card counts, and what will be asked."""
    sentences = [tags_text(run.system, run.decks)]
    if run.system.is_balanced:
        sentences.append(say("You are asked for the running count, then the true count."))
        sentences += about_options(run.system)
    else:
        sentences.append(
            say("It is unbalanced, so it has no true count: only the running count is asked.")
        )
    return f"<p>{' '.join(sentences)}</p>"


def opening(run: Run) -> str:
    """Return the count that the run starts from."""
    so_far = say("Running count so far <b>{count}</b>", count=signed(run.opening_count))
    task = say_count(
        "Keep it through {count} more card.", "Keep it through {count} more cards.", CARDS
    )
    return _beside_back(f"{so_far} {task}")


def card(run: Run, place: int) -> str:
    """Return one card. Each leans the other way from the last, so that twins are seen as two."""
    caption = say_in("a card's place in a run", "{number} of {last}", number=place + 1, last=CARDS)
    return (
        f'<figure class="bj-lean-{place % 2}"><div>{run.cards[place].svg()}</div>'
        f'<figcaption aria-hidden="true">{caption}</figcaption></figure>'
    )


def closing(_run: Run) -> str:
    """Return the first question."""
    return _beside_back(say("That was the last card. What is the running count now?"))


def tray(run: Run) -> str:
    """Return the discards beside one deck. A screen reader is told only what an eye could tell."""
    roughly_gone = round(run.decks_gone / run.leeway) * run.leeway
    spoken = say("Discards: about {number} decks", number=write_number(roughly_gone, "g"))
    discards = _pile(run.decks_gone / run.decks, say("Discards"), spoken)
    one_deck = _pile(1 / run.decks, say("One deck"), say("One deck, to compare"), "bj-bare")
    began = say_count(
        "The shoe began with {count} deck.", "The shoe began with {count} decks.", run.decks
    )
    count = say("The running count is <b>{count}</b>", count=signed(run.running_count))
    task = say("Divide it by the decks left.")
    return f'{discards}{one_deck}<p class="bj-told">{began} {count} {task}</p>'


def review(run: Run) -> str:
    """Return each card of the run with the count after it, to find where a count was lost."""
    count = run.opening_count
    items = ""
    for each in run.cards:
        count += run.tag(each)
        items += f"<li>{cards([each])} {signed(count)}</li>"
    heading = say("The count after each card, from {count}", count=signed(run.opening_count))
    return f'<div class="bj-review"><p>{heading}</p><ol>{items}</ol></div>'


def _beside_back(words: str) -> str:
    back = f'<figure aria-hidden="true"><div>{art.back_svg()}</div></figure>'
    return f'{back}<p class="bj-told">{words}</p>'


def _pile(share: float, caption: str, spoken: str, classes: str = "") -> str:
    """Return a tray with a pile of cards in it, as tall as its `share` of the shoe."""
    return (
        f'<figure role="img" aria-label="{escape(spoken)}"><div class="bj-discards {classes}">'
        f'<i style="height:{share:.1%}"></i></div><figcaption>{caption}</figcaption></figure>'
    )
