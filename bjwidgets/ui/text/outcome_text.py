"""The one word for how a hand ended, on the felt and in History."""

from typing import Final

from bjwidgets.core.hand import Outcome, PlayerHand
from bjwidgets.locale import phrase_in, say_in

OUTCOME_WORDS: Final = {
    Outcome.BLACKJACK: phrase_in("how a hand ended", "Blackjack"),
    Outcome.WIN: phrase_in("how a hand ended", "Win"),
    Outcome.PUSH: phrase_in("how a hand ended", "Push"),
    Outcome.LOSE: phrase_in("how a hand ended", "Lose"),
    Outcome.BUST: phrase_in("how a hand ended", "Bust"),
    Outcome.SURRENDER: phrase_in("how a hand ended", "Surrender"),
    Outcome.VOID: phrase_in("how a hand ended", "Void"),
}


def outcome_word(hand: PlayerHand) -> str:
    """Return how a hand ended, or "" if it has yet to be settled."""
    if hand.outcome is None:
        return ""
    if hand.is_returned:
        # Translators: The hand lost, but its bet is given back.
        return say_in("how a hand ended", "Bet back")
    return str(OUTCOME_WORDS[hand.outcome])
