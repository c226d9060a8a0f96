"""Entries to a challenge, played at an ordinary `Table`."""

import bjwidgets as bj
from bjwidgets.challenge.challenge import Challenge, Entry

LESSON = Challenge.of(bj.VEGAS, 42, 20)


def by_chart(view):
    return bj.basic_strategy(view.rules).play(view)


def timid(view):
    return "decline" if view.insuring else "stand"


def played(choose, challenge=LESSON, name="Ada", tag=0, attempt=1):
    """Return an entry, and the table at which it was played."""
    table = bj.Table(challenge.rules, [name], seed=challenge.seed)
    for _ in range(challenge.rounds):
        table.bet(name, challenge.rules.min_bet)
        table.deal()
        while table.turn:
            table.act(choose(table.view()))
    actions = tuple(action for done in table.history for _, action in done.decisions)
    return Entry(challenge, name, tag, attempt, challenge.rounds, actions), table


def worked_out(table):
    """Return a table's mistakes, their cost in cents and its result, from `advise` alone."""
    costs = []
    for view, action in (each for done in table.history for each in done.decisions):
        ev = bj.advise(view).ev
        right, chosen = (100 * view.hand.bet * ev[each] for each in (by_chart(view), action))
        costs.append(round(right) - round(chosen) if right - chosen > 0.5 else 0)
    net = table.balance(table.players[0]) - table.rules.bankroll
    return sum(map(bool, costs)), sum(costs), net
