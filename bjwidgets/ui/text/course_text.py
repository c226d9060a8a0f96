"""What the course says. Every text is made of whole sentences, with their values in place."""

from typing import Final

from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.hand import Outcome, winnings
from bjwidgets.core.money import CENTS, format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.training.course.examples import Example, Play, Point
from bjwidgets.training.course.findings import Findings
from bjwidgets.training.course.lessons import BET, CourseStage, Lesson, stages_for
from bjwidgets.training.course.thumb import Clause, Saying
from bjwidgets.training.words import is_even_money

WORKING: Final = "Working out the odds for these rules…"
RULE_OF_THUMB: Final = "Rule of thumb"
RIGHT: Final = "✓ That is right."
NEXT_DECISION: Final = "What is the play now?"
OTHER_RULES: Final = (
    "Your own table has other rules. The ones that you learnt need a new game, and your old game "
    "will stay under More ▸ Games."
)
START_AGAIN: Final = "Go back to the beginning of the course, and choose its rules again?"
_ROUNDS: Final = 100

_TITLES: Final = {
    CourseStage.WELCOME: "Learn to play",
    CourseStage.AIM: "The aim",
    CourseStage.DEALER: "The dealer’s rule",
    CourseStage.HARD: "Hit or stand",
    CourseStage.SOFT: "Soft hands",
    CourseStage.DOUBLE: "Doubling",
    CourseStage.PAIRS: "Pairs",
    CourseStage.SURRENDER_AND_INSURANCE: "Surrender and insurance",
    CourseStage.TABLE: "Choosing a table",
    CourseStage.END: "You have finished",
}
#: What is said before a stage's first deal.
_OPENINGS: Final = {
    CourseStage.WELCOME: (
        "Each short stage gives you a rule of thumb and a few hands to try it on. You can leave, "
        "and resume later under Practice. Preparing for a casino? Choose its rules."
    ),
    CourseStage.AIM: (
        "Get closer to 21 than the dealer. Go over, and you are <b>bust</b> and lose. Picture "
        "cards count 10, and an ace counts 11 or 1. You <b>hit</b> to take a card, or "
        "<b>stand</b> to stop."
    ),
    CourseStage.DEALER: (
        "The dealer plays after you, and has no choices. You see only one of the dealer’s cards. "
        "A 2 to 6 is <b>weak</b>, as it often ends in a bust. A 7 to ace is <b>strong</b>."
    ),
    CourseStage.HARD: (
        "A hand is <b>hard</b> if no ace in it counts 11. You play it <b>against</b> the dealer’s "
        "card: let a weak dealer risk the bust. Pairs have rules of their own."
    ),
    CourseStage.SOFT: (
        "A hand is <b>soft</b> while an ace in it counts 11, so an ace and a 6 are soft 17. One "
        "card cannot bust it, as the ace can drop to 1."
    ),
    CourseStage.DOUBLE: (
        "On your first two cards you may <b>double</b> your bet, and take exactly one more card. "
        "Do it when you are likely to win."
    ),
    CourseStage.PAIRS: (
        "Two cards of equal value are a <b>pair</b>. You may <b>split</b> them into two hands, "
        "each with its own bet."
    ),
    CourseStage.TABLE: (
        "The print on the table says what a blackjack pays. 3 to 2 is $3 for each $2 that you bet. "
        "This table pays only 6 to 5. Deal to see the difference."
    ),
}
_SURRENDER: Final = "To <b>surrender</b> is to give up at once, and get half your bet back."
_INSURANCE: Final = "<b>Insurance</b> is a side bet that the dealer’s ace makes a blackjack."
#: What is said while the first decision of a hand is due.
_HINTS: Final = {
    CourseStage.AIM: "<b>Hit</b> takes another card. <b>Stand</b> keeps what you have.",
    CourseStage.DEALER: "You have 17 or more, so stand, and watch what the dealer does.",
}
_USUAL_HINT: Final = "Look at your hand, then at the dealer’s card. What does the rule say?"
_INSURANCE_HINT: Final = "Insurance wins only if the dealer has a blackjack, which is too seldom."
_EVEN_MONEY_HINT: Final = (
    "<b>Even money</b> is insurance on your own blackjack. It is safe, but wins less on average."
)
_CLAUSES: Final = {
    Saying.LOW_TOTAL: "Never stand on 11 or less: no card can bust you.",
    Saying.HIGH_TOTAL: "Never hit 17 or more, unless an ace counts 11 in it.",
    Saying.WEAK_DEALER: "Against {ups}, stand on hard {lowest} or more.",
    Saying.STRONG_DEALER: "Against {ups}, never stand on {highest} or less.",
    Saying.TWELVE: "Against {ups}, stand on hard {lowest} too.",
    Saying.LOW_SOFT: "Never stand on soft {highest} or less.",
    Saying.HIGH_SOFT: "Never hit soft {lowest} or more.",
    Saying.SOFT_18: "Hit soft {lowest} against {ups}.",
    Saying.DOUBLE: "Double {lowest} against {ups}.",
    Saying.SPLIT_ACES: "Split aces against {ups}.",
    Saying.SPLIT_EIGHTS: "Split 8s against {ups}.",
    Saying.KEEP_PAIR: "Never split 5s or tens.",
    Saying.SURRENDER_16: "Pairs aside, surrender hard {lowest} against {ups}.",
    Saying.SURRENDER_15: "Surrender hard {lowest} against {ups}.",
    Saying.NO_INSURANCE: "Never take insurance.",
}
#: The shorter sentences for clauses that hold whatever the dealer shows.
_AGAINST_ANY_CARD: Final = {
    Saying.DOUBLE: "Always double {lowest}.",
    Saying.SPLIT_ACES: "Always split aces.",
    Saying.SPLIT_EIGHTS: "Always split 8s.",
}
_ANSWERS: Final = {
    Action.HIT: "Press <b>Hit</b>.",
    Action.STAND: "Press <b>Stand</b>.",
    Action.DOUBLE: "Press <b>Double</b>.",
    Action.SPLIT: "Press <b>Split</b>.",
    Action.SURRENDER: "Press <b>Surrender</b>.",
    Action.DECLINE: "Press <b>Decline</b>.",
}
_POINTS: Final = {
    Point.HIGHER_WINS: "Your 19 beats the dealer’s 18, so you win as much as you bet.",
    Point.PUSH: "You both have 18. A tie is called a <b>push</b>, and you keep your bet.",
    Point.BLACKJACK: (
        "An ace with a ten or a picture card is a <b>blackjack</b>, the best hand. Here it wins "
        "{won} for your {bet}."
    ),
    Point.DEALER_BUSTS: "The dealer had to draw on 16, and went bust. So you win.",
    Point.DEALER_STOPS: "The dealer had to stand on 17, even though your 18 beats it.",
    Point.DEALER_IS_STRONG: "You lost, though. With a strong card the dealer seldom busts.",
    Point.TURNS_HARD: "With the ten, your ace dropped to 1, and soft 15 became hard 15.",
    Point.SHORT_PAY: "This blackjack wins {won}. At 3 to 2 it would win {full}.",
}


