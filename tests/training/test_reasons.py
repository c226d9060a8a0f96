"""Every sentence that the coach says is held against the unrounded odds.

`CLAIMS` pairs the pattern of each sentence with a check of what it claims. The tests deal many
hands and check all that is said of them. A sentence that has no pattern fails. Each translation
must then give the same figures and plays as the English.
"""

import random
import re
from itertools import combinations_with_replacement
from operator import attrgetter

import pytest

import bjwidgets as bj
from bjwidgets.core.history import Decision
from bjwidgets.core.rules import PRESETS
from bjwidgets.locale.catalogues import languages, voice_of
from bjwidgets.odds import chart_action
from bjwidgets.training import judge, reasons
from bjwidgets.training.figures import Figures
from tests.strategies import dealt, play_random_rounds
from tests.training.translated import check_translation, said_alike

RANKS = "A23456789T"
PLAYS = {
    "hitting": "hit",
    "standing": "stand",
    "doubling": "double",
    "splitting": "split",
    "surrendering": "surrender",
}
#: What the words in capitals stand for, in the pattern of a sentence.
PLACEHOLDERS = {
    "N": r"([\d.]+)%",
    "USD": r"\$([\d,.]+\d)",
    "PLAY": f"({'|'.join(PLAYS)})",
    "TWO": r"two hands that each start with an? \w+",
}


class Truth:
    """A decision's odds in dollars and per cents, worked out without `Figures`."""

    def __init__(self, view):
        advice = bj.advise(view)
        self.view = view
        self.bet = view.hand.bet
        #: The play that is being explained, which the test sets.
        self.chosen = None

        # What each play gains on average, in dollars, or None if it is not allowed.
        self.ev = {str(action): value * self.bet for action, value in advice.ev.items()}
        self.hit = self.ev.get("hit")
        self.stand = self.ev.get("stand")
        self.double = self.ev.get("double")
        self.split = self.ev.get("split")

        # Chances, in per cents.
        self.risk = 100 * advice.bust
        self.busts = 100 * advice.dealer["bust"]
        self.natural = 100 * advice.dealer["blackjack"]
        self.tens = 100 * view.unseen[9] / sum(view.unseen)
        ends = {int(end): 100 * share for end, share in advice.dealer.items() if end.isdecimal()}
        self.wins = self.busts + sum(share for end, share in ends.items() if end < view.hand.total)
        self.loses = 100 - self.wins - ends.get(view.hand.total, 0)

        #: What a dealer's natural gives back on average, on each dollar added to the opening bet.
        self.spared = advice.dealer["blackjack"] if view.rules.original_bets_only else 0
        #: The same for this hand's own bet, which is an added one on all but the first hand.
        self.refund = self.spared if view.hand_index > 0 else 0

        #: How many more cards would make a Charlie, or None if the table has no such rule.
        self.to_charlie = view.rules.charlie and view.rules.charlie - len(view.hand)

    @property
    def stands_without_charlie(self):
        plain_view = self.view._replace(rules=self.view.rules.replace(charlie=None))
        return bj.advise(plain_view).best == "stand"

    @property
    def hits_for_charlie(self):
        is_near = self.to_charlie == 1 or (self.to_charlie and self.stands_without_charlie)
        return is_near and self.hit > self.stand

    @property
    def wins_every_safe_hit(self):
        """Whether a hit wins unless it busts, or meets a blackjack that nobody has peeked at."""
        if self.natural:
            return self.hit / self.bet - self.refund < 1 - 2 * self.risk / 100 + 1e-9
        return self.hit / self.bet == pytest.approx(1 - 2 * self.risk / 100)


def rounds_to(said, true):
    return abs(said - true) <= 0.5001


def within_a_cent(said, true):
    return abs(said - true) <= 0.01001


