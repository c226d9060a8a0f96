"""Result codes as mail and chat programs pass them on: in pieces, and quoted."""

import quopri
import textwrap
from dataclasses import replace

import pytest

from bjwidgets.challenge import pasted_codes
from bjwidgets.challenge.pasted_codes import LONGEST_TEXT, MOST_CODES, read_codes
from bjwidgets.challenge.result_code import read_code, write_code
from tests.challenge.students import played, timid

ENTRY, _ = played(timid)
ADA = write_code(ENTRY)
BO = write_code(replace(ENTRY, name="Bo", tag=2))
GAPS = ["\n", "\r\n", "\r", " ", "\u00a0", "\n> ", "\r\n> > ", "\n    ", "=\n", "=\r\n", "=\r\n> "]


def read(text):
    """Return the names on the codes that count, and the codes that are listed as faults."""
    _, entries, rejected = read_codes(text, None)
    return [entry.name for entry in entries], [each.code for each in rejected]


def in_pieces(code, width, gap):
    return gap.join(code[start : start + width] for start in range(0, len(code), width))


@pytest.mark.parametrize("gap", GAPS, ids=ascii)
def test_a_code_can_be_broken_anywhere(gap):
    for place in range(1, len(ADA)):
        text = f"Mine is {ADA[:place]}{gap}{ADA[place:]} thanks"
        assert read(text) == (["Ada"], []), text


@pytest.mark.parametrize("gap", GAPS, ids=ascii)
@pytest.mark.parametrize("width", [1, 4, 20])
def test_codes_broken_many_times_keep_apart_from_what_follows(width, gap):
    parts = [in_pieces(ADA, width, gap), in_pieces(BO, width, gap), "see", "you"]
    assert read(gap.join(parts)) == (["Ada", "Bo"], [])


def test_a_wrapped_and_quoted_mail():
    message = f"Dear Ms Jones, here are our results from today's lesson: {ADA} and {BO} Zoë"
    reply = textwrap.indent(textwrap.fill(message, 30), "> ")
    for mail in (message, reply):
        assert read(quopri.encodestring(mail.encode()).decode()) == (["Ada", "Bo"], [])


def test_a_code_counts_once_however_it_is_broken():
    text = " ".join([in_pieces(ADA, 9, "\n"), ADA, in_pieces(ADA, 30, " ")])
    assert read(text) == (["Ada"], [])


def test_a_cut_code_is_listed_without_the_words_or_the_code_after_it():
    cut = ADA[:30]
    assert read(f"{cut} sorry about that\n{in_pieces(BO, 25, ' ')}") == (["Bo"], [cut])


def test_a_code_that_has_lost_a_piece_is_listed():
    assert read(f"{ADA[:20]}\n{ADA[30:]}") == ([], [ADA[:20]])


def test_words_that_look_like_a_broken_prefix_are_no_fault():
    assert read("We played BJ 1-0 against the other class") == ([], [])


@pytest.mark.parametrize(
    "quotation",
    [
        f'Replying to "{ADA[:20]}..."',
        f"Replying to “{ADA[:20]}…”",
        f'Replying to "mine: {ADA[:14]}..."',
        f'Reacted to "{ADA[:20]}..." with 👍',
        f'Reacted to {ADA[:20]}... with "👍"',
        f"Antwort auf „{ADA[:20]}...“",
    ],
)
def test_zooms_quotation_is_a_fault_only_if_its_code_is_missing(quotation):
    assert read(f"{ADA}\n{quotation}\n\nWell done") == (["Ada"], [])
    assert read(f"{quotation}\n{in_pieces(ADA, 10, ' ')}") == (["Ada"], [])
    names, [fault] = read(f"{BO}\n{quotation}")
    assert names == ["Bo"]
    assert ADA.startswith(fault)


@pytest.mark.parametrize("length", [12, 20, 30])
@pytest.mark.parametrize("ending", ["", "…", '"'])
def test_a_cut_code_is_listed_even_if_a_whole_one_starts_like_it(length, ending):
    cut = ADA[:length]
    text = f'{ADA}\nReplying to "{ADA[:20]}..."\n10:02 Cy: {cut}{ending}'
    assert read(text) == (["Ada"], [cut])


def test_a_cut_code_that_is_quoted_is_listed_once():
    assert read(f'{ADA[:30]}\nReplying to "{ADA[:20]}..."') == ([], [ADA[:30]])


def test_as_many_codes_as_a_text_can_hold_are_all_put_together(monkeypatch):
    monkeypatch.setattr(pasted_codes, "score", lambda _entry: None)  # which would take a while
    codes = [write_code(replace(ENTRY, tag=tag)) for tag in range(MOST_CODES)]
    text = "\n".join(in_pieces(code, 6, "\n") for code in codes)
    assert read(text) == (["Ada"] * MOST_CODES, [])


def test_endless_pieces_take_limited_work_and_spoil_no_whole_code(monkeypatch):
    lengths_read = []

    def counting_read(code):
        lengths_read.append(len(code))
        return read_code(code)

    monkeypatch.setattr(pasted_codes, "read_code", counting_read)
    junk = "".join(f"BJ1-{number}" + " abcdefghijklmnopqrs" * 99 + "\n" for number in range(900))
    names, faults = read(junk + ADA)
    assert names == ["Ada"]
    assert len(faults) == 900
    assert sum(lengths_read) < 2 * LONGEST_TEXT  # trying every join would be 40 times that
