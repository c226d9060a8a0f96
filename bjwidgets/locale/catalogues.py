"""Finds the languages that there are, and loads one when a visitor needs it."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Final

from bjwidgets.locale.voice import ENGLISH, Currency, Voice

FOLDER: Final = Path(__file__).parent


@cache
def languages() -> tuple[str, ...]:
    """Return the code of each language, English first."""
    translated = sorted(path.stem for path in FOLDER.glob("*.po"))
    return (ENGLISH.language, *translated)


def voice_of(language: str, currency: Currency = Currency.USD) -> Voice:
    """Return the voice for one of the `languages` and a currency."""
    return Voice(language, _catalogue(language), currency)


@cache
def _catalogue(language: str) -> NullTranslations:
    """Compile a `.po` file as it is loaded, so that no compiled copy can ever be out of date."""
    if language == ENGLISH.language:
        return ENGLISH.catalogue
    import polib  # a visitor who reads English never needs it

    source = polib.pofile(str(FOLDER / f"{language}.po"), encoding="utf-8")
    return GNUTranslations(BytesIO(source.to_binary()))