# Each check is given the `Truth`, as `t`, and then what the sentence says in its pattern's groups.
# A figure comes as a number, and a PLAY as its true gain.
# A play that stakes one amount gains on average just if it wins more often than it loses.
CLAIMS = {
    "standing wins only if the dealer busts, N of the time": lambda t, n: (
        t.wins == t.busts and rounds_to(n, t.wins)
    ),
    "standing wins N of the time and loses N": lambda t, wins, loses: (
        rounds_to(wins, t.wins)
        and rounds_to(loses, t.loses)
        and within_a_cent(t.stand / t.bet - t.refund, (wins - loses) / 100)
    ),
    "a dealer blackjack would give this hand's bet back": lambda t: t.refund > 0,
    "the dealer has not peeked, and N of the time has a blackjack, which takes both bets of a "
    "(double|split)": lambda t, n, play: (
        play in t.ev and t.natural > 0 and t.spared == 0 and abs(n - t.natural) <= 1
    ),
    "standing wins N of the time, and a hit busts N": lambda t, wins, risk: (
        rounds_to(wins, t.wins) and rounds_to(risk, t.risk)
    ),
    "one card cannot bust you, and hitting does better": lambda t: not t.risk and t.hit > t.stand,
    "one card cannot bust you, but on average it hurts the hand": lambda t: (
        not t.risk and t.hit < t.stand
    ),
    "a hit busts N, but still loses less on average": lambda t, n: (
        rounds_to(n, t.risk) and t.stand < t.hit < 0
    ),
    "a hit busts N, but still does better on average": lambda t, n: (
        rounds_to(n, t.risk) and t.stand < t.hit
    ),
    "a hit avoids a bust N of the time, and then wins as a charlie": lambda t, n: (
        t.to_charlie == 1 and rounds_to(n, 100 - t.risk) and t.wins_every_safe_hit
    ),
    "one more card cannot bust you, and wins as a charlie": lambda t: (
        t.to_charlie == 1 and not t.risk and t.wins_every_safe_hit
    ),
    "but a dealer blackjack still beats a charlie": lambda t: t.natural > 0,
    "the chance of going on to a charlie makes hitting better": lambda t: (
        t.to_charlie > 1 and t.hits_for_charlie
    ),
    "the chance of a charlie does not make up for that": lambda t: (
        t.to_charlie == 1 and t.hit < t.stand
    ),
    "the chart says stand, but this near a charlie hit is USD better": lambda t, lead: (
        chart_action(t.view) == "stand"
        and t.hits_for_charlie
        and within_a_cent(lead, t.hit - t.stand)
    ),
    "but an index goes by totals, and this near a charlie hit is USD better": lambda t, lead: (
        t.hits_for_charlie and within_a_cent(lead, t.hit - t.stand)
    ),
    "but a hit busts N, and loses more on average": lambda t, n: (
        rounds_to(n, t.risk) and t.hit < t.stand < 0
    ),
    "a hit busts N": lambda t, n: rounds_to(n, t.risk) and t.hit < t.stand,
    "the dealer busts N of the time": lambda t, n: rounds_to(n, t.busts),
    "with just one more card you win more often than you lose, so it pays to double the bet": (
        lambda t: t.double / t.bet > t.spared + t.refund
    ),
    "doubling is worth USD more than PLAY": lambda t, lead, other: within_a_cent(
        lead, t.double - other
    ),
    "doubling gets just one card, and that does not make you the favourite": lambda t: (
        t.double <= 0.005
    ),
    "doubling gains too, but stops you at one card; being free to hit again gains more": lambda t: (
        0 < t.double < t.hit
    ),
    "doubling gains too, but you must take a card, and the hand gains more as it is": lambda t: (
        0 < t.double < t.stand
    ),
    "TWO still lose on average, but USD less than PLAY does": lambda t, lead, other: (
        other < t.split < 0 and within_a_cent(lead, t.split - other)
    ),
    "TWO gain on average, where PLAY loses": lambda t, other: other < 0 < t.split,
    "TWO are worth USD more than PLAY": lambda t, lead, other: within_a_cent(lead, t.split - other),
    "TWO are worth USD less than PLAY": lambda t, lead, other: within_a_cent(lead, other - t.split),
    "splitting takes a second bet and loses on average; PLAY is USD better": (
        lambda t, other, lead: t.split < 0 and within_a_cent(lead, other - t.split)
    ),
    "PLAY (?:gains USD|breaks even) on average, and surrender gives up USD": (
        lambda t, ev, gain, half: within_a_cent(gain or 0, ev) and half == t.bet / 2
    ),
    "PLAY loses USD on average, (more|less) than the USD that surrender gives up": (
        lambda t, ev, loss, word, half: (
            within_a_cent(loss, -ev) and half == t.bet / 2 and (word == "more") == (-ev > half)
        )
    ),
    "PLAY and PLAY are within USD of each other": lambda _t, one, other, gap: (
        gap == 0.01 and within_a_cent(one, other)
    ),
    r"the chart says (\w+), but with the cards seen so far ([a-z ]+) is (?:USD better|as good)": (
        lambda t, chart, best, lead: (
            chart == chart_action(t.view)
            and within_a_cent(lead or 0, t.ev[best.replace("even money", "insure")] - t.ev[chart])
        )
    ),
    "your play beats the chart's too": lambda t: t.ev[t.chosen] > t.ev[chart_action(t.view)],
    "insurance is a side bet that the hole card is worth ten": lambda t: t.view.insuring,
    "it gains only if over a third of the unseen cards are, and N are": lambda t, n: (
        rounds_to(10 * n, 10 * t.tens) and (t.tens > 100 / 3 + 1e-9) == (t.ev["insure"] > 0)
    ),
    "even money is a sure USD": lambda t, sure: t.view.hand.is_natural and sure == t.bet,
    "declining wins USD, or nothing the N of the time that the dealer has blackjack too: "
    "USD on average": lambda t, win, n, mean: (
        win == 1.5 * t.bet
        and rounds_to(10 * n, 10 * t.tens)
        and within_a_cent(mean, win * (1 - t.tens / 100))
    ),
}


