"""Which voice a visitor gets. docs/languages.md says what decides it."""

from collections.abc import Callable

from bjwidgets.core.waiting import NotYet, Overdue
from bjwidgets.locale import ENGLISH, speaking
from bjwidgets.locale.catalogues import voice_of
from bjwidgets.session.settings import Settings


class VoiceChoice:
    """Keeps the `voice` that follows from a visitor's settings and their browser.

    On the static site a language has to be fetched. The last one stays in use until it has come,
    and `changed` is called when there is news of it.
    """

    def __init__(self, changed: Callable[[], object]) -> None:
        self.voice = ENGLISH
        #: The language that the browser asks for, or "" until it has said.
        self.browsers_language = ""
        self._changed = changed
        self._settings = Settings()
        self._wait: NotYet | None = None
        self._seen_delay = ""

    @property
    def is_guess(self) -> bool:
        """Whether the voice is English only because the browser has yet to be heard from."""
        return not (self._settings.language or self.browsers_language)

    @property
    def is_on_its_way(self) -> bool:
        """Whether the language is being fetched, and is not yet late."""
        return self._wait is not None and not isinstance(self._wait, Overdue)

    @property
    def news(self) -> list[str]:
        """Why the language that is wanted is not yet in use, unless the visitor has seen that."""
        if self._wait is None or str(self._wait) == self._seen_delay:
            return []
        return [str(self._wait)]

    def mark_seen(self, news: list[str]) -> None:
        """Hear which news the visitor has seen."""
        if self._wait and str(self._wait) in news:
            self._seen_delay = str(self._wait)

    def follow(self, settings: Settings) -> None:
        """Take up the voice for some settings, or as much of it as can be had yet."""
        self._settings = settings
        language = settings.language or self.browsers_language or ENGLISH.language
        try:
            with speaking(self.voice):  # a delay is explained in the language that is on show
                self.voice = voice_of(language, settings.currency)
        except NotYet as wait:
            self.voice = self.voice._replace(currency=settings.currency)
            self._wait = wait
            self._try_again_after(wait)
        else:
            self._wait = None
            self._seen_delay = ""

    def wait_unless_late(self) -> None:
        """Raise `NotYet` if the language is on its way and is still worth waiting for."""
        if self._wait and self.is_on_its_way:
            raise self._wait

    def _try_again_after(self, wait: NotYet) -> None:
        def try_again(_news: object) -> None:
            if wait is self._wait:  # or else the settings have been followed again since
                self.follow(self._settings)
                self._changed()

        wait.news.add_done_callback(try_again)
