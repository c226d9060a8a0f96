"""What the course says. Every text is made of whole sentences, with their values in place."""

from typing import Final

from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.hand import Outcome, winnings
from bjwidgets.core.money import CENTS, Amount, format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import Currency, current_voice, phrase, phrase_in, say, say_in
from bjwidgets.training.course.examples import Example, Play, Point
from bjwidgets.training.course.findings import Findings
from bjwidgets.training.course.lessons import CourseStage, Lesson, stages_for
from bjwidgets.training.course.thumb import Clause, Saying
from bjwidgets.training.drill import BET
from bjwidgets.training.standing import ROUNDS
from bjwidgets.training.words import is_even_money

WORKING: Final = phrase("Working out the odds for these rules…")
RULE_OF_THUMB: Final = phrase("Rule of thumb")
RIGHT: Final = phrase("✓ That is right.")
NEXT_DECISION: Final = phrase("What is the play now?")
OTHER_RULES: Final = phrase(
    "Your own table has other rules. The ones that you learnt need a new game, and your old game "
    "will stay under More ▸ Games."
)
START_AGAIN: Final = phrase("Go back to the beginning of the course, and choose its rules again?")

_TITLES: Final = {
    CourseStage.WELCOME: phrase_in("a stage's title", "Learn to play"),
    CourseStage.AIM: phrase_in("a stage's title", "The aim"),
    CourseStage.DEALER: phrase_in("a stage's title", "The dealer’s rule"),
    CourseStage.HARD: phrase_in("a stage's title", "Hit or stand"),
    CourseStage.SOFT: phrase_in("a stage's title", "Soft hands"),
    CourseStage.DOUBLE: phrase_in("a stage's title", "Doubling"),
    CourseStage.PAIRS: phrase_in("a stage's title", "Pairs"),
    CourseStage.SURRENDER_AND_INSURANCE: phrase_in("a stage's title", "Surrender and insurance"),
    CourseStage.TABLE: phrase_in("a stage's title", "Choosing a table"),
    CourseStage.END: phrase_in("a stage's title", "You have finished"),
}
#: What is said before a stage's first deal.
_OPENINGS: Final = {
    # Translators: The course's card is small on a phone. Keep all its sentences short.
    CourseStage.WELCOME: phrase(
        "Each short stage gives you a rule of thumb and a few hands to try it on. You can leave, "
        "and resume later under Practice. Preparing for a casino? Choose its rules."
    ),
    CourseStage.AIM: phrase(
        "Get closer to 21 than the dealer. Go over, and you are <b>bust</b> and lose. Picture "
        "cards count 10, and an ace counts 11 or 1. You <b>hit</b> to take a card, or "
        "<b>stand</b> to stop."
    ),
    CourseStage.DEALER: phrase(
        "The dealer plays after you, and has no choices. You see only one of the dealer’s cards. "
        "A 2 to 6 is <b>weak</b>, as it often ends in a bust. A 7 to ace is <b>strong</b>."
    ),
    CourseStage.HARD: phrase(
        "A hand is <b>hard</b> if no ace in it counts 11. You play it <b>against</b> the dealer’s "
        "card: let a weak dealer risk the bust. Pairs have rules of their own."
    ),
    CourseStage.SOFT: phrase(
        "A hand is <b>soft</b> while an ace in it counts 11, so an ace and a 6 are soft 17. One "
        "card cannot bust it, as the ace can drop to 1."
    ),
    CourseStage.DOUBLE: phrase(
        "On your first two cards you may <b>double</b> your bet, and take exactly one more card. "
        "Do it when you are likely to win."
    ),
    CourseStage.PAIRS: phrase(
        "Two cards of equal value are a <b>pair</b>. You may <b>split</b> them into two hands, "
        "each with its own bet."
    ),
    CourseStage.TABLE: phrase(
        "The print on the table says what a blackjack pays. 3 to 2 is {three} for each {two} that "
        "you bet. This table pays only 6 to 5. Deal to see the difference.",
        three=Amount(3),
        two=Amount(2),
    ),
}
_SURRENDER: Final = phrase("To <b>surrender</b> is to give up at once, and get half your bet back.")
_INSURANCE: Final = phrase(
    "<b>Insurance</b> is a side bet that the dealer’s ace makes a blackjack."
)
#: What is said while the first decision of a hand is due.
_HINTS: Final = {
    CourseStage.AIM: phrase(
        "<b>{hit_button}</b> takes another card. <b>{stand_button}</b> keeps what you have.",
        hit_button=ACTION_LABELS[Action.HIT],
        stand_button=ACTION_LABELS[Action.STAND],
    ),
    CourseStage.DEALER: phrase("You have 17 or more, so stand, and watch what the dealer does."),
}
_USUAL_HINT: Final = phrase("Look at your hand, then at the dealer’s card. What does the rule say?")


