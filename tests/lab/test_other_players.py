"""A simulation with other players at the table. test_kernel.py pins its rounds to `Table`."""

import pytest

import bjwidgets as bj


def test_the_bot_sits_last_and_sees_the_others_cards():
    views = []

    def stand(view):
        views.append(view)
        return "stand"

    bj.simulate(bj.VEGAS.replace(penetration=0), bj.Bot("first", stand), 20, seed=1, others=3)
    assert views
    for view in views:
        *others, own = view.seats
        assert own.name == "first"
        assert [seat.bot for seat in others] == ["basic"] * 3
        on_felt = sum(len(hand) for seat in view.seats for hand in seat.hands)
        assert sum(view.unseen) == 312 - on_felt - 1


def test_a_bot_that_watches_others_is_dealt_no_hand():
    watcher = bj.CountingBot(ramp={999: 1})
    watching = bj.simulate(bj.VEGAS, watcher, 10**5, seed=1, others=3)
    playing = bj.simulate(bj.VEGAS, bj.BasicBot(), 10**5, seed=1, others=2)
    assert watching.rounds_bet == 0
    assert watching.rounds_per_shoe == playing.rounds_per_shoe


def test_a_shoe_gives_as_many_rounds_as_at_a_table_with_four_bots():
    rules = bj.VEGAS.replace(bankroll=10**6)
    table = bj.Table(rules, [bj.BasicBot(name) for name in "ABCD"], seed=1)
    shoes = 0
    rounds = 0
    while shoes < 30:
        table.deal()
        rounds += 1
        shoes += sum(table.view().unseen) == 312
    result = bj.simulate(rules, bj.BasicBot(), 10**5, seed=1, others=3)
    # A shoe's rounds have a standard deviation of about 0.6, so this is four standard errors.
    assert result.rounds_per_shoe == pytest.approx(rounds / shoes, abs=0.45)
    assert f"Rounds a shoe, with 4 players: {result.rounds_per_shoe:.1f}" in repr(result.report())
    assert f"Other players: 3\nRounds a shoe: {result.rounds_per_shoe:.1f}" in repr(result)


@pytest.mark.parametrize("charlie", [None, 5])
def test_from_a_fresh_shoe_the_others_leave_the_exact_edge_as_it_is(charlie):
    rules = bj.VEGAS.replace(decks=1, penetration=0, charlie=charlie)
    result = bj.simulate(rules, bj.BasicBot(), 10**7, seed=1, others=4)
    assert result.rounds_per_shoe == 1
    assert result.ev == pytest.approx(result.exact, abs=3.5 * result.stderr)


def test_a_comparison_seats_the_others_before_each_bot():
    bots = [bj.BasicBot(), bj.CountingBot()]
    compared = bj.compare(bj.VEGAS, bots, 10**4, seed=1, others=2)
    apart = [bj.simulate(bj.VEGAS, bot, 10**4, seed=1, others=2) for bot in bots]
    assert [result.ev for result in compared] == [result.ev for result in apart]
    assert compared[0].ev != bj.simulate(bj.VEGAS, bots[0], 10**4, seed=1).ev


@pytest.mark.parametrize("others", [-1, 1.5, "many", None, True, [bj.BasicBot()]], ids=repr)
def test_others_must_be_a_whole_number(others):
    with pytest.raises(ValueError, match="others must be a whole number of players"):
        bj.simulate(bj.VEGAS, bj.BasicBot(), 10, others=others)


@pytest.mark.parametrize(("rules", "most"), [(bj.VEGAS, 4), (bj.CLASSIC, 0)])
def test_the_others_must_fit_the_seats(rules, most):
    with pytest.raises(ValueError, match=f"at most {most}, .* seats={most + 1}"):
        bj.simulate(rules, bj.BasicBot(), 10, others=most + 1)
