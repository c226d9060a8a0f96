"""The stages of the course, and the lesson that each one is under some rules."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, NamedTuple

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.rules import Rules
from bjwidgets.training.course import thumb
from bjwidgets.training.course.examples import BUST, Example, Play, Point
from bjwidgets.training.course.thumb import Clause
from bjwidgets.training.drill import BET


class CourseStage(StrEnum):
    """The stages in their order, between a welcome and an end. The values are stored."""

    WELCOME = "welcome"
    AIM = "aim"
    DEALER = "dealer"
    HARD = "hard"
    SOFT = "soft"
    DOUBLE = "double"
    PAIRS = "pairs"
    SURRENDER_AND_INSURANCE = "surrender and insurance"
    TABLE = "table"
    END = "end"


class Lesson(NamedTuple):
    """A rule of thumb, and the hands that use it."""

    clauses: tuple[Clause, ...] = ()
    examples: tuple[Example, ...] = ()


#: The stage that introduces each play that is not there from the start.
_INTRODUCED_IN: Final = {
    Action.DOUBLE: CourseStage.DOUBLE,
    Action.SPLIT: CourseStage.PAIRS,
    Action.SURRENDER: CourseStage.SURRENDER_AND_INSURANCE,
    **dict.fromkeys(INSURANCE_ACTIONS, CourseStage.SURRENDER_AND_INSURANCE),
}
_HIT_LOW: Final = Play(Action.HIT, thumb.LOW_TOTAL)
_STAND_HIGH: Final = Play(Action.STAND, thumb.HIGH_TOTAL)
_DECLINE: Final = Play(Action.DECLINE, thumb.NO_INSURANCE)
_STAND_SOFT: Final = Play(Action.STAND, thumb.HIGH_SOFT)


def stages_for(rules: Rules) -> list[CourseStage]:
    """Return the numbered stages, without those that these rules make needless."""
    left_out = {CourseStage.WELCOME, CourseStage.END}
    if rules.double == "none":
        left_out.add(CourseStage.DOUBLE)
    if rules.max_hands == 1:
        left_out.add(CourseStage.PAIRS)
    if not rules.surrender and not rules.insurance:
        left_out.add(CourseStage.SURRENDER_AND_INSURANCE)
    return [stage for stage in CourseStage if stage not in left_out]


def stage_after(stage: CourseStage, rules: Rules) -> CourseStage:
    """Return the next stage that these rules need, or else the end."""
    later = [each for each in stages_for(rules) if _place(each) > _place(stage)]
    return later[0] if later else CourseStage.END


def is_taught_by(stage: CourseStage, action: Action) -> bool:
    """Say whether a learner who has reached a stage has been told of a play."""
    return _place(_INTRODUCED_IN.get(action, CourseStage.AIM)) <= _place(stage)


def felt_rules(stage: CourseStage, rules: Rules) -> Rules:
    """Return the rules of the felt on which a stage is played. The last stage shows a 6:5 table."""
    if stage is CourseStage.TABLE:
        rules = rules.replace(blackjack_pays="6:5")
    return rules.replace(
        seats=1, bankroll=1000, min_bet=BET, max_bet=100, penetration=0, face_down_card=False
    )


def lesson_for(stage: CourseStage, chart: PlainChart | None) -> Lesson | None:
    """Return a stage's lesson, or None if it needs the chart and that is not to hand."""
    if stage in _FOR_ALL_RULES:
        return _FOR_ALL_RULES[stage]
    if chart is None:
        return None
    return _FROM_THE_CHART[stage](chart)


def _place(stage: CourseStage) -> int:
    return list(CourseStage).index(stage)


def _hard_hands(chart: PlainChart) -> Lesson:
    weak = thumb.weak_dealer(chart)
    strong = thumb.strong_dealer(chart)
    twelve = thumb.twelve(chart)
    hit = Play(Action.HIT, strong)
    examples = (
        Example((TEN, 4), 6, (Play(Action.STAND, weak),)),
        Example((TEN, 4), 9, (hit, _STAND_HIGH), draws=(6,), dealer_total=19),
        Example((9, 7), 7, (hit,), draws=(TEN,), dealer_total=17),
        Example((8, 4), 5, (Play(Action.STAND, twelve),), dealer_total=18),
        Example((9, 3), 8, (hit, hit, _STAND_HIGH), draws=(3, 4), dealer_total=17),
    )
    return Lesson((weak, strong, twelve), examples)


def _soft_hands(chart: PlainChart) -> Lesson:
    eighteen = thumb.soft_18(chart)
    hit = Play(Action.HIT, thumb.LOW_SOFT)
    hit_hard = Play(Action.HIT, thumb.strong_dealer(chart))
    examples = (
        Example((ACE, 6), 8, (hit, _STAND_SOFT), draws=(3,), dealer_total=18),
        Example(
            (ACE, 4),
            7,
            (hit, hit_hard, _STAND_HIGH),
            draws=(TEN, 4),
            dealer_total=17,
            point=Point.TURNS_HARD,
        ),
        Example((8, ACE), TEN, (_STAND_SOFT,), dealer_total=20),
        Example(
            (ACE, 7), 9, (Play(Action.HIT, eighteen), _STAND_SOFT), draws=(2,), dealer_total=19
        ),
    )
    return Lesson((thumb.LOW_SOFT, eighteen, thumb.HIGH_SOFT), examples)