def heading(stage: CourseStage, rules: Rules) -> str:
    """Return a stage's title, with its number if it has one."""
    stages = stages_for(rules)
    title = _TITLES[stage]
    if stage not in stages:
        return str(title)
    if stage is CourseStage.SURRENDER_AND_INSURANCE and not rules.insurance:
        title = phrase_in("a stage's title", "Surrender")
    elif stage is CourseStage.SURRENDER_AND_INSURANCE and not rules.surrender:
        title = phrase_in("a stage's title", "Insurance")
    number = stages.index(stage) + 1
    return say("{number} of {stages}: {title}", number=number, stages=len(stages), title=title)


def offer(stage: CourseStage, rules: Rules) -> tuple[str, str]:
    """Return the line that offers the course to someone at this stage, and its button's label."""
    if stage is CourseStage.WELCOME:
        return _invitation(), say("Start the course")
    if stage is CourseStage.END:
        return say("You have finished the course."), say("Repeat the course")
    stages = stages_for(rules)
    number = stages.index(stage) + 1
    place = say("You are at stage {number} of {stages}.", number=number, stages=len(stages))
    return place, say("Resume the course")


def _invitation() -> str:
    if current_voice().currency is Currency.POINTS:
        return say("New to Twenty-one? Learn it in ten minutes.")
    return say("New to Blackjack? Learn it in ten minutes.")


def rule_of_thumb(stage: CourseStage, lesson: Lesson, rules: Rules) -> list[str]:
    """Return the sentences of a stage's rule of thumb."""
    if stage is CourseStage.TABLE:
        return [say("Play where a blackjack pays 3 to 2, never 6 to 5.")]
    if stage is not CourseStage.DEALER:
        return [sentence(clause) for clause in lesson.clauses]
    sentences = [say("The dealer must hit 16 or less, and stand on 17 or more.")]
    if rules.dealer_hits_soft_17:
        sentences.append(say("But here the dealer hits a 17 in which an ace counts 11."))
    return sentences


def sentence(clause: Clause) -> str:
    """Return one clause of a rule of thumb in words."""
    totals = [total for _kind, total in clause.rows]
    lowest = min(totals, default=0)
    highest = max(totals, default=0)
    ups = _up_cards(clause.ups)
    sentences = {
        Saying.LOW_TOTAL: phrase("Never stand on 11 or less: no card can bust you."),
        Saying.HIGH_TOTAL: phrase("Never hit 17 or more, unless an ace counts 11 in it."),
        Saying.WEAK_DEALER: phrase(
            "Against {ups}, stand on hard {total} or more.", ups=ups, total=lowest
        ),
        Saying.STRONG_DEALER: phrase(
            "Against {ups}, never stand on {total} or less.", ups=ups, total=highest
        ),
        Saying.TWELVE: phrase("Against {ups}, stand on hard {total} too.", ups=ups, total=lowest),
        Saying.LOW_SOFT: phrase("Never stand on soft {total} or less.", total=highest),
        Saying.HIGH_SOFT: phrase("Never hit soft {total} or more.", total=lowest),
        Saying.SOFT_18: phrase("Hit soft {total} against {ups}.", total=lowest, ups=ups),
        Saying.DOUBLE: phrase("Double {total} against {ups}.", total=lowest, ups=ups),
        Saying.SPLIT_ACES: phrase("Split aces against {ups}.", ups=ups),
        Saying.SPLIT_EIGHTS: phrase("Split 8s against {ups}.", ups=ups),
        Saying.KEEP_PAIR: phrase("Never split 5s or tens."),
        Saying.SURRENDER_16: phrase(
            "Pairs aside, surrender hard {total} against {ups}.", total=lowest, ups=ups
        ),
        Saying.SURRENDER_15: phrase("Surrender hard {total} against {ups}.", total=lowest, ups=ups),
        Saying.NO_INSURANCE: phrase("Never take insurance."),
    }
    if clause.ups == UP_CARDS:  # it holds whatever the dealer shows, so it can be shorter
        sentences[Saying.DOUBLE] = phrase("Always double {total}.", total=lowest)
        sentences[Saying.SPLIT_ACES] = phrase("Always split aces.")
        sentences[Saying.SPLIT_EIGHTS] = phrase("Always split 8s.")
    return str(sentences[clause.saying])


def opening(stage: CourseStage, rules: Rules) -> list[str]:
    """Return what is said before a stage's first deal."""
    if stage is not CourseStage.SURRENDER_AND_INSURANCE:
        return [str(_OPENINGS[stage])]
    sentences = []
    if rules.surrender:
        sentences.append(str(_SURRENDER))
    if rules.insurance:
        sentences.append(str(_INSURANCE))
    return sentences


def hint(stage: CourseStage, view: View) -> str:
    """Return what is said while the first decision of a hand is due."""
    if is_even_money(view):
        return say(
            "<b>Even money</b> is insurance on your own blackjack. "
            "It is safe, but wins less on average."
        )
    if view.insuring:
        return say("Insurance wins only if the dealer has a blackjack, which is too seldom.")
    return str(_HINTS.get(stage, _USUAL_HINT))


