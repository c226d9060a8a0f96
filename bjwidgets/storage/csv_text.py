"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable


class CsvText:
    """A CSV file that is built in memory: the headings, and then rows."""

    def __init__(self, headings: Iterable[str]) -> None:
        self._text = io.StringIO()
        self.add([headings])

    def add(self, rows: Iterable[Iterable[object]]) -> None:
        """Write more rows."""
        csv.writer(self._text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)

    def to_bytes(self) -> bytes:
        """Return the file, with the byte-order mark that tells Excel it is UTF-8."""
        return self._text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula or a number."""
    # A spreadsheet also starts a formula at a full-width "＝", which NFKC turns into "=".
    first = unicodedata.normalize("NFKC", name[0])[0]
    starts_with_digit_or_sign = first.isascii() and not first.isalpha()
    is_truth_value = name.upper() in ("TRUE", "FALSE")
    if starts_with_digit_or_sign or is_truth_value:
        return f"'{name}"
    return name
