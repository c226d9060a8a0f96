"""A `Rules` value in words, for the felt and for "How to play"."""

from typing import Final

from bjwidgets.core.errors import counted
from bjwidgets.core.money import format_money
from bjwidgets.core.rule_sentences import dealing_terms, payout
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
    terms = [counted(rules.decks, "deck"), f"Bets {_limits(rules)}"]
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
    return f"Blackjack pays {payout(rules)}", f"Dealer draws to 16 and {dealer}", " · ".join(terms)


def table_terms(rules: Rules) -> list[str]:
    """Return the rules of the deal, the dealer and the money, a sentence or two each."""
    terms = [
        f"You start with {format_money(rules.bankroll)} and bet {_limits(rules)}.",
        *dealing_terms(rules),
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


def _limits(rules: Rules) -> str:
    top = "and up" if rules.max_bet is None else f"to {format_money(rules.max_bet)}"
    return f"{format_money(rules.min_bet)} {top}"