def _doubling(chart: PlainChart) -> Lesson:
    eleven = thumb.doubling(chart, 11)
    ten = thumb.doubling(chart, 10)
    nine = thumb.doubling(chart, 9)
    clauses = [eleven, ten]
    examples = [Example((7, 4), 6, (Play(Action.DOUBLE, eleven),), draws=(9,), dealer_total=18)]
    # A hand that is not doubled, so that the learner has to look at the dealer's card.
    if TEN not in ten.ups:
        hit = Play(Action.HIT, thumb.LOW_TOTAL, tempting=ten)
        examples.append(Example((6, 4), TEN, (hit, _STAND_HIGH), draws=(TEN,), dealer_total=19))
    examples.append(Example((7, 3), 8, (Play(Action.DOUBLE, ten),), draws=(7,), dealer_total=18))
    if nine.ups:
        clauses.append(nine)
        examples.append(Example((6, 3), 5, (Play(Action.DOUBLE, nine),), draws=(TEN,)))
    return Lesson(tuple(clauses), tuple(examples))


def _pairs(chart: PlainChart) -> Lesson:
    aces = thumb.splitting_aces(chart)
    eights = thumb.splitting_eights(chart)
    split_eights = (Play(Action.SPLIT, eights), _STAND_HIGH, _STAND_HIGH)
    keep_tens = Play(Action.STAND, thumb.HIGH_TOTAL, tempting=thumb.KEEP_PAIR)
    examples = (
        Example((8, 8), 7, split_eights, draws=(TEN, TEN), dealer_total=17),
        Example((TEN, TEN), 6, (keep_tens,), dealer_total=19),
        Example((ACE, ACE), 5, (Play(Action.SPLIT, aces),), draws=(TEN, TEN), dealer_total=20),
    )
    return Lesson((aces, eights, thumb.KEEP_PAIR), examples)


def _surrender_and_insurance(chart: PlainChart) -> Lesson:
    clauses = []
    examples = []
    for total in (16, 15):
        clause = thumb.surrendering(chart, total)
        if not clause.ups:
            continue
        clauses.append(clause)
        cards = (TEN, total - TEN)
        # An ace may bring the question of insurance first, so another card is dealt if one will do.
        up = TEN if TEN in clause.ups else clause.ups[0]
        give_up = _after_insurance(chart, up, Action.SURRENDER, clause)
        examples.append(Example(cards, up, give_up, dealer_total=20))
        if total == 16:  # the same hand, against a card that is too weak to give up to
            weaker = UP_CARDS[UP_CARDS.index(clause.ups[0]) - 1]
            plays = (Play(Action.HIT, thumb.strong_dealer(chart), tempting=clause), _STAND_HIGH)
            examples.append(Example(cards, weaker, plays, draws=(4,), dealer_total=18))
    if chart.rules.insurance:
        clauses.append(thumb.NO_INSURANCE)
        plays_on_19 = _after_insurance(chart, ACE, Action.STAND, thumb.HIGH_TOTAL)
        examples.append(Example((TEN, 9), ACE, plays_on_19, dealer_total=18))
        examples.append(Example((ACE, TEN), ACE, (_DECLINE,), dealer_total=19))
    return Lesson(tuple(clauses), tuple(examples))


def _after_insurance(
    chart: PlainChart, up: int, action: Action, clause: Clause
) -> tuple[Play, ...]:
    """Return a play, after declining insurance if that is offered."""
    play = Play(action, clause)
    if up == ACE and chart.rules.insurance:
        return _DECLINE, play
    return (play,)


_FOR_ALL_RULES: Final = {
    CourseStage.WELCOME: Lesson(),
    CourseStage.AIM: Lesson(
        (thumb.LOW_TOTAL, thumb.HIGH_TOTAL),
        (
            Example((TEN, 9), 8, (_STAND_HIGH,), dealer_total=18, point=Point.HIGHER_WINS),
            Example(
                (5, 3), 9, (_HIT_LOW, _STAND_HIGH), draws=(TEN,), dealer_total=18, point=Point.PUSH
            ),
            Example((ACE, TEN), 7, (), dealer_total=17, point=Point.BLACKJACK),
        ),
    ),
    CourseStage.DEALER: Lesson(
        examples=(
            Example((TEN, 7), 6, (_STAND_HIGH,), dealer_total=BUST, point=Point.DEALER_BUSTS),
            Example((TEN, 8), 4, (_STAND_HIGH,), dealer_total=17, point=Point.DEALER_STOPS),
            Example((TEN, 8), TEN, (_STAND_HIGH,), dealer_total=20, point=Point.DEALER_IS_STRONG),
        )
    ),
    CourseStage.TABLE: Lesson(
        examples=(Example((ACE, TEN), 9, (), dealer_total=19, point=Point.SHORT_PAY),)
    ),
    CourseStage.END: Lesson(),
}
_FROM_THE_CHART: Final[dict[CourseStage, Callable[[PlainChart], Lesson]]] = {
    CourseStage.HARD: _hard_hands,
    CourseStage.SOFT: _soft_hands,
    CourseStage.DOUBLE: _doubling,
    CourseStage.PAIRS: _pairs,
    CourseStage.SURRENDER_AND_INSURANCE: _surrender_and_insurance,
}
