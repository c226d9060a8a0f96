"""A bad file for each check of the audit. Each has a correct checksum, and ends on its fault."""

import json

import pytest

import bjwidgets as bj
from bjwidgets.core.errors import quoted
from bjwidgets.storage import save_file
from bjwidgets.storage.notation import write_rules

RULES = write_rules(bj.Rules(seats=2, decks=1, bankroll=100, max_bet=90, max_hands=2))

# Games so far, as events parted by commas.
SEATED = "join 1 10000 Ada"
BOT = f"{SEATED}, bot 1 basic"
STARTED = f"{SEATED}, bet 1 10, start"
CARDS = "card 1 0 8s, hole, card 1 0 8h, dealer As"
DEALT = f"{STARTED}, {CARDS}"
IN_TURN = f"{DEALT}, turn 1 0 0"
SHOWN = f"{DEALT}, show 6d"
PAID = f"{SHOWN}, settle 1 0 lose -1000"
ENDED = f"{PAID}, end"
INSURED = f"{DEALT}, turn 1 0 1, act 1 0 insure"
SPLIT = f"{IN_TURN}, act 1 0 split, card 1 0 8d"
DEALT_ON_90 = f"{SEATED}, bet 1 90, start, {CARDS}"
LEFT_WITH_10 = f"{DEALT_ON_90}, show 6d, settle 1 0 lose -9000, end"
BROKE = f"{LEFT_WITH_10}, shuffle, bet 1 10, start, {CARDS}, show 6d, settle 1 0 lose -1000, end"

#: By the reason that it is refused for: each file's name and events.
BAD_FILES = {
    "nobody is in that seat": {
        "a stranger leaves": f"{SEATED}, leave 2",
        "a stranger is renamed": f"{SEATED}, rename 2 Bo",
        "a stranger rebuys": f"{SEATED}, rebuy 2 10000",
        "a stranger bets": f"{SEATED}, bet 2 10",
        "a stranger times out": f"{SEATED}, timeout 2",
        "a stranger gets a card": f"{STARTED}, card 2 0 2s",
        "a stranger's insurance is paid": f"{SHOWN}, insurance 2 0",
    },
    "that seat is not free": {
        "seat 0": "join 0 10000 Ada",
        "a seat past the last": "join 3 10000 Ada",
        "a taken seat": f"{SEATED}, join 1 10000 Bo",
    },
    "that is not the bankroll": {
        "joining with a cent more": "join 1 10001 Ada",
        "rebuying with a cent more": f"{BROKE}, rebuy 1 10001",
    },
    "the player still has money": {"rebuying too soon": f"{LEFT_WITH_10}, rebuy 1 10000"},
    "the name has stray spaces": {
        "joining with an untidy name": "join 1 10000 A  da",
        "taking an untidy name": f"{SEATED}, rename 1 A  da",
    },
    "Ada is already at the table. Choose another name": {
        "a name twice": f"{SEATED}, join 2 10000 ADA"
    },
    "that player is no bot": {"a person's fault": f"{SEATED}, fault 1 Oops"},
    "its text is not a short line": {
        "a bot of no kind": f"{SEATED}, bot 1 ",
        "a long fault": f"{BOT}, fault 1 {'x' * 201}",
        "a fault of two lines": f"{BOT}, fault 1 a\nb",
    },
    "that bet is not possible": {
        "a bet under the minimum": f"{SEATED}, bet 1 4",
        "a bet over the maximum": f"{SEATED}, bet 1 91",
        "a bet over the balance": f"{LEFT_WITH_10}, bet 1 11",
        "an offer over the maximum": f"{SEATED}, offer 1 91",
    },
    "nobody has bet": {"a round without a bet": f"{SEATED}, start"},
    "another hand is waiting for its decision": {
        "a card before the decision": f"{IN_TURN}, card 1 0 2s",
        "another seat's decision": f"{IN_TURN}, act 2 0 stand",
        "another hand's decision": f"{SPLIT}, turn 1 0 0, act 1 1 stand",
    },
    "the player cannot pay for it": {
        "a double without the money": f"{DEALT_ON_90}, turn 1 0 0, act 1 0 double",
        "a split without the money": f"{DEALT_ON_90}, turn 1 0 0, act 1 0 split",
        "insurance without the money": f"{DEALT_ON_90}, turn 1 0 1, act 1 0 insure",
    },
    "no such hand is in play": {
        "a hand before the first": f"{STARTED}, card 1 -1 2s",
        "a hand past the last": f"{STARTED}, card 1 1 2s",
        "a hand paid twice": f"{PAID}, settle 1 0 win 1000",
    },
    "that hand is finished": {"a card on 21": f"{DEALT}, card 1 0 5s, card 1 0 2s"},
    "the shoe has no more of the 8 of spades": {
        "a player's card twice": f"{DEALT}, card 1 0 8s",
        "the same card in the hole": f"{DEALT}, show 8s",
        "the same card for the dealer": f"{SHOWN}, dealer 8s",
        "the same card in the next round": f"{ENDED}, bet 1 10, start, card 1 0 8s",
        "a card shuffled in from the felt": f"{DEALT}, shuffle, card 1 0 8s",
    },
    "wrong amount": {
        "a win of a cent more": f"{SHOWN}, settle 1 0 win 1001",
        "insurance that pays 3 to 1": f"{INSURED}, show Kd, insurance 1 1500",
        "insurance that was not taken": f"{SHOWN}, insurance 1 0",
        "insurance paid twice": f"{INSURED}, show Kd, insurance 1 1000, insurance 1 1000",
    },
    "a bet is unpaid": {
        "an unpaid hand": f"{SHOWN}, end",
        "unpaid insurance": f"{INSURED}, show 6d, settle 1 0 lose -1000, end",
    },
    "it cannot come at this point": {
        "a player who turns into a bot": f"{SEATED}, bet 1 10, bot 1 basic",
        "a bot in the wrong seat": f"{SEATED}, join 2 10000 Bo, bot 1 basic",
        "a card between rounds": f"{ENDED}, card 1 0 2s",
        "a shuffle after a bet": f"{ENDED}, bet 1 10, shuffle",
        "insurance that was not offered": f"{IN_TURN}, act 1 0 insure",
        "a hit in answer to insurance": f"{DEALT}, turn 1 0 1, act 1 0 hit",
        "insuring twice": f"{INSURED}, turn 1 0 1, act 1 0 insure",
        "a split of no pair": f"{DEALT}, card 1 0 2s, turn 1 0 0, act 1 0 split",
        "a split too many": f"{SPLIT}, turn 1 0 0, act 1 0 split",
        "two hole cards": f"{STARTED}, hole, hole",
        "a hole card after the first is shown": f"{SHOWN}, hole",
        "two up cards": f"{DEALT}, dealer 2s",
        "an up card before the hole card": f"{STARTED}, dealer 2s",
        "the dealer draws on 21": f"{DEALT}, show Kd, dealer 2s",
        "the hole card shown twice": f"{SHOWN}, show 2s",
        "the hole card shown before the up card": f"{STARTED}, hole, show 2s",
        "a peek at a shown card": f"{SHOWN}, peek",
        "a peek before the up card": f"{STARTED}, hole, peek",
        "a turn after the hole card is shown": f"{SHOWN}, turn 1 0 0",
        "a turn before the up card": f"{STARTED}, card 1 0 8s, hole, card 1 0 8h, turn 1 0 0",
        "a turn on one card": f"{SPLIT}, turn 1 1 0",
        "a turn on a bust hand": f"{DEALT}, card 1 0 Ks, turn 1 0 0",
        "a win with the hole card down": f"{DEALT}, settle 1 0 win 1000",
        "a win before the dealer has cards": f"{STARTED}, card 1 0 8s, settle 1 0 win 1000",
        "a win without cards": f"{STARTED}, hole, dealer As, show 6d, settle 1 0 win 1000",
        "a bet during a round": f"{PAID}, bet 1 10",
    },
}

