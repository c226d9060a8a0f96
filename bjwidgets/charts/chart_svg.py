"""Lays a chart out on one page to print, with its key and its rules, or as a blank worksheet.

Every row has a line of its own. So a worksheet's shape gives nothing away, and it can be checked
against the chart line by line.
"""

from typing import Final, NamedTuple

from bjwidgets.art.sheet import INK, MARGIN, WHITE, WIDTH, Pen, Sheet
from bjwidgets.charts.chart_html import CHARLIE_NOTE, HasColumns
from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import UP_CARDS, Row, rows_of, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.rule_sentences import choices, dealing_terms
from bjwidgets.core.rules import Rules
from bjwidgets.locale import Currency, current_voice, phrase, phrase_in, say, say_in


class _Shade(NamedTuple):
    fill: str
    letters: str


#: Each is much darker than the last, so that they can be told apart without colour.
_SHADES: Final = {
    Action.HIT: _Shade(WHITE, INK),
    Action.STAND: _Shade("#f6d97c", INK),
    Action.DOUBLE: _Shade("#62b886", INK),
    Action.SPLIT: _Shade("#2f69b3", WHITE),
    Action.SURRENDER: _Shade("#5c1519", WHITE),
}
_MEANINGS: Final = {
    "H": phrase_in("a code in the printed key", "Hit."),
    "S": phrase_in("a code in the printed key", "Stand."),
    "Dh": phrase("Double if you may, or else hit."),
    "Ds": phrase("Double if you may, or else stand."),
    "P": phrase_in("a code in the printed key", "Split."),
    "Rh": phrase("Surrender if you may, or else hit."),
    "Rs": phrase("Surrender if you may, or else stand."),
    "Rp": phrase("Surrender if you may, or else split."),
}
_HEADINGS: Final = {
    "hard": phrase("Hard totals"),
    "soft": phrase("Soft totals"),
    "pair": phrase("Pairs"),
}
#: What goes before a play's sentence from `choices`, if that sentence does not name the play.
_ALLOWED: Final = {
    Action.SPLIT: phrase("You may split."),
    Action.SURRENDER: phrase("You may surrender."),
}
_NOT_ALLOWED: Final = {
    Action.DOUBLE: phrase("You may not double."),
    Action.SPLIT: phrase("You may not split."),
    Action.SURRENDER: phrase("You may not surrender."),
}
_HOW_TO_READ: Final = phrase(
    "A hand is soft if it has an ace counted as 11, so an ace and a 7 are soft 18. "
    "Any other hand is hard. Look for two cards of equal value under Pairs, "
    "and go by their total if you may not split. A jack, queen or king counts as 10."
)

_CELL_WIDTH: Final = 22
_CELL_HEIGHT: Final = 18
_LABEL_WIDTH: Final = 34
_KEY_HEIGHT: Final = 13
_GAP: Final = 10
#: The page has two columns, each as wide as a table.
_COLUMN_WIDTH: Final = _LABEL_WIDTH + len(UP_CARDS) * _CELL_WIDTH
_FULL_WIDTH: Final = WIDTH - 2 * MARGIN
_LEFT: Final = MARGIN
_RIGHT: Final = WIDTH - MARGIN - _COLUMN_WIDTH

_TITLE: Final = Pen(21, is_bold=True)
_HEADING: Final = Pen(11.5, is_bold=True)
_LABEL: Final = Pen(10, is_bold=True)
_PROSE: Final = Pen(9)


def chart_svg(chart: HasColumns, rules: Rules, *, blank: bool = False) -> str:
    """Return the page for a chart. A blank one depends on the rules alone."""
    title = _title(blank=blank)
    if blank:
        lead = say("Write the best play for each hand on the left, against each dealer's up card.")
        return _page(title, lead, None, rules)
    lead = say("Find your hand on the left, and the dealer's up card along the top.")
    return _page(title, lead, chart, rules)


def _title(*, blank: bool) -> str:
    if current_voice().currency is Currency.POINTS:
        return say("Twenty-one worksheet") if blank else say("Twenty-one strategy chart")
    return say("Blackjack worksheet") if blank else say("Blackjack strategy chart")


def _page(title: str, lead: str, answers: HasColumns | None, rules: Rules) -> str:
    """Lay out the page. Each part is given the height at which it starts, and returns its end."""
    sheet = Sheet(title)
    top = _draw_head(sheet, title, lead, asks_name=answers is None)

    y = _draw_table(sheet, _LEFT, top, "hard", answers)
    left_end = _draw_key(sheet, _LEFT, y + _GAP, answers, rules)

    y = _draw_table(sheet, _RIGHT, top, "soft", answers)
    y = _draw_table(sheet, _RIGHT, y + _GAP, "pair", answers)
    y = _draw_heading(sheet, _RIGHT, y + _GAP, say("Which row?"))
    right_end = sheet.paragraph(_RIGHT, y + 3, _COLUMN_WIDTH, str(_HOW_TO_READ), _PROSE)

    _draw_rules(sheet, max(left_end, right_end) + _GAP, _rules_in_words(rules, answers))
    return sheet.svg()


