"""Chart files. Each sample in data/charts is basic strategy for RULES, in a published style.

Those in data/charts/vegas are basic strategy for VEGAS.
"""

import random
import re

import pytest

import bjwidgets as bj
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.file_grid import MOST_BYTES
from bjwidgets.charts.rows import ROWS
from bjwidgets.odds.chart import Chart
from tests.strategies import DATA, reference

RULES = bj.VEGAS.replace(dealer_hits_soft_17=False)
UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
SAMPLES = DATA / "charts"
VEGAS = SAMPLES / "vegas"
LETTERED = (SAMPLES / "lettered-rows.csv").read_text("utf-8")
BY_CARDS = (SAMPLES / "rows-by-cards.csv").read_text("utf-8")
TABLES = (SAMPLES / "three-tables-from-a-spreadsheet.csv").read_text("utf-8-sig")


@pytest.fixture
def read(tmp_path):
    def read(text, rules=RULES):
        path = tmp_path / "chart.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return bj.read_chart(path, rules)

    return read


def edited(text, old, new):
    """Replace something that is sure to be in the text."""
    assert old in text
    return text.replace(old, new)


def regridded(text, change):
    """Return a file whose rows of cells have been through `change`."""
    rows = [line.split(",") for line in text.splitlines()]
    return "\n".join(",".join(row) for row in change(rows))


def with_an_index(rows):
    """Number the rows under the head, as pandas does."""
    head, *hands = rows
    numbered = [[str(number), *row] for number, row in enumerate(hands, 1)]
    return [["", *head], *numbered]


def with_the_ace_first(rows):
    return [[label, ace, *others] for label, *others, ace in rows]


def as_a_list(rows):
    """Give each cell a line of its own."""
    head, *hands = rows
    cells = [
        [label, up, move]
        for label, *moves in hands
        for up, move in zip(head[1:], moves, strict=True)
    ]
    return [["Player hand", "dealer_up_card", "Action"], *cells]


def sideways(rows):
    return [list(column) for column in zip(*rows, strict=True)]


KEY = [["H", "Hit"], ["S", "Stand"], ["D", "Double if you may"], ["SP", "Split"]]


def with_a_key(rows, gap=(), is_left=False):
    """Put a key beside the table."""
    key = [["", ""], *KEY] + [["", ""]] * len(rows)
    if is_left:
        return [[*entry, *gap, *row] for row, entry in zip(rows, key, strict=False)]
    return [[*row, *gap, *entry] for row, entry in zip(rows, key, strict=False)]


def as_markdown(text):
    head, *hands = [f"| {line.replace(',', ' | ')} |" for line in text.splitlines()]
    rule = "|---" * 11 + "|"
    return "\n".join([head, rule, *hands]) + "\n"


def without_lines(text, *labels):
    """Return a file without the lines that have these labels."""
    return re.sub(f"(?m)^({'|'.join(labels)}),.*\n", "", text)


def with_cards_parted(text, between):
    """Put something between the two cards of each label such as A7 or 88."""
    return re.sub(r"(?m)^(A|([2-9T])(?=\2))(\w),", rf"\1{between}\3,", text)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.stem)
def test_each_sample_is_the_reference_chart(path):
    chart = bj.read_chart(str(path), RULES)
    expected = reference("charts")["charts"][0]
    assert bj.Rules(**expected["rules"], insurance=True) == chart.rules
    for kind in "hard", "soft", "pairs":
        found = {
            row: " ".join(chart.code(f"{kind} {row}", up) for up in UPS) for row in expected[kind]
        }
        assert found == expected[kind]