def heading(stage: CourseStage, rules: Rules) -> str:
    """Return a stage's title, with its number if it has one."""
    stages = stages_for(rules)
    title = _TITLES[stage]
    if stage not in stages:
        return title
    if stage is CourseStage.SURRENDER_AND_INSURANCE and not rules.insurance:
        title = "Surrender"
    elif stage is CourseStage.SURRENDER_AND_INSURANCE and not rules.surrender:
        title = "Insurance"
    return f"{stages.index(stage) + 1} of {len(stages)}: {title}"


def offer(stage: CourseStage, rules: Rules) -> tuple[str, str]:
    """Return the line that offers the course to someone at this stage, and its button's label."""
    if stage is CourseStage.WELCOME:
        return "New to Blackjack? Learn it in ten minutes.", "Start the course"
    if stage is CourseStage.END:
        return "You have finished the course.", "Repeat the course"
    stages = stages_for(rules)
    return f"You are at stage {stages.index(stage) + 1} of {len(stages)}.", "Resume the course"


def rule_of_thumb(stage: CourseStage, lesson: Lesson, rules: Rules) -> list[str]:
    """Return the sentences of a stage's rule of thumb."""
    if stage is CourseStage.TABLE:
        return ["Play where a blackjack pays 3 to 2, never 6 to 5."]
    if stage is not CourseStage.DEALER:
        return [sentence(clause) for clause in lesson.clauses]
    if rules.dealer_hits_soft_17:
        return [
            "The dealer must hit 16 or less, and stand on 17 or more.",
            "But here the dealer hits a 17 in which an ace counts 11.",
        ]
    return ["The dealer must hit 16 or less, and stand on 17 or more."]


