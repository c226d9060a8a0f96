"""Text in the one Unicode form that it is stored and compared in."""

import unicodedata
from typing import Final

#: No character decomposes into more than this many.
_MOST_PARTS: Final = 4


def composed(text: str, longest: int) -> str:
    """Return text with its accents joined to their letters, if it could then fit in `longest`.

    Text that is too long in any form comes back as it is, for the caller to refuse: composing a
    run of accents takes quadratic time.
    """
    if len(text) > _MOST_PARTS * longest:
        return text
    return unicodedata.normalize("NFC", text)


def tidy_text(text: str, longest: int) -> str:
    """Return text without stray spaces, and with its accents joined as `composed` joins them."""
    return composed(" ".join(text.split()), longest)
