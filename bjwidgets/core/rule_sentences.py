"""The rules of play in whole sentences, for "How to play" and for a printed chart."""

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import counted
from bjwidgets.core.rules import Rules


def choices(rules: Rules) -> dict[Action, str]:
    """Return what each of a player's choices does under these rules."""
    found = {
        Action.HIT: "Take a card.",
        Action.STAND: "Keep your total. A hand of 21 stands by itself.",
    }
    if rules.double != "none":
        found[Action.DOUBLE] = _doubling(rules)
    if rules.max_hands > 1:
        found[Action.SPLIT] = _splitting(rules)
    if rules.surrender:
        found[Action.SURRENDER] = _surrendering(rules)
    if rules.insurance:
        found[Action.INSURE] = (
            "When the dealer shows an ace, stake half your bet on a dealer blackjack. "
            "It pays 2 to 1."
        )
        found[Action.DECLINE] = "Say no to insurance."
    return found


def dealing_terms(rules: Rules) -> list[str]:
    """Return what a hand pays, how the dealer plays and what the shoe holds."""
    return [
        f"A win pays 1 to 1 and a blackjack {payout(rules)}. A tie returns the bet.",
        _dealers_rule(rules),
        _peek(rules),
        _shoe(rules),
    ]


def payout(rules: Rules) -> str:
    """Return what a blackjack pays, such as "3 to 2"."""
    return rules.blackjack_pays.replace(":", " to ")


def _doubling(rules: Rules) -> str:
    hands = "any two cards" if rules.double == "any" else f"a two-card hard {rules.double}"
    if rules.max_hands == 1:
        return f"Double the bet for exactly one more card, on {hands}."
    if rules.double_after_split:
        return f"Double the bet for exactly one more card, on {hands}, even after a split."
    return f"Double the bet for exactly one more card, on {hands}, but not after a split."


def _splitting(rules: Rules) -> str:
    return (
        f"Play two cards of equal value as two hands with a bet each, up to {rules.max_hands} "
        f"hands. {_split_aces(rules)} 21 on a split hand is not a blackjack."
    )


def _split_aces(rules: Rules) -> str:
    has_room_to_resplit = rules.max_hands > 2
    if rules.hit_split_aces:
        if not has_room_to_resplit:
            return "Split aces play like any other hand."
        if rules.resplit_aces:
            return "Split aces play like any other hand and may be split again."
        return "Split aces play like any other hand and cannot be split again."
    if not has_room_to_resplit:
        return "Split aces get one card each."
    if rules.resplit_aces:
        return "Split aces get one card each and may be split again."
    return "Split aces get one card each and cannot be split again."


def _surrendering(rules: Rules) -> str:
    if rules.surrender_against_ace:
        return "Give up half the bet, as your first decision."
    return "Give up half the bet, as your first decision, unless the dealer shows an ace."


def _dealers_rule(rules: Rules) -> str:
    if rules.dealer_hits_soft_17:
        return "The dealer draws to 16 and hits a soft 17 (one with an ace counted as 11)."
    return "The dealer draws to 16 and stands on a soft 17 (one with an ace counted as 11)."


def _peek(rules: Rules) -> str:
    if rules.dealer_peeks:
        return "The dealer checks for blackjack before you play."
    if rules.original_bets_only:
        return (
            "The dealer does not check for blackjack, but one takes only your original bet: "
            "what you added to double or split comes back, even from a bust hand."
        )
    return "The dealer does not check for blackjack, so one takes doubles and splits too."


def _shoe(rules: Rules) -> str:
    decks = counted(rules.decks, "deck")
    if rules.penetration:
        return f"{decks}, shuffled once {rules.penetration:.0%} is dealt."
    return f"{decks}, shuffled every round."
