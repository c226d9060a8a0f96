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
        #: Why the language that is wanted is not yet in use, or None if it is.
        self._delay: NotYet | None = None
        #: The last message about a delay that the visitor has seen, so that it is shown only once.
        self._seen_message = ""

    @property
    def is_guess(self) -> bool:
        """Whether the voice is English only because the browser has yet to be heard from."""
        return not (self._settings.language or self.browsers_language)

    @property
    def is_on_its_way(self) -> bool:
        """Whether the language is being fetched, and is not yet late."""
        return self._delay is not None and not isinstance(self._delay, Overdue)

    @property
    def news(self) -> list[str]:
        """The message about a delay, if there is one that the visitor has not seen."""
        if self._delay is None or str(self._delay) == self._seen_message:
            return []
        return [str(self._delay)]

    def mark_seen(self, news: list[str]) -> None:
        """Hear which news the visitor has seen."""
        if self._delay and str(self._delay) in news:
            self._seen_message = str(self._delay)

    def follow(self, settings: Settings) -> None:
        """Take up the voice for some settings. The currency changes even if the language waits."""
        self._settings = settings
        language = settings.language or self.browsers_language or ENGLISH.language
        try:
            with speaking(self.voice):  # a delay is explained in the language that is on show
                self.voice = voice_of(language, settings.currency)
        except NotYet as delay:
            self.voice = self.voice._replace(currency=settings.currency)
            self._delay = delay
            self._try_again_after(delay)
        else:
            self._delay = None
            self._seen_message = ""

    def wait_unless_late(self) -> None:
        """Raise `NotYet` if the language is on its way and is still worth waiting for."""
        if self._delay and self.is_on_its_way:
            raise self._delay

    def _try_again_after(self, delay: NotYet) -> None:
        """Follow the settings again once the download has arrived, or has met a setback."""

        def try_again(_news: object) -> None:
            if delay is self._delay:  # or else the settings have been followed again since
                self.follow(self._settings)
                self._changed()

        delay.news.add_done_callback(try_again)
