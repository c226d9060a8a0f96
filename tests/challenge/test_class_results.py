"""Result codes, and the standings that come of replaying them."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.challenge.challenge import Challenge
from bjwidgets.challenge.class_results import ClassResults
from bjwidgets.challenge.result_code import read_code, write_code
from bjwidgets.challenge.scorecard import score
from tests.challenge.students import LESSON, by_chart, played, timid, worked_out
from tests.strategies import DATA, any_rules, dealt, seeded


def code(choose, **options):
    return write_code(played(choose, **options)[0])


def at_random(seed):
    rng = random.Random(seed)
    return lambda view: rng.choice(sorted(view.legal_actions))


@seeded(60)
@given(any_rules(), st.integers(-(10**39), 10**39), st.sampled_from(["Ada", "Zoë 李", "<b>&="]))
def test_any_entry_comes_back_from_its_code(rules, seed, name):
    entry, _ = played(at_random(seed), Challenge.of(rules, seed, 6), name, tag=seed % 65536)
    assert re.fullmatch("BJ1-[0-9A-Za-z]+", write_code(entry))
    assert read_code(write_code(entry)) == entry


@pytest.mark.parametrize("rules", [bj.CASINO, bj.CLASSIC, bj.VEGAS, bj.EUROPEAN])
def test_twenty_rounds_of_a_preset_take_under_100_characters(rules):
    for seed in range(99_999_980, 10**8):
        challenge = Challenge.of(rules, seed, 20)
        assert len(code(at_random(seed), challenge=challenge, name="N" * 32, tag=65535)) < 100


@pytest.mark.parametrize("seed", range(4))
def test_a_score_is_what_the_table_and_the_odds_say(seed):
    entry, table = played(at_random(seed))
    [standing] = bj.class_results(write_code(entry)).standings
    assert (standing.mistakes, 100 * standing.mistake_cost, standing.net) == worked_out(table)


def test_knowing_the_cards_does_not_help():
    def net(entry):
        return score(entry).net

    honest, _ = played(by_chart)
    luckiest = max((played(at_random(seed))[0] for seed in range(60)), key=net)
    assert net(luckiest) > net(honest)
    results = bj.class_results(f"{write_code(replace(luckiest, name='Seer'))} {write_code(honest)}")
    assert [(each.rank, each.name) for each in results.standings] == [(1, "Ada"), (2, "Seer")]


def test_a_chat_log_with_every_mishap():
    ada, other_ada, bo = code(by_chart), code(by_chart, tag=1), code(timid, name="Bo")
    again = code(by_chart, name="Bo", attempt=2)
    elsewhere = code(timid, name="Cy", challenge=Challenge.of(bj.VEGAS, 43, 20))
    entry, _ = played(timid, name="Di")
    forged = write_code(replace(entry, actions=entry.actions[:-1]))
    typo = bo[:20] + ("x" if bo[20] != "x" else "y") + bo[21:]
    log = (
        f'\ufeff10:01 Ada: {ada}\r\n"2026-01-01","{bo}"\r\nmine:{ada}{other_ada}.\n'
        f"{elsewhere} {typo} {bo[:-7]}… {forged} {again} BJ2-abc"
    )
    results = bj.class_results(log)
    assert [(each.rank, each.name, each.attempt) for each in results.standings] == [
        *((1, "Ada", 1), (1, "Ada (2)", 1), (3, "Bo", 1), (None, "Bo", 2))
    ]
    reasons = ["Cy's, from another challenge", "mistyped", "cut short", "do not fit", "newer"]
    assert all(a in b.reason for a, b in zip(reasons, results.rejected, strict=True))
    assert list(results.to_dataframe().name) == ["Ada", "Ada (2)", "Bo", "Bo"]
    assert "Bo, try 2" in repr(results)


def test_no_changed_letter_or_cut_passes():
    whole = code(timid)
    for place in range(4, len(whole)):
        for text in (
            whole[:place],
            whole[:place] + chr(ord("a") + (whole[place] == "a")) + whole[place + 1 :],
        ):
            results = bj.class_results(text)
            assert (results.standings, len(results.rejected)) == ([], 1)


def test_the_costliest_hand_and_who_chose_what():
    codes = [code(timid, name=name) for name in "ABC"] + [code(by_chart, name="D")]
    [hand] = bj.class_results(" ".join(codes)).costliest_hands(1)
    worst = max(found.cents for _, found in score(played(timid)[0]).errors)
    assert (hand.cents, hand.chosen) == (3 * worst, {"stand": 3, hand.mistake.right: 1})


def test_names_stay_text():
    assert "<img" not in bj.class_results(code(timid, name="<img src=x>"))._repr_html_()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" " * 2_000_001, "at most 2,000,000 characters"),
        (" ".join(f"BJ1-{n}" for n in range(1001)), "at most 1,000 different codes"),
        (b"BJ1-", "takes text"),
    ],
    ids=["text", "codes", "bytes"],
)
def test_limits(text, cause):
    with pytest.raises(ValueError, match=cause):
        bj.class_results(text)


def test_an_endless_code_and_no_code():
    assert "limit is 2,000" in bj.class_results("BJ1-" + "z" * 10**6).rejected[0].reason
    assert repr(bj.class_results("hello")) == "No result code was found."
    assert bj.class_results("").to_dataframe().empty


def test_a_code_from_before_the_european_preset_is_of_the_same_challenge():
    old = (
        "BJ1-bNxyGPcv10E4TR7tmDJ6tWQo53OCVAPUFIBUXiP1ZMpwLneMAEoyUnHCcV0D"
        "tHHPm966u0TYF3gpkyTw2GZDSHGArRuocKslXz2qMAOLbpPazKFEuLYxSkEvt91F"
    )
    entry, _ = played(timid, Challenge.of(bj.EUROPEAN, 42, 3), "Ada", tag=7)
    assert read_code(old) == entry
    assert len(write_code(entry)) < len(old)
    assert entry.challenge.key == (
        "3 rounds of vegas, dealer_hits_soft_17=no, dealer_peeks=no, "
        "double=9-11, max_hands=2, surrender=no, seed 42"
    )


def test_the_sample_of_version_1_opens():
    text = (DATA / "result-codes-1.txt").read_text("utf-8")
    first, second = text.split()
    assert read_code(first) == played(timid, LESSON, "Zoë", tag=7)[0]
    assert write_code(read_code(first)) == first
    rules = read_code(second).challenge.rules
    assert (rules.decks, rules.blackjack_pays, rules.max_bet, rules.surrender) == (
        2,
        "6:5",
        None,
        False,
    )
    assert bj.class_results(second).standings[0].mistakes == 0


@pytest.mark.parametrize(
    "prefix", ["BJ1–", "BJ1\u2011", "BJl-", "bjI-", "BJ1 - ", "BJ1", "BJ1-\r\n", "BJ1\\-"]
)
def test_a_code_as_people_and_their_programs_pass_it_on(prefix):
    digits = code(timid).removeprefix("BJ1-")
    results = bj.class_results(f"mine: {prefix}{digits[:9]}\u200b{digits[9:20]}\u00ad{digits[20:]}")
    assert ([each.name for each in results.standings], results.rejected) == (["Ada"], [])


def test_a_second_first_try_from_one_browser_is_not_ranked():
    results = bj.class_results(f"{code(timid)} {code(by_chart)} {code(timid)}")
    assert [
        (each.rank, each.name, each.attempt, each.mistakes > 0) for each in results.standings
    ] == [*((1, "Ada", 1, True), (None, "Ada", 2, False))]


def test_the_order_of_those_still_playing_gives_no_mistake_away():
    so_far = replace(LESSON, rounds=10)
    entries = [
        replace(played(choose, so_far, name)[0], challenge=LESSON)
        for choose, name in ((by_chart, "Bo"), (timid, "Ada"))
    ]
    standings = ClassResults(LESSON, entries).standings
    assert [(each.name, each.mistakes > 0) for each in standings] == [("Ada", True), ("Bo", False)]


def test_a_challenges_bankroll_covers_every_split_and_double_in_every_round():
    rules = bj.VEGAS.replace(min_bet=100)
    # Insurance, then three splits, and a double on each of the four hands. All of it is lost.
    worst_round = dealt("2 9 2 A  2 2 2  3 2  3 2  3 2  3 2", bets={"Ada": 100}, base=rules)
    for action in ["insure", *["split"] * 3, *["double"] * 4]:
        worst_round.act(action)
    most_lost = rules.bankroll - worst_round.balance("Ada")
    assert most_lost == 850
    assert Challenge.of(rules, 1, 200).rules.bankroll >= 200 * most_lost


def test_second_tries_play_no_part_in_the_costliest_hands():
    first_try, _ = played(by_chart)
    second_try, _ = played(timid, attempt=2)
    assert ClassResults(LESSON, [first_try, second_try]).costliest_hands(3) == []
    assert len(ClassResults(LESSON, [replace(second_try, attempt=1)]).costliest_hands(3)) == 3
