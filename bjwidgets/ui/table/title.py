"""The page's title, and what it says about the link that led here."""

from html import escape

from bjwidgets.locale import Currency, current_voice, phrase, say, say_in
from bjwidgets.session.invitation import notebook_beside
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, show_if


class Title:
    """Shows the title. It says that everyone gets the same deals only while that is so."""

    def __init__(self, make: WidgetFactory, session: Session, *, is_page: bool) -> None:
        self._session = session
        self._is_page = is_page
        self._text = make.html("bj-heading")
        which = make.meaning(lambda: session.game)
        self._back = make.button(
            phrase("Back to the link's game"), session.return_to_link, "bj-back", which
        )
        self.widget = make.row("bj-title", [self._text, self._back])

    def draw(self) -> None:
        """Bring the line up to date."""
        session = self._session
        has_left_link = session.has_left_link() and not session.boards.open
        note = ""
        if has_left_link:
            note = say("This is no longer the link's game.")
        elif self._is_page and self._gives_same_deals():
            seed = session.setup.seed
            note = say(
                "Seed {seed}: shuffled every round, so everyone gets the same deals.", seed=seed
            )
        paragraph = f"<p>{note}</p>" if note else ""
        self._text.value = f"<h1>{_name_of_the_game()}</h1>{self._notebook_link()}{paragraph}"
        show_if(self._back, has_left_link)

    def _gives_same_deals(self) -> bool:
        """Say whether this is an ordinary seeded game with one person, as its link would give."""
        session = self._session
        if session.challenges.current or session.boards.open or session.course.is_open:
            return False
        seats = session.game.view().seats
        is_alone = len(seats) == 1 and not seats[0].bot
        return is_alone and session.setup.has_same_deals

    def _notebook_link(self) -> str:
        address = notebook_beside(self._session.page_url)
        is_in_class = self._session.challenges.current or self._session.boards.open
        if not address or not self._is_page or is_in_class:
            return ""
        label = say_in("a link to Jupyter", "Notebook")
        return f'<a class="bj-to-notebook" href="{escape(address)}" target="_blank">{label}</a>'


def _name_of_the_game() -> str:
    """Return the title. A school that allows no play for money plays Twenty-one, for points."""
    if current_voice().currency is Currency.POINTS:
        return say("Twenty-one")
    return say_in("the page's title", "Blackjack")
