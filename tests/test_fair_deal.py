"""However a game got where it is, each unseen card is as likely to come next as any other."""

import itertools
import random
from collections import Counter

import gymnasium
import pytest

import bjwidgets as bj
import bjwidgets.lab  # registers the environment
from bjwidgets.core.cards import DECK
from bjwidgets.core.table import game_of
from bjwidgets.storage.journal import journal_path
from bjwidgets.training import drill
from bjwidgets.training.count_drill import Run
from tests.session.rooms import fresh, open_room
from tests.strategies import DATA, play_random_rounds

TWO_DECKS = bj.Rules(decks=2, penetration=1)
#: One of the two copies of some small cards. An unfair shuffle buries the other copies.
SMALL_CARDS = "2s 3s 4s 5s 6s 2h 3h 4h 5h 6h 2d 3d"
SAMPLES = 200
CARDS_A_SAMPLE = 10
#: A fair deal passes these values of chi-square once in a thousand, by degrees of freedom.
CHI_SQUARE_LIMITS = {3: 16.3, 9: 27.9, 11: 31.3, 51: 88.0}


@pytest.fixture(autouse=True)
def _repeatable_system_randomness(monkeypatch):
    monkeypatch.setattr("os.urandom", random.Random(1).randbytes)


def assert_fits(seen, expected):
    """Check that the counts seen are no further from those expected than chance allows."""
    assert set(seen) <= set(expected)
    chi_square = sum((seen[kind] - count) ** 2 / count for kind, count in expected.items())
    assert chi_square < CHI_SQUARE_LIMITS[len(expected) - 1]


def assert_fair(positions):
    """Check that the next cards of many shoes fit the unseen cards, which the coach goes by."""
    seen = Counter()
    expected = Counter()
    for position in positions:
        unseen = Counter(dict(enumerate(position.state.unseen, 1)))
        if position.dealer.hole:
            unseen[position.dealer.hole.value] -= 1
        shoe = position.dealer.shoe.copy()
        assert len(shoe) == unseen.total()
        seen.update(shoe.draw().value for _ in range(CARDS_A_SAMPLE))
        for value, count in unseen.items():
            expected[value] += CARDS_A_SAMPLE * count / unseen.total()
    assert_fits(seen, expected)


def deal_to_everyone(table):
    for name in table.players:
        table.bet(name, 10)
    table.deal()
    return table


def with_small_cards_out(seed=None, name=None):
    """Return a table whose five players and dealer hold all of SMALL_CARDS."""
    options = {"rules": TWO_DECKS, "players": list("ABCDE"), "seed": seed, "stack": SMALL_CARDS}
    table = bj.open_table(name, **options) if name else bj.Table(**options)
    return deal_to_everyone(table)


def finish_round(table):
    while table.turn:
        table.act("stand" if "stand" in table.legal_actions else "decline")


def position_of(table):
    return game_of(table).position


@pytest.fixture(params=["seeded", "unseeded"])
def seeds(request):
    return range(SAMPLES) if request.param == "seeded" else [None] * SAMPLES


def test_a_fresh_shoe(seeds):
    assert_fair(position_of(bj.Table(TWO_DECKS, seed=seed)) for seed in seeds)


def test_after_a_stack(seeds):
    assert_fair(position_of(with_small_cards_out(seed)) for seed in seeds)


def test_a_shoe_that_runs_out_in_mid_round(seeds):
    def reshuffled(seed):
        table = with_small_cards_out(seed)
        shoe = position_of(table).dealer.shoe
        while shoe:
            shoe.draw()
        table.act("hit")
        assert position_of(table).state.shuffles == 2
        return position_of(table)

    assert_fair(map(reshuffled, seeds))


def test_a_game_resumed_in_mid_round():
    with_small_cards_out(name="friday")
    assert_fair(position_of(bj.open_table("friday")) for _ in range(SAMPLES))


def test_a_loaded_game(tmp_path):
    table = with_small_cards_out()
    finish_round(table)
    bj.save(table, tmp_path / "game.json")
    assert_fair(position_of(bj.load(tmp_path / "game.json")) for _ in range(SAMPLES))


def test_after_a_move_from_another_device():
    _, *rooms = open_room(TWO_DECKS, stack=SMALL_CARDS, guests=["Bo", "Cy", "Di", "Eli"])
    for room in rooms:
        fresh(room).go()
    for room in rooms:
        fresh(room).act(bj.Action.STAND)
    host = rooms[0]
    guest = rooms[1]

    def after_the_guests_move(number):
        guest.bet("Bo", 10 + number % 2)  # a new amount each time, so that it is a move
        return fresh(host).game.position

    assert_fair(map(after_the_guests_move, range(SAMPLES)))


