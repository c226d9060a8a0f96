"""A stored game makes its bots again from a few words, so those words may never change."""

import json
from pathlib import Path

import pytest

import bjwidgets as bj
from bjwidgets.bots.built_in import built_in_bot
from bjwidgets.core.seat import Seat
from bjwidgets.counting.index_play import IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.storage.save_file import to_bytes

RED_7_TAGS = "-1,1,1,1,1,1,0.5,0,0,-1"


def counter_with_every_kind_of_play():
    plays = (
        IndexPlay("insurance", "A", bj.Action.INSURE, 3),
        IndexPlay("hard 16", "10", bj.Action.STAND, 0),
        IndexPlay("soft 19", "6", bj.Action.DOUBLE, 1),
        IndexPlay("pair A", "A", bj.Action.SPLIT, -4),
        IndexPlay("pair 10", "5", bj.Action.SPLIT, 5),
        IndexPlay("hard 17", "A", bj.Action.SURRENDER, 2, is_upward=False),
    )
    indices = Indices(bj.CASINO, bj.count_system("halves"), plays)
    return bj.CountingBot(ramp={2: 4, -1: 1}, indices=indices)


def made_from(kind):
    return built_in_bot(Seat(1, "Again", 0, bot=kind), bj.CASINO)


@pytest.mark.parametrize(
    ("bot", "kind"),
    [
        (bj.BasicBot(), "basic"),
        (bj.PerfectBot(), "perfect"),
        (bj.DealerBot(), "dealer"),
        (bj.CountingBot(), "counting 1 2 4 6 8"),
        (bj.CountingBot(ramp=[3], system="ko"), "counting 3 tags=-1,1,1,1,1,1,1,0,0,-1"),
        (
            counter_with_every_kind_of_play(),
            "counting -1:1 2:4 tags=-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1 "
            "plays=iIA>3,h16S10>0,s19D6>1,pAPA>-4,p10P5>5,h17RA<2",
        ),
    ],
)
def test_a_bot_is_stored_as_these_words_and_made_from_them(bot, kind):
    assert bot.stored_kind == kind
    again = made_from(kind)
    assert type(again) is type(bot)
    assert again.stored_kind == kind


@pytest.mark.parametrize("kind", ["counting 1 plays=", "counting 1 plays=h99S10>0"])
def test_plays_that_never_apply_are_kept_as_they_were_stored(kind):
    assert made_from(kind).stored_kind == kind


@pytest.mark.parametrize("kind", ["custom", "basic 1", "counting x", "counting 1 plays=16"])
def test_other_words_make_no_bot(kind):
    assert made_from(kind) is None


@pytest.mark.parametrize(
    ("system", "words", "version"),
    [
        (bj.count_system("hi-lo", rounding="floor", start=0), "", 1),
        (bj.count_system(RED_7_TAGS), f" tags={RED_7_TAGS}", 2),
        (bj.count_system("red 7"), " system=red7", 3),
        (bj.count_system("red 7", start=0), " system=red7 start=0", 3),
        (bj.count_system(RED_7_TAGS, start=-12.5), f" tags={RED_7_TAGS} start=-12.5", 3),
        (bj.count_system("hi-lo", decks_to=1 / 3), " decks_to=1/3", 3),
        (bj.count_system("hi-lo", rounding="nearest"), " rounding=nearest", 3),
    ],
)
def test_only_a_chosen_option_adds_words_and_needs_version_3(system, words, version):
    bot = bj.CountingBot(ramp=[1], system=system)
    assert bot.stored_kind == f"counting 1{words}"
    again = made_from(bot.stored_kind).system
    assert (again, again.name) == (system, system.name)
    assert json.loads(to_bytes(bj.Table(players=[bot])))["version"] == version


def test_red_7s_tags_keep_the_start_that_they_were_stored_with():
    assert made_from(f"counting 1 tags={RED_7_TAGS}").system.start(6) == -10


def test_the_sample_of_counters_with_options_opens():
    path = Path(__file__).parents[1] / "data" / "save-3-counter.json"
    table = bj.load(path)
    assert to_bytes(table) == path.read_bytes().replace(b"\r\n", b"\n")
    assert [made_from(seat.bot).system for seat in table.view().seats] == [
        bj.count_system("hi-lo", decks_to=0.5, rounding="truncate"),
        bj.count_system("red 7"),
        bj.count_system("ko", start=0),
    ]