def after_miss(due: Play, misses: list[Action]) -> list[str]:
    """Point to the clause that decides a hand. After a second miss, give the answer too."""
    clause = due.clause_against(misses[-1])
    reminder = sentence(clause)
    if clause is due.tempting and not clause.is_never:
        reminder = say("The rule does not cover this card of the dealer’s.")
    if len(misses) == 1:
        return [say("✗ Not that one. Try again."), reminder]
    answer = say("Press <b>{button}</b>.", button=ACTION_LABELS[due.action])
    return [say("✗ Not that one."), reminder, answer]


def after_hand(example: Example, seat: Seat, rules: Rules) -> str:
    """Say what a hand that was played rightly has shown."""
    if example.point:
        return _point_made(example.point, seat, rules)
    hand = seat.hands[0]
    if hand.is_surrendered:
        return say("You lose half your bet. Playing on would lose more in the long run.")
    if hand.is_bust:
        return say("You went bust, but standing would lose more in the long run.")
    if seat.net_cents < 0:
        return say("A right play can still lose. It does best in the long run.")
    if hand.is_doubled:
        return say("You doubled your bet, so you win twice as much.")
    if hand.is_split:
        return say("Each hand had its own bet, and both won.")
    return say("You followed the rule, and this time you won.")


def _point_made(point: Point, seat: Seat, rules: Rules) -> str:
    """Say what a hand was dealt to show."""
    won = format_money(to_dollars(seat.net_cents))
    full_pay = winnings(Outcome.BLACKJACK, BET, rules.replace(blackjack_pays="3:2"))
    sentences = {
        Point.HIGHER_WINS: phrase("Your 19 beats the dealer’s 18, so you win as much as you bet."),
        Point.PUSH: phrase(
            "You both have 18. A tie is called a <b>push</b>, and you keep your bet."
        ),
        Point.BLACKJACK: phrase(
            "An ace with a ten or a picture card is a <b>blackjack</b>, the best hand. "
            "Here it wins {won} for your {bet}.",
            won=won,
            bet=format_money(BET),
        ),
        Point.DEALER_BUSTS: phrase("The dealer had to draw on 16, and went bust. So you win."),
        Point.DEALER_STOPS: phrase("The dealer had to stand on 17, even though your 18 beats it."),
        Point.DEALER_IS_STRONG: phrase(
            "You lost, though. With a strong card the dealer seldom busts."
        ),
        Point.TURNS_HARD: phrase(
            "With the ten, your ace dropped to 1, and soft 15 became hard 15."
        ),
        Point.SHORT_PAY: phrase(
            "This blackjack wins {won}. At 3 to 2 it would win {full}.",
            won=won,
            full=format_money(to_dollars(full_pay)),
        ),
    }
    return str(sentences[point])


def cost_of_six_to_five(findings: Findings) -> str:
    """Say what the short payout costs."""
    return say(
        "On average, that costs you {cost} in {rounds} rounds of {bet}.",
        cost=_over_the_rounds(findings.cost_of_six_to_five),
        rounds=ROUNDS,
        bet=format_money(BET),
    )


def ending(findings: Findings) -> list[str]:
    """Return the last words of the course, as paragraphs."""
    if findings.house_edge <= 0:
        warning = say(
            "These rules favour the player, which is why casinos avoid them. "
            "<b>In a casino, even perfect play loses on average.</b>"
        )
    else:
        warning = say(
            "<b>Even perfect play loses on average.</b> "
            "Under these rules it loses about {loss} in {rounds} rounds of {bet}.",
            loss=_over_the_rounds(findings.house_edge),
            rounds=ROUNDS,
            bet=format_money(BET),
        )
    return [warning, _beyond_the_rules_of_thumb(findings.chart.rules)]


def _beyond_the_rules_of_thumb(rules: Rules) -> str:
    if rules.charlie is None:
        return say("Practice teaches the hands that the rules of thumb leave out.")
    return say(
        "Here {cards} cards without a bust win. Close to that, a hit can beat the rules of thumb.",
        cards=rules.charlie,
    )


def _over_the_rounds(share_of_bet: float) -> str:
    """Return what a loss in each round adds up to, in the rounds for which costs are given."""
    cents = round(share_of_bet * BET * ROUNDS * CENTS)
    return format_money(to_dollars(cents))


def _up_cards(ups: tuple[int, ...]) -> str:
    """Name a run of the dealer's cards, as in "7 to ace"."""
    ace = say_in("up cards, after 'against'", "ace")
    names = [ace if up == ACE else str(up) for up in ups]
    first = names[0]
    last = names[-1]
    if len(names) == 1:
        return first
    if len(names) == 2:
        return say_in("up cards, after 'against'", "{first} or {last}", first=first, last=last)
    return say_in("up cards, after 'against'", "{first} to {last}", first=first, last=last)