def pattern_of(claim):
    for placeholder, pattern in PLACEHOLDERS.items():
        claim = claim.replace(placeholder, pattern)
    return re.compile(claim)


CHECKS = {pattern_of(claim): holds for claim, holds in CLAIMS.items()}


def meaning_of(word, truth):
    """Return a play's true gain, a figure as a number, or any other word as it is."""
    if word in PLAYS:
        return truth.ev[PLAYS[word]]
    if word and word[0].isdigit():
        return float(word.replace(",", ""))
    return word


def check(truth, reason):
    for sentence in reason.lower().removesuffix(".").split(". "):
        patterns = [pattern for pattern in CHECKS if pattern.fullmatch(sentence)]
        assert len(patterns) == 1, f"No test for: {sentence}"
        [pattern] = patterns
        said = [meaning_of(word, truth) for word in pattern.fullmatch(sentence).groups()]
        holds = CHECKS[pattern]
        assert holds(truth, *said), f"{sentence}\n{truth.view}\n{truth.ev}"


def check_all_that_is_said(view):
    truth = Truth(view)
    figures = Figures.of(view)
    assert sum(figures.dealer.values()) == 100
    advice = said_alike(reasons.for_best, figures)
    check(truth, advice)
    if "wins as a Charlie" in advice:
        assert ("still beats a Charlie" in advice) == (truth.natural > 0)
    if figures.hits_for_charlie:
        check(truth, said_alike(reasons.for_charlie_over_index, figures))
    if "surrender" in advice:
        assert "surrender" in (figures.advice.best, chart_action(view))
    for chosen in view.legal_actions:
        truth.chosen = chosen
        for is_exact in False, True:
            mistake = judge.mistake(Decision(view, chosen), is_exact=is_exact)
            if mistake:
                assert mistake.cents == figures.cents(mistake.right) - figures.cents(chosen)
                check(truth, said_alike(reasons.for_mistake, mistake))
                said_alike(attrgetter("line"), mistake)
            else:
                check(truth, said_alike(reasons.for_sound_play, figures, chosen))


def first_decisions(rules):
    for first, second in combinations_with_replacement(RANKS, 2):
        for up in RANKS:
            table = dealt([first, "7", second, up], base=rules)
            if table.view().insuring:
                yield table.view()
                table.act("decline")
            if table.turn:
                yield table.view()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_hand_against_every_up_card(preset):
    views = list(first_decisions(PRESETS[preset]))
    assert len(views) >= 540
    for view in views:
        check_all_that_is_said(view)