@pytest.mark.parametrize("stack", [None, "5s 6s 4s 3s"])
def test_in_the_gymnasium_environment(stack):
    environment = gymnasium.make("bjwidgets/Blackjack-v0", rules=TWO_DECKS).unwrapped

    def dealt(seed):
        environment.reset(seed=seed, options={"stack": stack})
        return environment._table

    assert_fair(map(dealt, range(10 * SAMPLES)))


@pytest.mark.parametrize("stack", [None, "5s 6s 4s 3s"])
def test_after_a_round_in_the_environment_that_bets(stack):
    environment = gymnasium.make("bjwidgets/Shoe-v0", rules=TWO_DECKS).unwrapped
    environment.reset(seed=1)
    stand = 0
    top_bet = 10

    def after_a_round():
        environment.reset(options={"stack": stack})
        environment.step(top_bet)
        while environment.view().in_round:
            environment.step(stand)
        return environment._table

    assert_fair(after_a_round() for _ in range(5 * SAMPLES))


def test_in_the_counting_drill():
    rng = random.Random(1)
    seen = Counter()
    for _ in range(SAMPLES):
        seen.update(Run.deal(bj.count_system("hi-lo"), 2, rng).cards)
    assert_fits(seen, dict.fromkeys(DECK, seen.total() / len(DECK)))


def test_in_the_chart_drill():
    rng = random.Random(1)
    cells = [drill.choose({}, list(drill.CELLS), rng) for _ in range(4 * SAMPLES)]
    up_cards = Counter(drill.deal(cell, TWO_DECKS, rng).up_card.value for cell in cells)
    assert_fits(up_cards, dict.fromkeys(range(1, 11), len(cells) / 10))

    tens = Counter(drill.deal("hard 16 10", TWO_DECKS, rng).up_card.rank for _ in range(SAMPLES))
    assert_fits(tens, dict.fromkeys(["10", "J", "Q", "K"], SAMPLES / 4))


def test_every_order_of_the_last_four_cards(seeds):
    """Both kings are left, and one copy each of the ace and the two."""
    ace = DECK[0]
    two = DECK[1]
    king = DECK[12]
    stack = [card for card in DECK * 2 if card not in (ace, two, king)] + [ace, two]
    orders = Counter()
    for seed in seeds:
        shoe = position_of(bj.Table(TWO_DECKS, seed=seed, stack=stack)).dealer.shoe
        cards = [shoe.draw() for _ in range(104)]
        orders[tuple(cards[-4:])] += 1
    possible = set(itertools.permutations([ace, two, king, king]))
    assert_fits(orders, dict.fromkeys(possible, SAMPLES / len(possible)))


def test_one_deck_keeps_its_released_cards_after_a_stack():
    """With one copy of each card, there was no topmost copy to take, so the deal was fair."""
    shoe = position_of(bj.Table(bj.Rules(decks=1), seed=42, stack="5 5 5 5")).dealer.shoe
    cards = [shoe.draw() for _ in range(12)]
    assert str(cards) == "[5♠, 5♥, 5♦, 5♣, 4♥, 7♦, 8♦, 3♦, J♣, 8♥, 7♥, J♦]"


def test_a_seeded_game_resumes_alike_after_a_shuffle_in_mid_round():
    options = {"rules": TWO_DECKS, "players": list("ABCDE"), "seed": 1, "stack": SMALL_CARDS}
    plain = bj.Table(**options)
    for number in range(20):
        stored = bj.open_table("friday", **options)
        for table in plain, stored:
            play_random_rounds(table, random.Random(number))
    assert position_of(plain).state.shuffles > 2
    assert bj.open_table("friday").history == plain.history


def test_a_stacked_game_from_the_unfair_release_goes_on_as_if_it_had_never_stopped():
    def played(*, is_reopened):
        table = bj.open_table("stacked")
        assert (len(table.history), table.balance("Ada")) == (7, 970)
        for _ in range(12):
            finish_round(table)
            if is_reopened:
                table = bj.open_table("stacked")
            deal_to_everyone(table)
            if is_reopened:
                table = bj.open_table("stacked")
        return list(table.history)

    games = []
    for is_reopened in False, True:
        with pytest.MonkeyPatch.context() as patch:
            folder = journal_path().parent / str(is_reopened)
            folder.mkdir()
            patch.setenv("BJWIDGETS_DATA_DIR", str(folder))
            journal_path().write_bytes((DATA / "journal-1-stacked.sqlite3").read_bytes())
            games.append(played(is_reopened=is_reopened))
    assert games[0] == games[1]


def test_a_shoe_that_was_dealt_in_another_order_goes_on_fairly():
    """The stored cards are not those that the seed gives, as in a game from that release."""
    stored = game_of(with_small_cards_out())

    def resumed(seed):
        game = game_of(bj.Table(TWO_DECKS, [], seed=seed))
        game.replay(stored.log.events, stored.position.dealer.hole, lambda _seat, _rules: None)
        return game.position

    assert_fair(map(resumed, range(SAMPLES)))
