"""Finds the languages that there are, and loads one when a visitor needs it."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Final

from bjwidgets.locale.voice import ENGLISH, Currency, Voice

FOLDER: Final = Path(__file__).parent
_NAME_IN_HEADER: Final = re.compile(r'"Language-Team: (?P<name>[^<\\]+)')


@cache
def languages() -> tuple[str, ...]:
    """Return the code of each language, English first."""
    translated = sorted(path.stem for path in FOLDER.glob("*.po"))
    return (ENGLISH.language, *translated)


@cache
def language_names() -> dict[str, str]:
    """Return what each language calls itself, by its code. This loads no catalogue."""
    names = {ENGLISH.language: "English"}
    for language in languages()[1:]:
        names[language] = _own_name(FOLDER / f"{language}.po")
    return names


def _own_name(path: Path) -> str:
    """Read a language's name from the header of its catalogue."""
    with path.open(encoding="utf-8-sig") as lines:
        for line in lines:
            if found := _NAME_IN_HEADER.match(line):
                return found["name"].strip()
    return path.stem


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
