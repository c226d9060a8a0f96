"""Reading the name of a language or a currency, as a person or a browser writes it."""

import re
from collections.abc import Iterable
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.locale import ENGLISH, Currency, say
from bjwidgets.locale.catalogues import languages

_CURRENCIES: Final = {
    **dict.fromkeys(("usd", "$", "dollar", "dollars"), Currency.USD),
    **dict.fromkeys(("eur", "€", "euro", "euros"), Currency.EUR),
    **dict.fromkeys(("gbp", "£", "pound", "pounds"), Currency.GBP),
    **dict.fromkeys(("points", "point", "pts"), Currency.POINTS),
}


def browsers_language(tags: Iterable[str]) -> str:
    """Return the first of a browser's languages that the table speaks, or else English.

    >>> browsers_language(["tlh", "de-AT", "en"])
    'de'
    """
    for tag in tags:
        language = _language_for(tag)
        if language:
            return language
    return ENGLISH.language


def read_language(typed: object) -> str:
    """Return the language that `lang=` asks for, or raise `ValueError`."""
    language = _language_for(typed) if isinstance(typed, str) else None
    if language is None:
        raise ValueError(
            say(
                "lang must be one of {choices}, not {value}.",
                choices=", ".join(languages()),
                value=quoted(typed),
            )
        )
    return language


def read_currency(typed: object) -> Currency:
    """Return the currency that `currency=` asks for, or raise `ValueError`."""
    name = typed.strip().lower() if isinstance(typed, str) else ""
    if name not in _CURRENCIES:
        raise ValueError(
            say(
                "currency must be one of {choices}, not {value}.",
                choices=", ".join(Currency),
                value=quoted(typed),
            )
        )
    return _CURRENCIES[name]


def _language_for(tag: str) -> str | None:
    """Return the language for a tag such as "de-AT": the region's own, or else the general one."""
    wanted = _parts(tag)
    ours = {_parts(code): code for code in languages()}
    return ours.get(wanted) or ours.get(wanted[:1])


def _parts(tag: str) -> tuple[str, ...]:
    return tuple(re.split("[-_]", tag.strip().lower()))
