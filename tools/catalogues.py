"""Bring each language's catalogue up to date with the code, or start a new one.

`python -m tools.catalogues` updates them all, and `python -m tools.catalogues fr` starts French.
"""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from babel import Locale, UnknownLocaleError, get_locale_identifier, parse_locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bjwidgets.locale.catalogues import FOLDER

PACKAGE = FOLDER.parent
_FILES = [("**.py", "python"), ("**.js", "javascript")]
#: Which arguments of each function are English, and which one is a context ("c").
FUNCTIONS = {
    "say": (1,),
    "say_in": ((1, "c"), 2),
    "say_count": (1, 2),
    "phrase": (1,),
    "phrase_in": ((1, "c"), 2),
    "sayIn": ((1, "c"), 2),
    "pgettext": ((1, "c"), 2),
}
#: A comment that starts like this, just above a sentence, is copied for the translator.
_NOTE = "Translators:"
#: Babel gives these languages a third plural form, for whole millions. Written in figures, as all
#: our counts are, those take the ordinary plural.
_PLAIN_PLURALS = ("es",)


def sentences_in_code() -> Catalog:
    """Return everything that the page can say, with the files that say it."""
    found = Catalog(project="bjwidgets")
    extracted = extract_from_dir(
        PACKAGE, _FILES, keywords=FUNCTIONS, comment_tags=[_NOTE], strip_comment_tags=True
    )
    for file, _line, english, notes, context in extracted:
        # Without line numbers, a catalogue changes only when a sentence does.
        found.add(english, locations=[(file, None)], auto_comments=notes, context=context)
    for message in found:
        message.flags.discard("python-format")  # "5% of" only looks like one of Python's % places
    return found


def read(path: Path) -> Catalog:
    """Return the catalogue in a `.po` file."""
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    """Write a catalogue, without the sentences that the code no longer has."""
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_previous=True)


def new_catalogue(language: str) -> Catalog:
    """Return an empty catalogue, with the language's own name and its rule for plurals."""
    catalogue = Catalog(locale=language, project="bjwidgets", header_comment="#", fuzzy=False)
    name = catalogue.locale.display_name
    catalogue.language_team = name[0].upper() + name[1:]  # Settings shows this
    if language in _PLAIN_PLURALS:
        catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    return catalogue


def language_code(typed: str) -> str:
    """Return a language's code as its file is named, so that "pt-br" gives "pt_BR"."""
    code = typed.strip().replace("-", "_")
    try:
        Locale.parse(code)  # only as a check, since it turns "zh_CN" into "zh_Hans_CN"
    except (ValueError, UnknownLocaleError):
        raise ArgumentTypeError(f"{typed!r} is not a language's code, such as fr.") from None
    return get_locale_identifier(parse_locale(code))


def main(new_languages: list[str]) -> None:
    """Update every catalogue. A reworded sentence keeps its old translation, marked fuzzy."""
    catalogues = {language: new_catalogue(language) for language in new_languages}
    for path in FOLDER.glob("*.po"):
        catalogues[path.stem] = read(path)
    in_code = sentences_in_code()
    for language, catalogue in catalogues.items():
        catalogue.update(in_code, update_creation_date=False)
        write(FOLDER / f"{language}.po", catalogue)


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("language", nargs="*", type=language_code, help="a language to start")
    main(parser.parse_args().language)
