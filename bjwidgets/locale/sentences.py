"""Sentences in the language in force.

A sentence is passed whole, with a name for each place that is filled in, because other languages
put the parts in other orders. It must be written out in the call, and the call must not be inside
an f-string, or Babel will not find it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bjwidgets.locale.numbers import write_number
from bjwidgets.locale.voice import current_voice


def say(english: str, /, **places: object) -> str:
    """Return a sentence with its places filled in.

    >>> say("{name} sits out.", name="Ada")
    'Ada sits out.'
    """
    translated = current_voice().catalogue.gettext(english)
    return translated.format_map(places)


def say_in(context: str, english: str, /, **places: object) -> str:
    """Return words that could mean several things. `context` tells the translator which."""
    translated = current_voice().catalogue.pgettext(context, english)
    return translated.format_map(places)


def say_count(one: str, several: str, count: int, /, **places: object) -> str:
    """Return the form of a sentence that the language uses for a count, which fills `{count}`.

    >>> say_count("{count} round", "{count} rounds", 1500)
    '1,500 rounds'
    """
    translated = current_voice().catalogue.ngettext(one, several, count)
    return translated.format(count=write_number(count), **places)


@dataclass(frozen=True)
class Phrase:
    """Words that are kept for later. `str` says them in the language that is then in force.

    A label is a phrase, since it is written before any visitor has come. So is news, since the
    visitor may change their language before they have read it.
    """

    context: str
    english: str
    places: Mapping[str, object] = field(hash=False)

    def __str__(self) -> str:
        if self.context:
            return say_in(self.context, self.english, **self.places)
        return say(self.english, **self.places)


#: Text that has been said already, or has yet to be. `str(words)` gives the text of either.
Words = str | Phrase


def phrase(english: str, /, **places: object) -> Phrase:
    """Keep a sentence to `say` later. A place may hold another phrase."""
    return Phrase("", english, places)


def phrase_in(context: str, english: str, /, **places: object) -> Phrase:
    """Keep words to `say_in` a context later."""
    return Phrase(context, english, places)


def joined(*sentences: Words) -> str:
    """Say whole sentences one after another, leaving out any that is empty.

    >>> joined(phrase("Blackjack!"), "", "Ada wins $15.")
    'Blackjack! Ada wins $15.'
    """
    return " ".join(str(sentence) for sentence in sentences if sentence)