# Unlike basic strategy in each kind of row, so that a row that is skipped would show.
ODD = (
    BY_CARDS.replace("5-8,H", "5-8,S")
    .replace("17+,S", "17+,H")
    .replace("A9,S", "A9,H")
    .replace("TT,S", "TT,SP")
)
FORMS = {
    "semicolons": ODD.replace(",", ";"),
    "tabs": ODD.replace(",", "\t"),
    "spaces": ODD.replace(",", "   "),
    "padded": ODD.replace(",", " ,\u00a0"),
    "markdown": as_markdown(ODD),
    "quoted": re.sub("([^,\n]+)", r'"\1"', ODD),
    "lower case": ODD.lower(),
    "old line ends": ODD.replace("\n", "\r"),
    "utf-16": ODD.replace(",", "\t").encode("utf-16"),
    "windows-1252": ("Stratégie\n" + ODD.replace("5-8", "5–8")).encode("cp1252"),
    "title and key": f"My chart, 2024\n\n,Dealer shows\n{ODD}\nH,Hit\nS,Stand\nSP,Split\n",
    "key on one line": f"{ODD}Key,H,Hit,S,Stand\n",
    "pandas index": regridded(ODD, with_an_index),
    "glosses": ODD.replace("A7", "Soft 18 (A7)").replace("A6", "A6 (17)").replace("66", "Sixes"),
    "margin": re.sub("(?m)^", ",", ODD),
    "notes": edited(edited(ODD, ",A\n", ",A,Notes\n"), "SU,SU\n", "SU,SU,the worst hand\n"),
    "no corner": edited(ODD, "Player,", ""),
    "rows upside down": regridded(ODD, lambda rows: [rows[0], *rows[:0:-1]]),
    "ace first": regridded(ODD, with_the_ace_first),
    "sideways": regridded(ODD, sideways),
    "sideways, dashed": regridded(with_cards_parted(ODD, "-"), sideways),
    "sideways, in a margin": re.sub("(?m)^", ",", "Mine\n" + regridded(ODD, sideways)),
    "sideways, with a key": regridded(ODD, lambda rows: with_a_key(sideways(rows), [""])),
    "corner x": edited(ODD, "Player", "X"),
    "ten spelt out": edited(ODD, "9,T,A", "9,10 (10/J/Q/K),A"),
    "x for ten": edited(ODD, "9,T,A", "9,X,A"),
    "totals never dealt": edited(ODD, "5-8", f"2{',H' * 10}\n3{',S' * 10}\n5-8"),
    "footnotes": f"{ODD}2,Double only on two cards\n",
    "key on the right": regridded(ODD, lambda rows: with_a_key(rows, [""])),
    "key that touches": regridded(ODD, with_a_key),
    "key beside the head": edited(ODD, "T,A\n", "T,A,,T,Ten\n"),
    "key on the left": regridded(ODD, lambda rows: with_a_key(rows, [""], is_left=True)),
    "list": regridded(ODD, as_a_list),
    "list, up card first": regridded(ODD, lambda rows: [[b, a, c] for a, b, c in as_a_list(rows)]),
    "list with a key": "Mine\n" + regridded(ODD, lambda rows: with_a_key(as_a_list(rows), [""])),
    "up cards": edited(ODD, "9,T,A", "vs 9,10/J/Q/K,11"),
    "words": ODD.replace(",SP", ",split").replace(",SU", ",Surrender").replace(",D", ",Double"),
    "cut labels": with_cards_parted(ODD, ","),
    "dashed labels": with_cards_parted(ODD, "-"),
    "ranges in words": ODD.replace("5-8", "5 to 8").replace("17+", "17 or more"),
    "closed range": ODD.replace("17+", "Hard 17-21"),
    "joined rows": without_lines(ODD, "14", "A3").replace("13,", "13/14,").replace("A2,", "A2-A3,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_another_form_gives_the_same_chart(read, form):
    expected = bj.basic_strategy(RULES).replace("soft 20", 2, "H").replace("pair 10", 2, "P")
    for total in 5, 6, 7, 8:
        expected = expected.replace(f"hard {total}", 2, "S")
    for total in 17, 18, 19, 20, 21:
        expected = expected.replace(f"hard {total}", 2, "H")
    assert FORMS[form] != ODD
    assert read(FORMS[form]) == expected


@pytest.mark.parametrize("label", ["8 or less", "<9", "≤8", "4-8", "2-8"])
def test_a_range_of_the_lowest_totals(read, label):
    chart = read(edited(ODD, "5-8", label))
    assert [chart.code(f"hard {total}", 2) for total in range(4, 10)] == [*"SSSSS", "H"]


def test_a_bare_number_takes_its_kind_from_the_heading(read):
    # "A,7" becomes "18", and "8,8" becomes "8".
    text = re.sub(r"(?m)^A,(\d)", lambda found: str(11 + int(found[1])), TABLES)
    text = re.sub(r"(?m)^(\w),\1", r"\1", text)
    assert read(text) == bj.basic_strategy(RULES)


def test_yes_and_no_for_pairs_and_a_table_of_surrenders(read):
    totals, pairs = TABLES.split("Pairs")
    pairs = re.sub(";(H|S|Dh)", ";N", pairs).replace(";P", ";Y").replace("2,2;Y", "2,2;Y/N")
    late = "Late surrender;2;3;4;5;6;7;8;9;10;A\n15;;;;;;;;;SUR;\n16;;;;;;;;SUR;SUR;SUR\n"
    text = f"{totals.replace('Rh', 'H')}Pair splitting{pairs}{late}"
    assert read(text) == bj.basic_strategy(RULES)
    assert read(text, RULES.replace(double_after_split=False)).code("pair 2", 2) == "H"


def test_rows_left_out_follow_basic_strategy_or_the_pairs_total(read):
    text = without_lines(BY_CARDS, "5-8", "A9", "55", "TT").replace("17+", "17")
    assert read(text) == bj.basic_strategy(RULES)
    assert read(edited(text, "10,D", "10,H")).code("pair 5", 2) == "H"
    assert read(BY_CARDS.split("22,")[0], bj.CLASSIC).code("pair 7", 2) == "S"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("12,H,H", "12,H,", r"row 6, column 3 \(hard 12 against 3\): the cell is empty"),
        ("12,H,H", "12,H,X", r"row 6, column 3 \(hard 12 against 3\): 'X' is not a move"),
        ("12,H,H", "12,H,H/S", "row 6, column 3 .*'H/S' is not a move"),
        ("12,H,H", "12,H", r"row 6, column 11 \(hard 12 against A\): the cell is empty"),
        ("12,H,H", "12,H,H,H", "row 6, column 12: 'H' has no up card"),
        ("12,H,H", "12,H,P", "row 6, column 3 .*Only a pair"),
        ("12,H,H", ",H,H", "row 6, column 1: these moves have no hand"),
        ("TT" + ",S" * 10, "Tenz,SP,SP", "row 28, column 1: 'Tenz' is not a row"),
        ("A7", "A7 (17)", "row 17, column 1: .* is not a row"),
        ("A9", "A9/3", "row 19, column 1: 'A9/3' is not a row"),
        ("5-8", "8-May", "row 2, column 1: '8-May' is not a row.*'5 to 8'"),
        ("17+", "16+", r"row 11, column 7 \(hard 16 against 7\).*'S'.*row 10, column 7 says 'H'"),
        ("A7,", "18,", r"row 17, column 3 \(hard 18 against 3\).*'soft 16'"),
        ("9,T,A", "9,T,T", "row 1, column 2: .* lack A"),
        ("6,7,8", "6,?,8", r"row 1, column 7: '\?' is not an up card"),
        ("Player", "9" + ",H" * 10 + "\nPlayer", "row 1, column 1: .* before the dealer's"),
        ("13,S,S,S,S,S,H,H,H,H,H\n", "", "no row for hard 13[.]"),
        ("88" + ",SP" * 10, "", "no row for pair 8[.]"),
        ("5-8,H", "3,P" + ",H" * 9 + "\n5-8,H", "row 2, column 2 .*Only a pair"),
        ("H,H\n13", "H,H,H,a note\n13", "row 6, column 12: 'H' has no up card"),
        ("T,A", "T,A,,Soft,2,3,4,5,6,7,8,9,T,A", "row 1, column 12: .*each table below the last"),
        ("17+" + ",S" * 10, "17+,always stand", "row 11, column 2 .*not a move"),
    ],
)
def test_a_gap_or_a_doubt_is_refused_with_its_place(read, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(edited(BY_CARDS, old, new))


def test_a_key_that_runs_into_a_hands_label_is_refused(read):
    with pytest.raises(ValueError, match="row 2, column 1: 'H Hit 5-8' is not a row"):
        read(regridded(ODD, lambda rows: with_a_key(rows, is_left=True)))


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("", "no row for hard 12 against 3[.]"),
        ("12,3,", r"row 43, column 3 \(hard 12 against 3\): the cell is empty"),
        ("12,any,H", "row 43, column 2: 'any' is not an up card"),
        ("twelve,3,H", "row 43, column 1: 'twelve' is not a row"),
        ("12,2,S", "row 43, column 3 .*row 42, column 3 says 'H'"),
    ],
)
def test_a_gap_or_a_doubt_in_a_list_is_refused(read, new, message):
    with pytest.raises(ValueError, match=message):
        read(edited(regridded(BY_CARDS, as_a_list), "12,3,H", new))


