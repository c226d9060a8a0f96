"""Links: what they can ask for, and that they keep giving it."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from hypothesis import given

import bjwidgets as bj
from bjwidgets.core.setup import Setup
from bjwidgets.session.address import link_parameters, read_query
from bjwidgets.session.settings import Coaching
from tests.session.visits import arrive
from tests.strategies import DATA, any_rules, seeded


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("decks=2&blackjack_pays=6:5", {"decks": 2, "blackjack_pays": "6:5"}),
        ("Blackjack-Pays=6+to+5&amp;surrender=No", {"blackjack_pays": "6:5", "surrender": False}),
        ("penetration=50%&insurance=TRUE", {"penetration": 0.5, "insurance": True}),
        ("penetration=50%25&double=false", {"penetration": 0.5, "double": "none"}),
        ("penetration=.6&double=9–11", {"penetration": 0.6, "double": "9-11"}),
        (
            "min_bet=$200&max_bet=none&bankroll=5,000",
            {"min_bet": 200, "max_bet": None, "bankroll": 5000},
        ),
        (
            "dealer_peeks=no&Original-Bets-Only=yes&surrender_against_ace=off",
            {"dealer_peeks": False, "original_bets_only": True, "surrender_against_ace": False},
        ),
        ("Charlie=+5+", {"charlie": 5}),
        ("charlie=7.0", {"charlie": 7}),
        *[(f"charlie={word}", {}) for word in ("None", "no", "off", "0", "")],
        ("face_down_card=yes&seats=1", {"face_down_card": True, "seats": 1}),
        ("theme=dark&token=abc&voila-template=lab&_xsrf=1&utm_source=mail&", {}),
    ],
)
def test_rules_as_people_spell_them(text, changes):
    query = read_query(text)
    assert (query.rules, query.problems) == (bj.Rules(**changes), [])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("deks=2", "'deks'. Did you mean decks?"),
        ("decks=9", "decks"),
        ("charlie=4", "charlie must be one of None, 5, 6, 7, not 4."),
        ("charlie=yes", "charlie must be one of None, 5, 6, 7, not 'yes'."),
        ("charly=5", "Did you mean charlie?"),
        ("surrender=maybe", "'maybe'"),
        ("penetration=2", "penetration"),
        ("max_bet=2", "max_bet"),
        ("stack=10x", "'10x'"),
        ("coach=loud", "'loud'"),
        ("rounds=20", "needs a seed"),
        ("rounds=201&seed=1", "from 1 to 200"),
        ("rounds=5&seed=1&stack=A", "stack is not used"),
        ("rounds=5&seed=1&bankroll=50", "its own bankroll"),
        ("seed=1&penetration=0.5", "its own penetration"),
        ("name=" + "x" * 99, "at most 32"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_holds(text, named):
    query = read_query(f"max_hands=2&{text}")
    assert (len(query.problems), query.rules.max_hands) == (1, 2)
    assert named in query.problems[0]


@seeded(50)
@given(any_rules())
def test_a_copied_link_gives_the_same_game(rules):
    for setup in Setup(rules), Setup.asked_for(rules, 7, "As 10h"):
        query = read_query(urlencode(link_parameters(setup)))
        assert (query.setup, query.problems) == (setup, [])


@pytest.mark.parametrize(("charlie", "named"), [(None, {}), (5, {"charlie": "5"})])
def test_a_link_names_charlie_only_if_the_game_has_it(charlie, named):
    assert link_parameters(Setup(bj.Rules(charlie=charlie))) == {"rules": "casino", **named}


def test_released_addresses_find_their_games():
    assert [read_query(q).address for q in ("", "rules=vegas&seed=4")] == ["casino None", "vegas 4"]


def test_a_new_preset_shortens_a_link_and_leaves_its_stored_game_where_it_was():
    spelt_out = "dealer_peeks=no&double=9-11&max_hands=2&surrender=no&dealer_hits_soft_17=no"
    old, new = read_query(f"rules=vegas&{spelt_out}"), read_query("rules=European")
    assert (old.rules, link_parameters(old.setup)) == (bj.EUROPEAN, {"rules": "european"})
    assert (
        old.address
        == new.address
        == (
            "vegas None dealer_hits_soft_17=no&dealer_peeks=no&double=9-11&max_hands=2&surrender=no"
        )
    )


def test_the_teachers_own_game():
    session = arrive("ada", "rules=vegas&decks=2&stack=10s,9h,6d,10c&coach=before")
    session.seating.go()
    assert (session.game.rules.decks, repr(session.game.view().hand)) == (2, "10♠ 6♦ (16)")
    assert session.link_for(session.game.rules).link.endswith(
        "?rules=vegas&decks=2&stack=10s,9h,6d,10c"
    )
    session.choose(pace=session.settings.pace.FAST)
    assert (session.settings.coach, arrive("ada").settings.coach) == (Coaching.BEFORE, Coaching.OFF)


def test_on_binder_a_link_launches_a_server_and_on_a_hub_finds_ones_own(monkeypatch):
    session = arrive("ada", "seed=42")
    session.page_url = "https://hub.example/user/ada/voila/render/play.ipynb"
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ada/")
    link = session.link_for(bj.CASINO).link
    assert (
        link == "https://hub.example/hub/user-redirect/voila/render/play.ipynb?rules=casino&seed=42"
    )
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/me/repo/HEAD")
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    url = urlsplit(session.link_for(bj.VEGAS).link)
    assert (url.netloc, url.path) == ("mybinder.org", "/v2/gh/me/repo/HEAD")
    assert parse_qs(url.query) == {
        "urlpath": ["voila/render/notebooks/play.ipynb?rules=vegas&seed=42"]
    }


@pytest.mark.parametrize(
    ("stray", "bet"),
    [
        (lambda session: session.open_file((DATA / "save-1.json").read_bytes()), 30),
        (lambda session: session.new_game(bj.CLASSIC), 30),
        (lambda session: session.seating.join(bj.BasicBot(), 1), 5),
    ],
    ids=["file", "rules", "bot"],
)
def test_a_link_keeps_giving_its_own_game(stray, bet):
    first = arrive("ada", "seed=42")
    first.seating.bet("Player 1", 30)
    assert not first.has_left_link()
    stray(first)
    reloaded = arrive("ada", "seed=42", is_reload=True)
    assert (reloaded.game.id, reloaded.has_left_link(), first.has_left_link()) == (
        first.game.id,
        True,
        True,
    )
    reloaded.return_to_link()
    first.reopen(first.game.id)
    for session in reloaded, arrive("ada", "seed=42"):
        assert not session.has_left_link()
        assert (session.game.seed, [seat.last_bet for seat in session.game.view().seats]) == (
            42,
            [bet],
        )


def test_a_bad_number_is_quoted_as_it_was_written():
    assert read_query("decks=99").problems[0].endswith("not 99.")
