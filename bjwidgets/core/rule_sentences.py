"""The rules of play in whole sentences, for "How to play" and for a printed chart."""

from bjwidgets.core.actions import Action
from bjwidgets.core.rules import Rules
from bjwidgets.locale import say, say_count, say_in, write_per_cent


def choices(rules: Rules) -> dict[Action, str]:
    """Return what each of a player's choices does under these rules."""
    found = {
        Action.HIT: say("Take a card."),
        Action.STAND: say("Keep your total. A hand of 21 stands by itself."),
    }
    if rules.double != "none":
        found[Action.DOUBLE] = _doubling(rules)
    if rules.max_hands > 1:
        found[Action.SPLIT] = _splitting(rules)
    if rules.surrender:
        found[Action.SURRENDER] = _surrendering(rules)
    if rules.insurance:
        found[Action.INSURE] = say(
            "When the dealer shows an ace, stake half your bet on a dealer blackjack. "
            "It pays 2 to 1."
        )
        found[Action.DECLINE] = say("Say no to insurance.")
    return found


def dealing_terms(rules: Rules) -> list[str]:
    """Return what a hand pays, how the dealer plays and what the shoe holds."""
    terms = [
        say(
            "A win pays 1 to 1 and a blackjack {payout}. A tie returns the bet.",
            payout=payout(rules),
        ),
        _dealers_rule(rules),
        _peek(rules),
        _shoe(rules),
    ]
    if rules.charlie is not None:
        terms.append(_charlie(rules))
    return terms


def payout(rules: Rules) -> str:
    """Return what a blackjack pays, such as "3 to 2"."""
    won, _, staked = rules.blackjack_pays.partition(":")
    return say_in("what a bet pays", "{won} to {staked}", won=won, staked=staked)


def _doubling(rules: Rules) -> str:
    if rules.double == "any":
        return _doubling_any_cards(rules)
    return _doubling_some_totals(rules)


def _doubling_any_cards(rules: Rules) -> str:
    if rules.max_hands == 1:
        return say("Double the bet for exactly one more card, on any two cards.")
    if rules.double_after_split:
        return say(
            "Double the bet for exactly one more card, on any two cards, even after a split."
        )
    return say("Double the bet for exactly one more card, on any two cards, but not after a split.")


def _doubling_some_totals(rules: Rules) -> str:
    if rules.max_hands == 1:
        return say(
            "Double the bet for exactly one more card, on a two-card hard {totals}.",
            totals=rules.double,
        )
    if rules.double_after_split:
        return say(
            "Double the bet for exactly one more card, on a two-card hard {totals}, "
            "even after a split.",
            totals=rules.double,
        )
    return say(
        "Double the bet for exactly one more card, on a two-card hard {totals}, "
        "but not after a split.",
        totals=rules.double,
    )


def _splitting(rules: Rules) -> str:
    sentences = [
        say(
            "Play two cards of equal value as two hands with a bet each, up to {most} hands.",
            most=rules.max_hands,
        ),
        _split_aces(rules),
        say("21 on a split hand is not a blackjack."),
    ]
    return " ".join(sentences)


def _split_aces(rules: Rules) -> str:
    has_room_to_resplit = rules.max_hands > 2
    if rules.hit_split_aces:
        if not has_room_to_resplit:
            return say("Split aces play like any other hand.")
        if rules.resplit_aces:
            return say("Split aces play like any other hand and may be split again.")
        return say("Split aces play like any other hand and cannot be split again.")
    if not has_room_to_resplit:
        return say("Split aces get one card each.")
    if rules.resplit_aces:
        return say("Split aces get one card each and may be split again.")
    return say("Split aces get one card each and cannot be split again.")


def _surrendering(rules: Rules) -> str:
    if rules.surrender_against_ace:
        return say("Give up half the bet, as your first decision.")
    return say("Give up half the bet, as your first decision, unless the dealer shows an ace.")


def _dealers_rule(rules: Rules) -> str:
    if rules.dealer_hits_soft_17:
        return say("The dealer draws to 16 and hits a soft 17 (one with an ace counted as 11).")
    return say("The dealer draws to 16 and stands on a soft 17 (one with an ace counted as 11).")


def _peek(rules: Rules) -> str:
    if rules.dealer_peeks:
        return say("The dealer checks for blackjack before you play.")
    if rules.original_bets_only:
        return say(
            "The dealer does not check for blackjack, but one takes only your original bet: "
            "what you added to double or split comes back, even from a bust hand."
        )
    return say("The dealer does not check for blackjack, so one takes doubles and splits too.")


def _charlie(rules: Rules) -> str:
    if rules.dealer_peeks:
        return say(
            "A hand that reaches {cards} cards without busting is a Charlie, and wins at once.",
            cards=rules.charlie,
        )
    return say(
        "A hand that reaches {cards} cards without busting is a Charlie, "
        "and wins unless the dealer has blackjack.",
        cards=rules.charlie,
    )


def _shoe(rules: Rules) -> str:
    if rules.penetration:
        return say_count(
            "{count} deck, shuffled once {share} is dealt.",
            "{count} decks, shuffled once {share} is dealt.",
            rules.decks,
            share=write_per_cent(rules.penetration),
        )
    return say_count(
        "{count} deck, shuffled every round.", "{count} decks, shuffled every round.", rules.decks
    )
