"""A `Rules` value in words, for the felt and for "How to play"."""

from typing import Any, Final

from bjwidgets.core.money import format_money
from bjwidgets.core.rule_sentences import dealing_terms, payout
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.setup import Setup
from bjwidgets.locale import Words, phrase, phrase_in, say, say_count, say_in, write_per_cent

PRESET_NAMES: Final = {
    "casino": phrase_in("a set of rules", "Casino"),
    "classic": phrase_in("a set of rules", "Classic"),
    "vegas": phrase_in("a set of rules", "Vegas"),
    "european": phrase_in("a set of rules", "European"),
}
_RULES_NAMES: Final = {
    "casino": phrase("Casino rules"),
    "classic": phrase("Classic rules"),
    "vegas": phrase("Vegas rules"),
    "european": phrase("European rules"),
}
PRESET_LINES: Final = {
    "casino": phrase("Six decks, generous splits, no insurance: the kindest to the player."),
    "classic": phrase("One deck, one seat, hit or stand only: the simplest."),
    "vegas": phrase("As on the Strip: the dealer hits soft 17, and offers insurance."),
    "european": phrase("No peek, so a dealer blackjack takes doubles and splits too."),
}
#: What the page calls each rule, in the order in which House rules lists them.
LABELS: Final = {
    "seats": phrase_in("a house rule", "Seats"),
    "bankroll": phrase_in("a house rule", "Bankroll"),
    "min_bet": phrase_in("a house rule", "Minimum bet"),
    "max_bet": phrase_in("a house rule", "Maximum bet"),
    "decks": phrase_in("a house rule", "Decks"),
    "penetration": phrase_in("a house rule", "Shuffle"),
    "blackjack_pays": phrase("Blackjack pays"),
    "double": phrase("Double on"),
    "max_hands": phrase("Hands after splits"),
    # Translators: A Charlie is a hand that wins by reaching so many cards without busting.
    "charlie": phrase("Automatic win (Charlie)"),
    "dealer_hits_soft_17": phrase("Dealer hits soft 17"),
    "dealer_peeks": phrase("Dealer peeks for blackjack"),
    "original_bets_only": phrase("With no peek, lose original bet only"),
    "double_after_split": phrase("Double after a split"),
    "resplit_aces": phrase("Split aces again"),
    "hit_split_aces": phrase("Hit split aces"),
    "surrender": phrase_in("a house rule", "Surrender"),
    "surrender_against_ace": phrase("Surrender against an ace too"),
    "insurance": phrase_in("a house rule", "Insurance"),
    "face_down_card": phrase("First card face down (one seat)"),
}
#: What the page calls a rule's choices, if they are not plain enough as they are.
CHOICE_WORDS: Final[dict[str, dict[Any, Words]]] = {
    "double": {
        "any": phrase_in("which hands may be doubled", "any"),
        "9-11": "9-11",
        "10-11": "10-11",
        "none": phrase_in("which hands may be doubled", "none"),
    },
    "charlie": {
        None: phrase_in("a rule's setting", "no"),
        5: phrase("{number} cards", number=5),
        6: phrase("{number} cards", number=6),
        7: phrase("{number} cards", number=7),
    },
}
#: The rules that are amounts of money.
AMOUNTS: Final = ("bankroll", "min_bet", "max_bet")


def felt_lines(rules: Rules) -> tuple[str, str, str]:
    """Return the three lines printed on the felt."""
    pays = say_in("on the felt", "Blackjack pays {payout}", payout=payout(rules))
    if rules.dealer_hits_soft_17:
        dealer = say_in("on the felt", "Dealer draws to 16 and hits soft 17")
    else:
        dealer = say_in("on the felt", "Dealer draws to 16 and stands on all 17s")
    if rules.charlie is not None:  # not among the terms below, for which a phone has no room
        # Translators: It shares a line on a phone. "{cards} cards win" will do.
        charlie = say_in("on the felt", "{cards}-card Charlie wins", cards=rules.charlie)
        dealer = f"{dealer} · {charlie}"

    terms = [say_count("{count} deck", "{count} decks", rules.decks), _limits_on_felt(rules)]
    if rules.surrender:
        terms.append(_surrender_on_felt(rules))
    if not rules.dealer_peeks:
        terms.append(_no_peek_on_felt(rules))
    if rules.insurance:
        terms.append(say_in("on the felt", "Insurance pays 2 to 1"))
    return pays, dealer, " · ".join(terms)


def _limits_on_felt(rules: Rules) -> str:
    least = format_money(rules.min_bet)
    if rules.max_bet is None:
        return say_in("on the felt", "Bets {least} and up", least=least)
    most = format_money(rules.max_bet)
    return say_in("on the felt", "Bets {least} to {most}", least=least, most=most)


def _surrender_on_felt(rules: Rules) -> str:
    if rules.dealer_peeks:
        if rules.surrender_against_ace:
            return say_in("on the felt", "Late surrender")
        return say_in("on the felt", "Late surrender (not vs ace)")
    if rules.surrender_against_ace:
        return say_in("on the felt", "Early surrender")
    return say_in("on the felt", "Early surrender (not vs ace)")


def _no_peek_on_felt(rules: Rules) -> str:
    if rules.original_bets_only:
        return say_in("on the felt", "No peek, original bets only")
    return say_in("on the felt", "No peek")


def table_terms(rules: Rules) -> list[str]:
    """Return the rules of the deal, the dealer and the money, a sentence or two each."""
    terms = [_bankroll_and_limits(rules), *dealing_terms(rules)]
    if rules.face_down_card:
        terms.append(say("Your first card is dealt face down: only you can see it."))
    return terms


def _bankroll_and_limits(rules: Rules) -> str:
    bankroll = format_money(rules.bankroll)
    least = format_money(rules.min_bet)
    if rules.max_bet is None:
        return say(
            "You start with {bankroll} and bet {least} and up.", bankroll=bankroll, least=least
        )
    return say(
        "You start with {bankroll} and bet {least} to {most}.",
        bankroll=bankroll,
        least=least,
        most=format_money(rules.max_bet),
    )


def rules_name(setup: Setup) -> str:
    """Name a game's rules by the nearest preset, and by whatever differs from it.

    >>> rules_name(Setup(Rules(min_bet=10, surrender=False)))
    'Casino rules (Minimum bet: $10; Surrender: no)'
    """
    for name, rules in PRESETS.items():
        if setup.rules == rules:  # code can seed a preset without shuffling it every round
            return str(_RULES_NAMES[name])
    preset, changes = setup.spelt()
    if not changes:
        return str(_RULES_NAMES[preset])
    terms = [f"{LABELS[name]}: {_setting(setup.rules, name)}" for name in changes]
    return f"{_RULES_NAMES[preset]} ({'; '.join(terms)})"


def _setting(rules: Rules, name: str) -> str:
    """Return what one rule is set to."""
    value = getattr(rules, name)
    if name in CHOICE_WORDS:
        return str(CHOICE_WORDS[name][value])
    if value is True:
        return say_in("a rule's setting", "yes")
    if value is False:
        return say_in("a rule's setting", "no")
    if value is None:
        return say_in("the maximum bet", "none")
    if name in AMOUNTS:
        return format_money(value)
    if name == "penetration":
        return _shuffle_setting(value)
    return str(value)


def _shuffle_setting(share: float) -> str:
    if share:
        return say_in("when to shuffle", "after {share}", share=write_per_cent(share))
    return say_in("when to shuffle", "every round")