def sentence(clause: Clause) -> str:
    """Return one clause of a rule of thumb in words."""
    words = _CLAUSES[clause.saying]
    if clause.ups == UP_CARDS:
        words = _AGAINST_ANY_CARD.get(clause.saying, words)
    totals = [total for _kind, total in clause.rows]
    lowest = min(totals, default=0)
    highest = max(totals, default=0)
    return words.format(ups=_up_cards(clause.ups), lowest=lowest, highest=highest)


def opening(stage: CourseStage, rules: Rules) -> list[str]:
    """Return what is said before a stage's first deal."""
    if stage is not CourseStage.SURRENDER_AND_INSURANCE:
        return [_OPENINGS[stage]]
    sentences = []
    if rules.surrender:
        sentences.append(_SURRENDER)
    if rules.insurance:
        sentences.append(_INSURANCE)
    return sentences


def hint(stage: CourseStage, view: View) -> str:
    """Return what is said while the first decision of a hand is due."""
    if is_even_money(view):
        return _EVEN_MONEY_HINT
    if view.insuring:
        return _INSURANCE_HINT
    return _HINTS.get(stage, _USUAL_HINT)


def after_miss(due: Play, misses: list[Action]) -> list[str]:
    """Point to the clause that decides a hand. After a second miss, give the answer too."""
    clause = due.clause_against(misses[-1])
    reminder = sentence(clause)
    if clause is due.tempting and not clause.is_never:
        reminder = "The rule does not cover this card of the dealer’s."
    if len(misses) == 1:
        return ["✗ Not that one. Try again.", reminder]
    return ["✗ Not that one.", reminder, _ANSWERS[due.action]]


def after_hand(example: Example, seat: Seat, rules: Rules) -> str:
    """Say what a hand that was played rightly has shown."""
    if example.point:
        full_pay = winnings(Outcome.BLACKJACK, BET, rules.replace(blackjack_pays="3:2"))
        return _POINTS[example.point].format(
            bet=format_money(BET),
            won=format_money(to_dollars(seat.net_cents)),
            full=format_money(to_dollars(full_pay)),
        )
    hand = seat.hands[0]
    if hand.is_surrendered:
        return "You lose half your bet. Playing on would lose more in the long run."
    if hand.is_bust:
        return "You went bust, but standing would lose more in the long run."
    if seat.net_cents < 0:
        return "A right play can still lose. It does best in the long run."
    if hand.is_doubled:
        return "You doubled your bet, so you win twice as much."
    if hand.is_split:
        return "Each hand had its own bet, and both won."
    return "You followed the rule, and this time you won."


def cost_of_six_to_five(findings: Findings) -> str:
    """Say what the short payout costs."""
    cost = _in_a_hundred_rounds(findings.cost_of_six_to_five)
    return f"On average, that costs you {cost} in {_ROUNDS} rounds of {format_money(BET)}."


def ending(findings: Findings) -> list[str]:
    """Return the last words of the course, as paragraphs."""
    onwards = "Practice teaches the hands that the rules of thumb leave out."
    if findings.house_edge <= 0:
        return [
            "These rules favour the player, which is why casinos avoid them. "
            "<b>In a casino, even perfect play loses on average.</b>",
            onwards,
        ]
    loss = _in_a_hundred_rounds(findings.house_edge)
    return [
        "<b>Even perfect play loses on average.</b> "
        f"Under these rules it loses about {loss} in {_ROUNDS} rounds of {format_money(BET)}.",
        onwards,
    ]


def _in_a_hundred_rounds(share_of_bet: float) -> str:
    cents = round(share_of_bet * BET * _ROUNDS * CENTS)
    return format_money(to_dollars(cents))


def _up_cards(ups: tuple[int, ...]) -> str:
    """Name a run of the dealer's cards, as in "7 to ace"."""
    names = ["ace" if up == ACE else str(up) for up in ups]
    if len(names) == 1:
        return names[0]
    if len(names) == 2:
        return f"{names[0]} or {names[1]}"
    return f"{names[0]} to {names[-1]}"