def test_original_bets_only_against_a_ten_or_an_ace():
    rules = bj.Rules(dealer_peeks=False, original_bets_only=True, surrender_against_ace=False)
    for first, second in combinations_with_replacement(RANKS, 2):
        for up in "TA":
            views = [dealt([first, "7", second, up], base=rules).view()]
            if first != "A":  # and as the second hand of a split
                stack = [first, "7", first, up, "9", second]
                views.append(dealt(stack, "split", "stand", base=rules).view())
            for view in views:
                if view.turn:
                    check_all_that_is_said(view)


@pytest.mark.parametrize(
    "changes",
    [
        {"charlie": 5},
        {"charlie": 5, "dealer_peeks": False, "original_bets_only": True},
        {"charlie": 6, "dealer_peeks": False},
    ],
    ids=str,
)
def test_every_total_on_the_way_to_a_charlie(changes):
    rules = bj.Rules(**changes)
    for start in "A2", "22", "23", "55":
        for last in RANKS:
            for size in range(3, rules.charlie):
                hits = [*(start[0] * (size - 3)), last]
                for up in "4TA":
                    table = dealt([start[0], "7", start[1], up, *hits], base=rules)
                    for _ in hits:
                        if table.turn:
                            table.act("hit")
                    if table.turn:
                        check_all_that_is_said(table.view())


@pytest.mark.parametrize(
    ("hand", "up", "reason"),
    [
        ("2 5 5 5", "A", "A hit avoids a bust 31% of the time, and then wins as a Charlie."),
        ("A 2 3 4", "6", "One more card cannot bust you, and wins as a Charlie."),
        ("A 2 5", "3", "The chance of going on to a Charlie makes hitting better."),
    ],
)
def test_the_coach_says_when_a_charlie_overturns_the_chart(hand, up, reason):
    first, second, *hits = hand.split()
    view = dealt([first, "7", second, up, *hits], *["hit"] * len(hits), charlie=5).view()
    said = reasons.for_best(Figures.of(view))
    assert reason in said
    assert "The chart says stand, but this near a Charlie hit is" in said
    for action in bj.Action.HIT, bj.Action.STAND:
        assert judge.mistake(Decision(view, action), is_exact=False) is None
    assert judge.mistake(Decision(view, bj.Action.STAND), is_exact=True).right == "hit"


def test_the_coach_names_the_missing_peek_where_it_is_the_reason():
    def reason(stack):
        return reasons.for_best(Figures.of(dealt(stack, base=bj.EUROPEAN).view()))

    assert "has not peeked" in reason("6 7 5 10")
    assert "has not peeked" in reason("8 7 8 10")
    assert "peeked" not in reason("5 7 4 10")  # 9 is no double against a ten in any game


@pytest.mark.parametrize(("peeks", "charlie"), [(True, None), (False, None), (True, 5)])
def test_later_cards_splits_and_a_worn_shoe(peeks, charlie):
    rules = bj.VEGAS.replace(decks=1, dealer_peeks=peeks, charlie=charlie, bankroll=10**5)
    table = bj.Table(rules, ["Ada"], seed=3)
    play_random_rounds(table, random.Random(3), 200)
    for round_ in table.history:
        for decision in round_.decisions:
            check_all_that_is_said(decision.view)


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize(
    ("one", "other"),
    [("{wins}", "{loses}"), ("{chosen}", "{right}"), ("{hand}", "{up_card}"), ("hit", "stand")],
)
def test_a_translation_with_two_places_or_two_plays_swapped_is_caught(
    monkeypatch, language, one, other
):
    hit = Decision(dealt("10 9 9 6").view(), bj.Action.HIT)
    mistake = judge.mistake(hit, is_exact=False)

    def speak():
        return f"{mistake.line} {reasons.for_mistake(mistake)}"

    check_translation(language, speak(), speak)
    catalogue = voice_of(language).catalogue
    gettext = catalogue.gettext
    pgettext = catalogue.pgettext
    swaps = {one: other, other: one}

    def with_places_swapped(english):
        if one not in english or other not in english:
            return gettext(english)
        return re.sub(r"{\w+}", lambda place: swaps.get(place[0], place[0]), gettext(english))

    def with_plays_swapped(context, english):
        return pgettext(context, swaps.get(english, english))

    monkeypatch.setattr(catalogue, "gettext", with_places_swapped)
    monkeypatch.setattr(catalogue, "pgettext", with_plays_swapped)
    with pytest.raises(AssertionError):
        check_translation(language, speak(), speak)
