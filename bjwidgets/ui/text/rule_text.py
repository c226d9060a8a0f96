"""A `Rules` value in words, for the felt and for "How to play"."""

from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import counted
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.setup import Setup

PRESET_LINES = {
    "casino": "Six decks, generous splits, no insurance: the kindest to the player.",
    "classic": "One deck, one seat, hit or stand only: the simplest.",
    "vegas": "As on the Strip: the dealer hits soft 17, and offers insurance.",
    "european": "No peek, so a dealer blackjack takes doubles and splits too.",
}
#: What the page calls each rule, in the order in which House rules lists them.
LABELS: Final = {
    "seats": "Seats",
    "bankroll": "Bankroll",
    "min_bet": "Minimum bet",
    "max_bet": "Maximum bet",
    "decks": "Decks",
    "penetration": "Shuffle",
    "blackjack_pays": "Blackjack pays",
    "double": "Double on",
    "max_hands": "Hands after splits",
    "dealer_hits_soft_17": "Dealer hits soft 17",
    "dealer_peeks": "Dealer peeks for blackjack",
    "original_bets_only": "With no peek, lose original bet only",
    "double_after_split": "Double after a split",
    "resplit_aces": "Split aces again",
    "hit_split_aces": "Hit split aces",
    "surrender": "Surrender",
    "surrender_against_ace": "Surrender against an ace too",
    "insurance": "Insurance",
    "face_down_card": "First card face down (one seat)",
}


def felt_lines(rules: Rules) -> tuple[str, str, str]:
    """Return the three lines printed on the felt."""
    terms = [_decks(rules), f"Bets {_limits(rules)}"]
    if rules.surrender:
        surrender = "Late surrender" if rules.dealer_peeks else "Early surrender"
        if not rules.surrender_against_ace:
            surrender += " (not vs ace)"
        terms.append(surrender)
    if not rules.dealer_peeks:
        terms.append("No peek, original bets only" if rules.original_bets_only else "No peek")
    if rules.insurance:
        terms.append("Insurance pays 2 to 1")
    dealer = "hits soft 17" if rules.dealer_hits_soft_17 else "stands on all 17s"
    return f"Blackjack pays {_payout(rules)}", f"Dealer draws to 16 and {dealer}", " · ".join(terms)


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
        unless = "" if rules.surrender_against_ace else ", unless the dealer shows an ace"
        found[Action.SURRENDER] = f"Give up half the bet, as your first decision{unless}."
    if rules.insurance:
        found[Action.INSURE] = (
            "When the dealer shows an ace, stake half your bet on a dealer blackjack. "
            "It pays 2 to 1."
        )
        found[Action.DECLINE] = "Say no to insurance."
    return found


def table_terms(rules: Rules) -> list[str]:
    """Return the rules of the deal, the dealer and the money, a sentence or two each."""
    shuffled = f"once {rules.penetration:.0%} is dealt" if rules.penetration else "every round"
    terms = [
        f"You start with {format_money(rules.bankroll)} and bet {_limits(rules)}.",
        f"A win pays 1 to 1 and a blackjack {_payout(rules)}. A tie returns the bet.",
        f"The dealer draws to 16 and {_on_soft_17(rules)} a soft 17 "
        "(one with an ace counted as 11).",
        _peek(rules),
        f"{_decks(rules)}, shuffled {shuffled}.",
    ]
    if rules.face_down_card:
        terms.append("Your first card is dealt face down: only you can see it.")
    return terms


def rules_name(setup: Setup) -> str:
    """Name a game's rules by the nearest preset, and by whatever differs from it.

    >>> rules_name(Setup(Rules(min_bet=10, surrender=False)))
    'Casino rules (Minimum bet: $10; Surrender: no)'
    """
    for name, rules in PRESETS.items():
        if setup.rules == rules:  # code can seed a preset without shuffling it every round
            return f"{name.title()} rules"
    preset, changes = setup.spelt()
    if not changes:
        return f"{preset.title()} rules"
    terms = [
        f"{LABELS[name]}: {_setting(setup.rules, name, word)}" for name, word in changes.items()
    ]
    return f"{preset.title()} rules ({'; '.join(terms)})"


def _setting(rules: Rules, name: str, word_in_link: str) -> str:
    """Return what one rule is set to."""
    value = getattr(rules, name)
    if name == "penetration":
        return f"after {value:.0%}" if value else "every round"
    if name in ("bankroll", "min_bet", "max_bet") and value is not None:
        return format_money(value)
    return word_in_link


def _doubling(rules: Rules) -> str:
    hands = "any two cards" if rules.double == "any" else f"a two-card hard {rules.double}"
    sentence = f"Double the bet for exactly one more card, on {hands}"
    if rules.max_hands == 1:
        return f"{sentence}."
    if rules.double_after_split:
        return f"{sentence}, even after a split."
    return f"{sentence}, but not after a split."


def _splitting(rules: Rules) -> str:
    aces = "play like any other hand" if rules.hit_split_aces else "get one card each"
    if rules.max_hands > 2:
        aces += " and may be split again" if rules.resplit_aces else " and cannot be split again"
    return (
        f"Play two cards of equal value as two hands with a bet each, up to {rules.max_hands} "
        f"hands. Split aces {aces}. 21 on a split hand is not a blackjack."
    )


def _on_soft_17(rules: Rules) -> str:
    return "hits" if rules.dealer_hits_soft_17 else "stands on"


def _peek(rules: Rules) -> str:
    if rules.dealer_peeks:
        return "The dealer checks for blackjack before you play."
    if rules.original_bets_only:
        return (
            "The dealer does not check for blackjack, but one takes only your original bet: "
            "what you added to double or split comes back, even from a bust hand."
        )
    return "The dealer does not check for blackjack, so one takes doubles and splits too."


def _payout(rules: Rules) -> str:
    return rules.blackjack_pays.replace(":", " to ")


def _decks(rules: Rules) -> str:
    return counted(rules.decks, "deck")


def _limits(rules: Rules) -> str:
    top = "and up" if rules.max_bet is None else f"to {format_money(rules.max_bet)}"
    return f"{format_money(rules.min_bet)} {top}"
