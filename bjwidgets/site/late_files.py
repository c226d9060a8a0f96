"""Asks for the files that not every visitor needs, NumPy and catalogues, when they are needed."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Final

from bjwidgets.core.waiting import NotYet, Overdue
from bjwidgets.locale import Phrase, phrase

NUMPY: Final = "numpy.zip"

#: What to tell the player while a file is "coming", and for each setback in late-files.js.
_ABOUT_NUMPY: Final = {
    "coming": phrase("Getting the odds ready…"),
    "late": phrase("The odds did not arrive. They will appear when the connection is back."),
    "outdated": phrase(
        "The odds need this site's new version. This browser is not saving your game, "
        "so use Download under Games, and then reload the page."
    ),
}
_ABOUT_A_CATALOGUE: Final = {
    "coming": phrase("Fetching the language…"),
    "late": phrase("The language did not arrive. It will appear when the connection is back."),
    "outdated": phrase("This site no longer has that language."),
}


def catalogue_file(language: str) -> str:
    """Return the name of a language's compiled catalogue in the build's folder."""
    return f"{language}.mo"


class _Download:
    """How far one file has come, and what to tell the player about that."""

    def __init__(self, messages: Mapping[str, Phrase]) -> None:
        self.messages = messages
        #: "unasked", "coming", "arrived", or one of the setbacks.
        self.state = "unasked"
        self.news = Future[None]()


class LateFiles:
    """Turns the need for a file into a download, and raises `NotYet` until that has arrived.

    Put it last in `sys.meta_path`, where Python asks it about any module that it cannot find. It is
    a `Shelf` of catalogues too. `fetch` starts the download of a file, and does not wait for it.
    """

    def __init__(self, languages: Mapping[str, str], fetch: Callable[[str], object]) -> None:
        self._languages = dict(languages)
        self._fetch = fetch
        self._catalogues: dict[str, bytes] = {}
        self._downloads = {NUMPY: _Download(_ABOUT_NUMPY)}
        for language in languages:
            self._downloads[catalogue_file(language)] = _Download(_ABOUT_A_CATALOGUE)

    def find_spec(self, name: str, *_where: object) -> None:
        """Hear of a module that no other finder has."""
        if name == "numpy":
            self.require(NUMPY)

    def names(self) -> dict[str, str]:
        """Return what each translated language calls itself, by its code."""
        return self._languages

    def compiled(self, language: str) -> bytes:
        """Return a language's catalogue, or raise `NotYet`."""
        name = catalogue_file(language)
        if name not in self._catalogues:
            self.require(name)
        return self._catalogues[name]

    def keep_catalogue(self, name: str, contents: bytes | memoryview) -> None:
        """Take a catalogue that the page has fetched."""
        self._catalogues[name] = bytes(contents)

    def require(self, name: str) -> None:
        """Raise `NotYet` unless a file is in place."""
        download = self._downloads[name]
        if download.state == "arrived":
            return
        if download.state == "unasked":
            download.state = "coming"
            self._fetch(name)
        message = str(download.messages[download.state])
        if download.state == "coming":
            raise NotYet(message, download.news)
        raise Overdue(message, download.news)

    def hear(self, name: str, state: str, redraw: Callable[[], object]) -> None:
        """Hear that a file has "arrived", or of a setback. Redraw, and wake whatever waits."""
        download = self._downloads[name]
        if state == download.state:
            return
        download.state = state
        awaited = download.news
        download.news = Future[None]()
        redraw()
        awaited.set_result(None)
