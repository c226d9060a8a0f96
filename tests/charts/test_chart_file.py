"""Chart files. Each sample in data/charts is basic strategy for RULES, in a published style."""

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


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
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
    "sideways": regridded(ODD, lambda rows: zip(*rows, strict=True)),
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
        ("5-8", "8-May", "row 2, column 1: '8-May' is not a row.*'5 to 8'"),
        ("17+", "16+", r"row 11, column 7 \(hard 16 against 7\).*'S'.*row 10, column 7 says 'H'"),
        ("A7,", "18,", r"row 17, column 3 \(hard 18 against 3\).*'soft 16'"),
        ("9,T,A", "9,T,T", "row 1, column 2: .* lack A"),
        ("6,7,8", "6,?,8", r"row 1, column 7: '\?' is not an up card"),
        ("Player", "9" + ",H" * 10 + "\nPlayer", "row 1, column 1: .* before the dealer's"),
        ("13,S,S,S,S,S,H,H,H,H,H\n", "", "no row for hard 13[.]"),
        ("88" + ",SP" * 10, "", "no row for pair 8[.]"),
        ("17+" + ",S" * 10, "17+,always stand", "row 11, column 2 .*not a move"),
    ],
)
def test_a_gap_or_a_doubt_is_refused_with_its_place(read, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(edited(BY_CARDS, old, new))


@pytest.mark.parametrize("data", [b"\n", b"name,age\nAda,36", random.Random(0).randbytes(2000)])
def test_what_is_no_chart_is_refused(read, data):
    with pytest.raises(ValueError, match="No row names the dealer's up cards"):
        read(data)


def test_an_empty_file_is_refused(read):
    with pytest.raises(ValueError, match="file is empty"):
        read("")


def test_the_text_is_not_the_files_name():
    with pytest.raises(ValueError, match="takes a file's name"):
        bj.read_chart(BY_CARDS)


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
