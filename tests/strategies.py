"""Random rules and random play, for property tests."""

import dataclasses
import json
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

import bjwidgets as bj

DATA = Path(__file__).parent / "data"
#: Every yes-or-no rule that can be changed by itself.
FLAGS = [
    field.name
    for field in dataclasses.fields(bj.Rules)
    if field.type is bool and field.name != "face_down_card"
]
#: Every rule that is a choice from a list, and that None turns off.
OPTIONAL_RULES = [name for name, values in bj.Rules.CHOICES.items() if None in values]


def reference(name):
    """Return the reference values in one of the JSON files of tests/data."""
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def seeded(examples):
    """Return Hypothesis settings that try the same examples on every run."""
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def any_rules(draw):
    """Draw any valid rules, with so little money that players often run out."""
    fields = {name: draw(st.sampled_from(values)) for name, values in bj.Rules.CHOICES.items()}
    fields |= {flag: draw(st.booleans()) for flag in FLAGS}
    min_bet = draw(st.integers(1, 9))
    return bj.Rules(
        **fields,
        min_bet=min_bet,
        max_bet=draw(st.none() | st.integers(min_bet, 100)),
        bankroll=draw(st.integers(min_bet, 300)),
        penetration=draw(st.sampled_from([0, 0.3, 0.75, 0.95, 1])),
        face_down_card=fields["seats"] == 1 and draw(st.booleans()),
    )


def flipped(rules, flag):
    """Return the rules with one yes-or-no rule the other way."""
    return rules.replace(**{flag: not getattr(rules, flag)})


def place_random_bets(table, rng):
    """Bet for every player, after a fresh bankroll for any who is out of money."""
    for seat in table.view().seats:
        if seat.is_out(table.rules):
            table.rebuy(seat.name)
    for seat in table.view().seats:
        most = min(seat.top_bet(table.rules), 99)
        table.bet(seat.name, rng.randint(table.rules.min_bet, most))


def random_action(table, rng):
    """Choose a legal action, leaning to the rare splits."""
    legal = sorted(table.legal_actions)
    if "split" in legal and rng.random() < 0.8:
        return "split"
    return rng.choice(legal)


def play_random_rounds(table, rng, rounds=1):
    for _ in range(rounds):
        place_random_bets(table, rng)
        table.deal()
        while table.turn:
            table.act(random_action(table, rng))


def dealt(stack, *actions, bets=None, base=bj.CASINO, **rules):
    """Return a table that has dealt `stack` and taken `actions`; Ada bets $10 by default."""
    bets = bets or {"Ada": 10}
    table = bj.Table(base.replace(**rules), list(bets), stack=stack, seed=0)
    for name, bet in bets.items():
        table.bet(name, bet)
    table.deal()
    for action in actions:
        table.act(action)
    return table


def check_money(table):
    """Each balance is the bankroll plus every result, less what is staked now."""
    view = table.view()
    for seat in view.seats:
        won = 0
        for finished in table.history:
            won += sum(each.net_cents for each in finished.seats if each.number == seat.number)
        staked = 0
        if view.in_round:
            staked = seat.insurance_cents + 100 * sum(hand.bet for hand in seat.hands)
        assert seat.cents == 100 * table.rules.bankroll + won - staked
