"""The coach's reasons: why a play is right, in plain sentences.

A sentence is said only where the figures bear it out, so most of this file checks a figure before
it chooses its words. `ev` is each play's average gain, in bets.
"""

from collections.abc import Iterable
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import TEN
from bjwidgets.core.hand import DEALER_STANDS
from bjwidgets.core.rules import PAYOUTS
from bjwidgets.odds import chart_action
from bjwidgets.training.figures import Figures
from bjwidgets.training.judge import Mistake
from bjwidgets.training.words import a_card, dollars, is_even_money, play_name

_DOING: Final = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
}
#: The hard totals that a learner thinks of doubling.
_DOUBLING_TOTALS: Final = (9, 10, 11)
#: The dealer busts at least this per cent of the time from what players call a weak card.
_WEAK_DEALER: Final = 35


def for_best(figures: Figures) -> str:
    """Say why the best play beats the others that a learner would think of."""
    best = figures.advice.best
    if figures.view.insuring:
        said = [_about_insurance(figures)]
    elif best != chart_action(figures.view):
        said = []  # a close call, for which the usual reasons would argue both ways
    elif best is Action.SURRENDER:
        others = [action for action in figures.advice.ev if action is not best]
        said = [_bad_hand(figures), _why_better(figures, best, _best_of(figures, others))]
    else:
        said = [_why_better(figures, best, rival) for rival in _tempting_plays(figures, best)]
    return _joined(*said, _chart_note(figures))


def for_mistake(mistake: Mistake) -> str:
    """Say why the right play beats the one that was made."""
    figures = Figures.of(mistake.view)
    if mistake.view.insuring:
        return _about_insurance(figures)
    return _joined(_why_better(figures, mistake.right, mistake.chosen), _chart_note(figures))


def for_sound_play(figures: Figures, chosen: Action) -> str:
    """Say why a play that was no mistake is right, or as good as right."""
    by_chart = chart_action(figures.view)
    is_expected = chosen in (figures.advice.best, by_chart)
    if is_expected or chosen not in figures.advice.ev or figures.view.insuring:
        return for_best(figures)
    if figures.lead(chosen, by_chart):
        return _joined(_chart_note(figures), "Your play beats the chart's too.")
    return _joined(_close_call(chosen, by_chart), _chart_note(figures))