#: Files just inside a check: each one's events, and the cents that they leave.
GOOD_FILES = {
    "sitting out": (f"{SEATED}, bet 1 0", 10000),
    "a rebuy": (f"{BROKE}, rebuy 1 10000", 10000),
    "the longest fault": (f"{BOT}, fault 1 {'x' * 200}", 10000),
    "a name in another case": ("join 1 10000 ADA, rename 1 Ada", 10000),
    "a double with the last dollar": (
        f"{SEATED}, bet 1 50, start, {CARDS}, turn 1 0 0, act 1 0 double, card 1 0 2s, show 6d, "
        "settle 1 0 win 10000, end",
        20000,
    ),
    "a card again after a shuffle in mid-round": (
        f"{ENDED}, bet 1 10, start, shuffle, {CARDS}, show 6d, settle 1 0 lose -1000, end",
        8000,
    ),
    **{
        f"insurance that wins {cents}": (
            f"{INSURED}, show Kd, insurance 1 {cents}, settle 1 0 lose -1000, end",
            9000 + cents,
        )
        for cents in (-500, 0, 1000)
    },
}


def file_of(log, cents=10000):
    """Return a save file with these rounds, which says that Ada is left with so many cents."""
    document = {
        "format": "bjwidgets-save",
        "version": 1,
        "rules": RULES,
        "players": [{"seat": 1, "name": "Ada", "cents": cents}],
        "progress": {},
        "checksum": save_file._checksum(RULES, log),
        "log": log,
    }
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        pytest.param(events, reason, id=name)
        for reason, files in BAD_FILES.items()
        for name, events in files.items()
    ],
)
def test_a_bad_file_is_refused_at_its_fault(events, reason):
    *sound, fault = events.split(", ")
    with pytest.raises(save_file.SaveFileError) as refusal:
        # The fault is listed as a round of its own, so that an equal line cannot pass for it.
        save_file.from_bytes(file_of([sound, [fault]]))
    assert str(refusal.value).endswith(f"round 2 has {quoted(fault)}, but {reason}.")


@pytest.mark.parametrize(("events", "cents"), GOOD_FILES.values(), ids=GOOD_FILES)
def test_a_good_file_opens(events, cents):
    table = save_file.from_bytes(file_of([events.split(", ")], cents))
    assert table.balance("Ada") * 100 == cents


def test_a_file_cannot_end_in_mid_round():
    with pytest.raises(save_file.SaveFileError, match="last round is unfinished"):
        save_file.from_bytes(file_of([PAID.split(", ")], 9000))
