"""Finds the languages that there are, and loads one when a visitor needs it."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Final, Protocol

from bjwidgets.locale.voice import ENGLISH, Currency, Voice

FOLDER: Final = Path(__file__).parent
_NAME_IN_HEADER: Final = re.compile(r'"Language-Team: (?P<name>[^<\\]+)')


class Shelf(Protocol):
    """Where the catalogues come from. The static site has one that fetches them."""

    def names(self) -> dict[str, str]:
        """Return what each translated language calls itself, by its code."""

    def compiled(self, language: str) -> bytes:
        """Return a language's catalogue in the form that gettext reads."""


class InstalledShelf:
    """The `.po` files beside this one."""

    def names(self) -> dict[str, str]:
        """Return what each translated language calls itself, by its code."""
        return {path.stem: _own_name(path) for path in sorted(FOLDER.glob("*.po"))}

    def compiled(self, language: str) -> bytes:
        """Compile a `.po` file as it is loaded, so that no compiled copy can be out of date."""
        import polib  # a visitor who reads English never needs it

        return polib.pofile(str(FOLDER / f"{language}.po"), encoding="utf-8").to_binary()


def _own_name(path: Path) -> str:
    """Read a language's name from the header of its catalogue."""
    with path.open(encoding="utf-8-sig") as lines:
        for line in lines:
            if found := _NAME_IN_HEADER.match(line):
                return found["name"].strip()
    return path.stem


_shelf: Shelf = InstalledShelf()


def take_catalogues_from(shelf: Shelf) -> None:
    """Use another shelf from now on."""
    global _shelf  # noqa: PLW0603
    _shelf = shelf
    language_names.cache_clear()
    _catalogue.cache_clear()


@cache
def language_names() -> dict[str, str]:
    """Return what each language calls itself, by its code. This loads no catalogue."""
    return {ENGLISH.language: "English", **_shelf.names()}


def languages() -> tuple[str, ...]:
    """Return the code of each language, English first."""
    return tuple(language_names())


def voice_of(language: str, currency: Currency = Currency.USD) -> Voice:
    """Return the voice for one of the `languages` and a currency."""
    return Voice(language, _catalogue(language), currency)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH.language:
        return ENGLISH.catalogue
    return GNUTranslations(BytesIO(_shelf.compiled(language)))