@pytest.mark.parametrize(
    "name", ["a-line-a-cell", "a-row-for-3", "corner-x", "sideways-dashed-pairs", "three-files-*"]
)
def test_each_vegas_sample_is_basic_strategy(name):
    assert bj.read_chart(VEGAS.glob(f"{name}.csv"), bj.VEGAS) == bj.basic_strategy(bj.VEGAS)


def three_files(folder, names):
    """Copy the hard, soft and pairs samples, of which the soft one has bare numbers."""
    for kind, name in zip(["hard", "soft", "pairs"], names, strict=True):
        (folder / name).write_bytes((VEGAS / f"three-files-{kind}.csv").read_bytes())
    return [folder / name for name in names]


@pytest.mark.parametrize(
    "names",
    [
        ["hard.csv", "SOFT.csv", "splits.csv"],
        ["HardTotals.csv", "richardSoftTotals.csv", "PairSplitting.csv"],
        ["hit_soft_17.csv", "hard_ann_softtotals (1).csv", "3.csv"],
    ],
)
def test_a_files_name_says_what_its_bare_numbers_are(tmp_path, names):
    paths = three_files(tmp_path, names)
    for order in paths, paths[::-1]:
        assert bj.read_chart(order, bj.VEGAS) == bj.basic_strategy(bj.VEGAS)