def _joined(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def _best_of(figures: Figures, actions: Iterable[Action]) -> Action:
    """Return whichever of some plays gains most, among those that are allowed."""
    ev = figures.advice.ev
    allowed = [action for action in actions if action in ev]
    return max(allowed, key=lambda action: ev[action])


def _tempting_plays(figures: Figures, best: Action) -> list[Action]:
    """Return the plays that a learner would want to hear ruled out, in the order to say them."""
    if best is Action.HIT and figures.hand.total in _DOUBLING_TOTALS:
        rivals = [Action.STAND, Action.DOUBLE]
    elif best is Action.HIT:
        rivals = [Action.SPLIT, Action.STAND]
    elif best is Action.STAND:
        rivals = [Action.SPLIT, Action.HIT]
    elif best is Action.SPLIT:
        rivals = [_best_of(figures, [Action.STAND, Action.HIT])]
    else:
        rivals = [Action.SPLIT, _best_of(figures, [Action.STAND, Action.HIT])]
    return [rival for rival in rivals if rival in figures.advice.ev]


def _chart_note(figures: Figures) -> str:
    """Say that the cards seen have overturned the chart, or return "" if they have not."""
    best = figures.advice.best
    by_chart = chart_action(figures.view)
    if best == by_chart:
        return ""
    lead = figures.lead(best, by_chart)
    how_good = f"{dollars(lead)} better" if lead else "as good"
    return (
        f"The chart says {by_chart}, but with the cards seen so far "
        f"{play_name(figures.view, best)} is {how_good}."
    )


def _about_insurance(figures: Figures) -> str:
    unseen = figures.view.unseen
    tens = f"{unseen[TEN - 1] / sum(unseen):.1%}"
    if is_even_money(figures.view):
        insured = dollars(figures.cents(Action.INSURE))
        declined = dollars(figures.cents(Action.DECLINE))
        blackjack_wins = dollars(figures.hand.bet * PAYOUTS["3:2"])
        return (
            f"Even money is a sure {insured}. Declining wins {blackjack_wins}, or nothing the "
            f"{tens} of the time that the dealer has blackjack too: {declined} on average."
        )
    return (
        "Insurance is a side bet that the hole card is worth ten. It gains only if over a third "
        f"of the unseen cards are, and {tens} are."
    )


def _why_better(figures: Figures, action: Action, rival: Action) -> str:
    """Say why `action` beats `rival`. The caller has made sure that it is no worse."""
    if not figures.lead(action, rival):
        return _close_call(action, rival)
    if action is Action.SURRENDER:
        return _against_surrender(figures, rival)
    if rival is Action.SURRENDER:
        return _against_surrender(figures, action)
    if action is Action.SPLIT:
        return _why_split(figures, rival)
    if rival is Action.SPLIT:
        return _joined(_no_peek_warning(figures, action, rival), _why_not_split(figures, action))
    return _why_better_for_one_hand(figures, action, rival)


def _why_better_for_one_hand(figures: Figures, action: Action, rival: Action) -> str:
    """Say why one of doubling, hitting and standing beats another of them."""
    if action is Action.DOUBLE:
        return _why_double(figures, rival)
    if rival is Action.DOUBLE:
        return _no_peek_warning(figures, action, rival) or _why_not_double(figures, action)
    if action is Action.HIT:
        return _why_hit(figures)
    return _why_stand(figures)


def _close_call(action: Action, rival: Action) -> str:
    return f"{_DOING[action].capitalize()} and {_DOING[rival]} are within a cent of each other."


def _standing_odds(figures: Figures) -> str:
    wins, loses = figures.standing
    if figures.hand.total <= DEALER_STANDS:
        return f"Standing wins only if the dealer busts, {wins}% of the time."
    said = f"Standing wins {wins}% of the time and loses {loses}%."
    if _average_refund(figures, bets=1):
        said += " A dealer blackjack would give this hand's bet back."
    return said


def _average_refund(figures: Figures, bets: int) -> float:
    """Return how much of this hand's `bets` a dealer blackjack gives back, on average.

    With "original bets only", that blackjack takes the first hand's opening bet and no more.
    """
    view = figures.view
    if not view.rules.original_bets_only:
        return 0
    given_back = bets
    if view.hand_index == 0:
        given_back -= 1
    return given_back * figures.advice.dealer["blackjack"]


def _no_peek_warning(figures: Figures, action: Action, rival: Action) -> str:
    """Warn of a dealer blackjack, if that alone is why a `rival` double or split does not pay."""
    if action is Action.DOUBLE or figures.view.rules.original_bets_only:
        return ""  # the rival puts no more at risk
    ev = figures.advice.ev
    if_second_bet_were_safe = ev[rival] + figures.advice.dealer["blackjack"]
    if if_second_bet_were_safe <= ev[action]:
        return ""
    return (
        f"The dealer has not peeked, and {figures.dealer['blackjack']}% of the time has a "
        f"blackjack, which takes both bets of a {rival}."
    )


def _bad_hand(figures: Figures) -> str:
    wins, _ = figures.standing
    return f"Standing wins {wins}% of the time, and a hit busts {_bust_risk(figures)}."


def _bust_risk(figures: Figures) -> str:
    return f"{figures.advice.bust:.0%}"


def _why_hit(figures: Figures) -> str:
    standing = _standing_odds(figures)
    if not figures.advice.bust:
        return f"{standing} One card cannot bust you, and hitting does better."
    does = "loses less" if figures.cents(Action.HIT) < 0 else "does better"
    return f"{standing} A hit busts {_bust_risk(figures)}, but still {does} on average."


def _why_stand(figures: Figures) -> str:
    standing = _standing_odds(figures)
    if not figures.advice.bust:
        return f"{standing} One card cannot bust you, but on average it hurts the hand."
    if figures.cents(Action.STAND) < 0:
        return f"{standing} But a hit busts {_bust_risk(figures)}, and loses more on average."
    return f"{standing} A hit busts {_bust_risk(figures)}."


def _why_double(figures: Figures, rival: Action) -> str:
    # The usual reason, that the hand is the favourite, is not always true. The chart may double
    # in a shoe that has turned, and a double may gain only by the bets that are given back.
    gains = figures.cents(Action.DOUBLE) > 0
    gains_by_winning = figures.advice.ev[Action.DOUBLE] > _average_refund(figures, bets=2)
    if not (gains and gains_by_winning):
        lead = dollars(figures.lead(Action.DOUBLE, rival))
        return f"Doubling is worth {lead} more than {_DOING[rival]}."
    said = "With just one more card you win more often than you lose, so it pays to double the bet."
    busts = figures.dealer["bust"]
    if busts >= _WEAK_DEALER:
        return f"The dealer busts {busts}% of the time. {said}"
    return said


def _why_not_double(figures: Figures, action: Action) -> str:
    if figures.cents(Action.DOUBLE) <= 0:
        return "Doubling gets just one card, and that does not make you the favourite."
    if action is Action.HIT:
        return "Doubling gains too, but stops you at one card; being free to hit again gains more."
    return "Doubling gains too, but you must take a card, and the hand gains more as it is."


def _why_split(figures: Figures, rival: Action) -> str:
    split_cents = figures.cents(Action.SPLIT)
    rival_cents = figures.cents(rival)
    lead = dollars(split_cents - rival_cents)
    two_hands = _two_hands(figures)
    if split_cents < 0:
        return f"{two_hands} still lose on average, but {lead} less than {_DOING[rival]} does."
    if rival_cents < 0 < split_cents:
        return f"{two_hands} gain on average, where {_DOING[rival]} loses."
    return f"{two_hands} are worth {lead} more than {_DOING[rival]}."


def _why_not_split(figures: Figures, action: Action) -> str:
    doing = _DOING[action]
    lead = dollars(figures.lead(action, Action.SPLIT))
    if figures.cents(Action.SPLIT) < 0:
        return f"Splitting takes a second bet and loses on average; {doing} is {lead} better."
    return f"{_two_hands(figures)} are worth {lead} less than {doing}."


def _two_hands(figures: Figures) -> str:
    return f"Two hands that each start with {a_card(figures.hand.cards[0].value)}"


def _against_surrender(figures: Figures, other: Action) -> str:
    """Set another play beside surrender, whichever of the two is better."""
    given_up = -figures.cents(Action.SURRENDER)
    gain = figures.cents(other)
    doing = _DOING[other].capitalize()
    if gain >= 0:
        does = f"gains {dollars(gain)}" if gain else "breaks even"
        return f"{doing} {does} on average, and surrender gives up {dollars(given_up)}."
    loss = -gain
    more_or_less = "more" if loss > given_up else "less"
    return (
        f"{doing} loses {dollars(loss)} on average, {more_or_less} than "
        f"the {dollars(given_up)} that surrender gives up."
    )