def _draw_head(sheet: Sheet, title: str, lead: str, *, asks_name: bool) -> float:
    title_width = _FULL_WIDTH
    if asks_name:
        title_width = _RIGHT - _LEFT
        label = say_in("on a worksheet", "Name")
        line_at = sheet.paragraph(_RIGHT, MARGIN + _GAP, _COLUMN_WIDTH, label, _PROSE)
        sheet.line(_RIGHT, line_at, _COLUMN_WIDTH)
    y = sheet.paragraph(_LEFT, MARGIN, title_width, title, _TITLE)
    y = sheet.paragraph(_LEFT, y, _FULL_WIDTH, lead, Pen(10.5))
    return y + _GAP


def _draw_heading(sheet: Sheet, x: float, y: float, text: str, width: int = _COLUMN_WIDTH) -> float:
    y = sheet.paragraph(x, y, width, text, _HEADING)
    sheet.line(x, y, width)
    return y


def _draw_table(sheet: Sheet, x: float, y: float, kind: str, answers: HasColumns | None) -> float:
    """Draw the hard totals, the soft totals or the pairs."""
    y = _draw_heading(sheet, x, y, str(_HEADINGS[kind]))
    left_edges = {up: x + _LABEL_WIDTH + place * _CELL_WIDTH for place, up in enumerate(UP_CARDS)}
    for up, left in left_edges.items():
        sheet.label(left + _CELL_WIDTH / 2, y + _CELL_HEIGHT / 2, value_name(up), _LABEL)
    y += _CELL_HEIGHT

    for row in rows_of(kind):
        sheet.label(x + _LABEL_WIDTH / 2, y + _CELL_HEIGHT / 2, _row_label(row), _LABEL)
        for up, left in left_edges.items():
            if answers is None:
                sheet.box(left, y, _CELL_WIDTH, _CELL_HEIGHT, WHITE)
            else:
                code = answers.column(up)[row]
                _draw_cell(sheet, left, y, _CELL_HEIGHT, code, _shade_of(code))
        y += _CELL_HEIGHT
    return y


def _row_label(row: Row) -> str:
    """Return "16" for a total, or "8,8" for a pair."""
    kind, number = row
    name = value_name(number)
    if kind == "pair":
        # Translators: Use another mark if a comma would make this look like a decimal number.
        return say_in("a pair's row in the chart", "{card},{card}", card=name)
    return name


def _shade_of(code: str) -> _Shade:
    first_choice = CODES[code][0]
    return _SHADES[first_choice]


def _draw_cell(sheet: Sheet, x: float, y: float, height: float, code: str, shade: _Shade) -> None:
    sheet.box(x, y, _CELL_WIDTH, height, shade.fill)
    # Thin white letters would be lost in a photocopy.
    pen = Pen(10, is_bold=shade.fill != WHITE, colour=shade.letters)
    sheet.label(x + _CELL_WIDTH / 2, y + height / 2, code, pen)


def _draw_key(sheet: Sheet, x: float, y: float, answers: HasColumns | None, rules: Rules) -> float:
    y = _draw_heading(sheet, x, y, say_in("what explains a chart", "Key")) + 5
    indent = _LABEL_WIDTH
    for code in _codes_to_explain(answers, rules):
        shade = _Shade(WHITE, INK) if answers is None else _shade_of(code)
        _draw_cell(sheet, x, y, _KEY_HEIGHT, code, shade)
        meaning = str(_MEANINGS[code])
        end = sheet.paragraph(x + indent, y + 1, _COLUMN_WIDTH - indent, meaning, _PROSE)
        y = end + 2
    return y


def _codes_to_explain(answers: HasColumns | None, rules: Rules) -> list[str]:
    """Return the codes that a chart uses. A worksheet lists all that the rules allow."""
    if answers is None:
        allowed = choices(rules)
        return [code for code, plays in CODES.items() if all(play in allowed for play in plays)]
    used: set[str] = set()
    for up in UP_CARDS:
        used.update(answers.column(up).codes)
    return [code for code in CODES if code in used]


def _rules_in_words(rules: Rules, answers: HasColumns | None) -> list[str]:
    terms = dealing_terms(rules)
    allowed = choices(rules)
    for play, refusal in _NOT_ALLOWED.items():
        if play not in allowed:
            terms.append(str(refusal))
        elif play in _ALLOWED:
            terms.append(f"{_ALLOWED[play]} {allowed[play]}")
        else:
            terms.append(allowed[play])
    if rules.insurance and answers is not None:
        terms.append(say("Insurance is offered, but this chart never takes it."))
    if rules.charlie and answers is not None:
        terms.append(str(CHARLIE_NOTE))
    return terms


def _draw_rules(sheet: Sheet, y: float, terms: list[str]) -> None:
    """List the rules in two columns of about the same length."""
    top = _draw_heading(sheet, _LEFT, y, say("The rules of this table"), _FULL_WIDTH) + 3
    indent = 8
    width = _COLUMN_WIDTH - indent
    line_counts = [len(_PROSE.wrap(term, width)) for term in terms]
    ends = {_LEFT: top, _RIGHT: top}
    for place, term in enumerate(terms):
        # A rule goes on the left if its middle comes in the first half of all the lines.
        middle_line = sum(line_counts[:place]) + line_counts[place] / 2
        x = _LEFT if middle_line <= sum(line_counts) / 2 else _RIGHT
        sheet.paragraph(x, ends[x], indent, "•", _PROSE)
        ends[x] = sheet.paragraph(x + indent, ends[x], width, term, _PROSE) + 1.5