@pytest.mark.parametrize("turn", [list, sideways])
def test_pairs_with_cards_along_both_edges_lie_as_the_other_files_do(tmp_path, turn):
    paths = three_files(tmp_path, ["hard.csv", "soft.csv", "pairs.csv"])
    pairs = re.sub(r"(?m)^(\w)\1", r"\1", paths[2].read_text())
    paths[2].write_text(f"{pairs}5{',Dh' * 8},H,H\n10{',S' * 10}")
    for path in paths:
        path.write_text(regridded(path.read_text(), turn))
    assert bj.read_chart(paths, bj.VEGAS) == bj.basic_strategy(bj.VEGAS)


def test_files_that_disagree_are_both_named(tmp_path):
    with pytest.raises(ValueError, match=r"column 2 of b.csv \(hard 13 .* of a.csv says 'S'"):
        bj.read_chart(three_files(tmp_path, ["a.csv", "b.csv", "c.csv"]), bj.VEGAS)


def test_the_name_of_a_whole_chart_says_nothing(tmp_path):
    (tmp_path / "soft.csv").write_text(BY_CARDS)
    assert bj.read_chart(tmp_path / "soft.csv", RULES) == bj.basic_strategy(RULES)


@pytest.mark.parametrize("data", [b"\n", b"name,age\nAda,36", random.Random(0).randbytes(2000)])
def test_what_is_no_chart_is_refused(read, data):
    with pytest.raises(ValueError, match="No row names the dealer's up cards"):
        read(data)


def test_an_empty_file_is_refused(read):
    with pytest.raises(ValueError, match="file is empty"):
        read("")


@pytest.mark.parametrize("path", [BY_CARDS, [], [7], None], ids=["text", "empty", "list", "none"])
def test_what_is_no_files_name_is_refused(path):
    with pytest.raises(ValueError, match="takes a file's name"):
        bj.read_chart(path)


def test_a_file_may_reach_the_limits_but_not_pass_them(read):
    full = LETTERED + "x" * (MOST_BYTES - len(LETTERED))
    assert read(full) == bj.basic_strategy(RULES)
    for text, limit in [
        (full + "x", "100,000 bytes"),
        ("note\n" * 1000 + LETTERED, "1,000 rows"),
        (LETTERED + "x," * 101, "100 columns"),
    ]:
        with pytest.raises(ValueError, match=f"at most {limit}"):
            read(text)


def random_column(dice):
    codes_for_totals = [code for code in CODES if code not in ("P", "Rp")]
    codes = []
    for kind, _ in ROWS:
        choices = list(CODES) if kind == "pair" else codes_for_totals
        codes.append(dice.choice(choices))
    return Column(tuple(codes))


@pytest.mark.parametrize("seed", range(5))
def test_any_chart_comes_back_from_its_file_and_from_its_text(read, tmp_path, seed):
    dice = random.Random(seed)
    chart = Chart(RULES, tuple(random_column(dice) for _ in UPS))
    chart.to_csv(tmp_path / "mine.csv")
    assert bj.read_chart(tmp_path / "mine.csv", RULES) == chart
    assert read(repr(chart)) == chart


def test_a_chart_comes_back_from_its_dataframe(read):
    dice = random.Random(0)
    chart = Chart(RULES, tuple(random_column(dice) for _ in UPS))
    frame = chart.to_dataframe()
    assert read(frame.to_csv()) == chart
    assert read(frame.to_csv(index=False)) == chart
    assert read(frame.set_index(["up", "row"]).to_csv(sep=";", decimal=",")) == chart
    assert read(frame.pivot(index="row", columns="up", values="code").to_csv()) == chart
