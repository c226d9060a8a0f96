"""The coach's reasons: why a play is right, in plain sentences.

A sentence is said only where the figures bear it out, so most of this file checks a figure before
it chooses its words. `ev` is each play's average gain, in bets.
"""

from collections.abc import Iterable
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import DEALER_STANDS
from bjwidgets.core.rules import PAYOUTS
from bjwidgets.locale import joined, phrase_in, say, say_in, write_per_cent
from bjwidgets.odds import chart_action
from bjwidgets.training.figures import Figures
from bjwidgets.training.judge import Mistake
from bjwidgets.training.words import EIGHT, action_name, dollars, is_even_money, play_name

_DOING: Final = {
    Action.HIT: phrase_in("a play, inside a sentence", "hitting"),
    Action.STAND: phrase_in("a play, inside a sentence", "standing"),
    Action.DOUBLE: phrase_in("a play, inside a sentence", "doubling"),
    Action.SPLIT: phrase_in("a play, inside a sentence", "splitting"),
    Action.SURRENDER: phrase_in("a play, inside a sentence", "surrendering"),
}
_DOING_AT_START: Final = {
    Action.HIT: phrase_in("a play, starting a sentence", "Hitting"),
    Action.STAND: phrase_in("a play, starting a sentence", "Standing"),
    Action.DOUBLE: phrase_in("a play, starting a sentence", "Doubling"),
    Action.SPLIT: phrase_in("a play, starting a sentence", "Splitting"),
    Action.SURRENDER: phrase_in("a play, starting a sentence", "Surrendering"),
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
    elif best != chart_action(figures.view) and not figures.hits_for_charlie:
        said = []  # a close call, for which the usual reasons would argue both ways
    elif best is Action.SURRENDER:
        others = [action for action in figures.advice.ev if action is not best]
        said = [_bad_hand(figures), _why_better(figures, best, _best_of(figures, others))]
    else:
        said = [_why_better(figures, best, rival) for rival in _tempting_plays(figures, best)]
    return joined(*said, _chart_note(figures))


def for_mistake(mistake: Mistake) -> str:
    """Say why the right play beats the one that was made."""
    figures = Figures.of(mistake.view)
    if mistake.view.insuring:
        return _about_insurance(figures)
    return joined(_why_better(figures, mistake.right, mistake.chosen), _chart_note(figures))


def for_sound_play(figures: Figures, chosen: Action) -> str:
    """Say why a play that was no mistake is right, or as good as right."""
    by_chart = chart_action(figures.view)
    is_expected = chosen in (figures.advice.best, by_chart)
    if is_expected or chosen not in figures.advice.ev or figures.view.insuring:
        return for_best(figures)
    if figures.lead(chosen, by_chart):
        return joined(_chart_note(figures), say("Your play beats the chart's too."))
    return joined(_close_call(chosen, by_chart), _chart_note(figures))


def for_charlie_over_index(figures: Figures) -> str:
    """Say why a hand that `hits_for_charlie` does not stand, as its index would have it."""
    overruled = say(
        "But an index goes by totals, and this near a Charlie {best} is {lead} better.",
        best=action_name(Action.HIT),
        lead=dollars(figures.lead(Action.HIT, Action.STAND)),
    )
    return joined(overruled, way_to_charlie(figures))


def against_standing_near_charlie(figures: Figures) -> str:
    """Say in few words what standing gives up, on a hand that `hits_for_charlie`."""
    lead = dollars(figures.lead(Action.HIT, Action.STAND))
    return say("But this near a Charlie, a hit is {lead} better.", lead=lead)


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
    """Say that the cards seen or a Charlie overturn the chart, or return "" if they do not."""
    best = figures.advice.best
    by_chart = chart_action(figures.view)
    if best == by_chart:
        return ""
    lead = figures.lead(best, by_chart)
    plays = {"by_chart": action_name(by_chart), "best": play_name(figures.view, best)}
    if not lead:
        return say(
            "The chart says {by_chart}, but with the cards seen so far {best} is as good.", **plays
        )
    if figures.hits_for_charlie:
        return say(
            "The chart says {by_chart}, but this near a Charlie {best} is {lead} better.",
            lead=dollars(lead),
            **plays,
        )
    return say(
        "The chart says {by_chart}, but with the cards seen so far {best} is {lead} better.",
        lead=dollars(lead),
        **plays,
    )


def _about_insurance(figures: Figures) -> str:
    unseen = figures.view.unseen
    tens = write_per_cent(unseen[TEN - 1] / sum(unseen), decimals=1)
    if is_even_money(figures.view):
        return say(
            "Even money is a sure {insured}. Declining wins {blackjack_wins}, or nothing the "
            "{tens} of the time that the dealer has blackjack too: {declined} on average.",
            insured=dollars(figures.cents(Action.INSURE)),
            blackjack_wins=dollars(figures.hand.bet * PAYOUTS["3:2"]),
            tens=tens,
            declined=dollars(figures.cents(Action.DECLINE)),
        )
    return say(
        "Insurance is a side bet that the hole card is worth ten. It gains only if over a third "
        "of the unseen cards are, and {tens} are.",
        tens=tens,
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
        return joined(_no_peek_warning(figures, action, rival), _why_not_split(figures, action))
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
    return say(
        "{play} and {rival} are within {amount} of each other.",
        play=_DOING_AT_START[action],
        rival=_DOING[rival],
        amount=dollars(1),
    )


def _per_cent(whole_per_cents: int) -> str:
    return write_per_cent(whole_per_cents / 100)


def _standing_odds(figures: Figures) -> str:
    wins, loses = map(_per_cent, figures.standing)
    if figures.hand.total <= DEALER_STANDS:
        return say("Standing wins only if the dealer busts, {wins} of the time.", wins=wins)
    odds = say("Standing wins {wins} of the time and loses {loses}.", wins=wins, loses=loses)
    if _average_refund(figures, bets=1):
        return joined(odds, say("A dealer blackjack would give this hand's bet back."))
    return odds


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
    chance = _per_cent(figures.dealer["blackjack"])
    if rival is Action.DOUBLE:
        return say(
            "The dealer has not peeked, and {chance} of the time has a blackjack, "
            "which takes both bets of a double.",
            chance=chance,
        )
    return say(
        "The dealer has not peeked, and {chance} of the time has a blackjack, "
        "which takes both bets of a split.",
        chance=chance,
    )


def _bad_hand(figures: Figures) -> str:
    wins, _ = figures.standing
    return say(
        "Standing wins {wins} of the time, and a hit busts {risk}.",
        wins=_per_cent(wins),
        risk=write_per_cent(figures.advice.bust),
    )


def way_to_charlie(figures: Figures) -> str:
    """Say what a hit can do for a hand that `hits_for_charlie`."""
    if not figures.is_one_card_from_charlie:
        return say("The chance of going on to a Charlie makes hitting better.")
    if figures.advice.bust:
        safe = write_per_cent(1 - figures.advice.bust)
        way = say("A hit avoids a bust {safe} of the time, and then wins as a Charlie.", safe=safe)
    else:
        way = say("One more card cannot bust you, and wins as a Charlie.")
    if figures.advice.dealer["blackjack"]:
        return joined(way, say("But a dealer blackjack still beats a Charlie."))
    return way


def _why_hit(figures: Figures) -> str:
    risk = write_per_cent(figures.advice.bust)
    if figures.hits_for_charlie:
        hitting = way_to_charlie(figures)
    elif not figures.advice.bust:
        hitting = say("One card cannot bust you, and hitting does better.")
    elif figures.cents(Action.HIT) < 0:
        hitting = say("A hit busts {risk}, but still loses less on average.", risk=risk)
    else:
        hitting = say("A hit busts {risk}, but still does better on average.", risk=risk)
    return joined(_standing_odds(figures), hitting)


def _why_stand(figures: Figures) -> str:
    risk = write_per_cent(figures.advice.bust)
    if not figures.advice.bust:
        hitting = say("One card cannot bust you, but on average it hurts the hand.")
    elif figures.cents(Action.STAND) < 0:
        hitting = say("But a hit busts {risk}, and loses more on average.", risk=risk)
    else:
        hitting = say("A hit busts {risk}.", risk=risk)
    if figures.is_one_card_from_charlie:
        hitting = joined(hitting, say("The chance of a Charlie does not make up for that."))
    return joined(_standing_odds(figures), hitting)


def _why_double(figures: Figures, rival: Action) -> str:
    # The usual reason, that the hand is the favourite, is not always true. The chart may double
    # in a shoe that has turned, and a double may gain only by the bets that are given back.
    gains = figures.cents(Action.DOUBLE) > 0
    gains_by_winning = figures.advice.ev[Action.DOUBLE] > _average_refund(figures, bets=2)
    if not (gains and gains_by_winning):
        lead = dollars(figures.lead(Action.DOUBLE, rival))
        return say("Doubling is worth {lead} more than {rival}.", lead=lead, rival=_DOING[rival])
    favourite = say(
        "With just one more card you win more often than you lose, so it pays to double the bet."
    )
    busts = figures.dealer["bust"]
    if busts >= _WEAK_DEALER:
        weak_dealer = say("The dealer busts {chance} of the time.", chance=_per_cent(busts))
        return joined(weak_dealer, favourite)
    return favourite


def _why_not_double(figures: Figures, action: Action) -> str:
    if figures.cents(Action.DOUBLE) <= 0:
        return say("Doubling gets just one card, and that does not make you the favourite.")
    if action is Action.HIT:
        return say(
            "Doubling gains too, but stops you at one card; being free to hit again gains more."
        )
    return say("Doubling gains too, but you must take a card, and the hand gains more as it is.")


def _why_split(figures: Figures, rival: Action) -> str:
    split_cents = figures.cents(Action.SPLIT)
    rival_cents = figures.cents(rival)
    lead = dollars(split_cents - rival_cents)
    places = {"two_hands": _two_hands(figures), "rival": _DOING[rival]}
    if split_cents < 0:
        return say(
            "{two_hands} still lose on average, but {lead} less than {rival} does.",
            lead=lead,
            **places,
        )
    if rival_cents < 0 < split_cents:
        return say("{two_hands} gain on average, where {rival} loses.", **places)
    return say("{two_hands} are worth {lead} more than {rival}.", lead=lead, **places)


def _why_not_split(figures: Figures, action: Action) -> str:
    lead = dollars(figures.lead(action, Action.SPLIT))
    if figures.cents(Action.SPLIT) < 0:
        return say(
            "Splitting takes a second bet and loses on average; {play} is {lead} better.",
            play=_DOING[action],
            lead=lead,
        )
    return say(
        "{two_hands} are worth {lead} less than {play}.",
        two_hands=_two_hands(figures),
        lead=lead,
        play=_DOING[action],
    )


def _two_hands(figures: Figures) -> str:
    """Name the hands that a split would make, as the subject of a sentence."""
    value = figures.hand.cards[0].value
    if value == ACE:
        return say_in("the subject of a sentence", "Two hands that each start with an ace")
    if value == EIGHT:
        return say_in("the subject of a sentence", "Two hands that each start with an 8")
    return say_in(
        "the subject of a sentence", "Two hands that each start with a {value}", value=value
    )


def _against_surrender(figures: Figures, other: Action) -> str:
    """Set another play beside surrender, whichever of the two is better."""
    given_up = -figures.cents(Action.SURRENDER)
    gain = figures.cents(other)
    places = {"play": _DOING_AT_START[other], "half": dollars(given_up)}
    if gain == 0:
        return say("{play} breaks even on average, and surrender gives up {half}.", **places)
    if gain > 0:
        return say(
            "{play} gains {gain} on average, and surrender gives up {half}.",
            gain=dollars(gain),
            **places,
        )
    loss = -gain
    if loss > given_up:
        return say(
            "{play} loses {loss} on average, more than the {half} that surrender gives up.",
            loss=dollars(loss),
            **places,
        )
    return say(
        "{play} loses {loss} on average, less than the {half} that surrender gives up.",
        loss=dollars(loss),
        **places,
    )
