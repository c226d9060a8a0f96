"""A made-up language, in which English stands out and every sentence is 40% longer."""

import re
import string
from functools import cache

from bjwidgets.counting.systems import SYSTEMS
from tools.catalogues import new_catalogue, sentences_in_code

#: A catalogue needs a code that Babel knows. This is Volapük's, which was made up too.
CODE = "vo"
LONGER_BY = 0.4
_LOOK_ALIKES = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺṁñöþɋŕšţüṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÖÞǪŔŠŢÜṼŴẊÝŽ"
)
#: What a translator copies: commands, keys, tags, entities and places.
_COPIED = re.compile(r"(<code>.*?</code>|<kbd>.*?</kbd>|<[^>]*>|&\w+;|\{[^}]*\})")

#: The names that the tour types.
NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]
_SAME_IN_EVERY_LANGUAGE = [
    r"(http://)?(localhost|127\.0\.0\.1)\S*|\?\w+=\S+",  # a link, or a line of one
    r"\b([A-Z]|Esc|Escape)\b",  # a key, a card's index or a code in the chart
    r"\b(Dh|Ds|Rh|Rs|Rp|Ph|Pd)\b",  # the chart's other codes
    r"\b(English|Español|Deutsch|Volapük)\b",  # each language is offered under its own name
    *(rf"\b{re.escape(system.name)}\b" for system in SYSTEMS.values()),
    *(rf"\b{name}\b" for name in NAMES),
]


def translate(english):
    """Change each letter for one that looks like it, and repeat some to make the words longer."""
    written = ""
    letters_owed = 0.0
    for place, part in enumerate(_COPIED.split(english)):
        is_copied = place % 2 == 1
        if is_copied:
            written += part
            continue
        for character in part:
            letters_owed += LONGER_BY
            repeats = round(letters_owed) if character in string.ascii_letters else 0
            letters_owed -= repeats
            written += character.translate(_LOOK_ALIKES) * (1 + repeats)
    return written


@cache
def catalogue():
    """Return the made-up language's catalogue of everything that the code can say."""
    made_up = new_catalogue(CODE)
    for message in sentences_in_code():
        if message.pluralizable:
            made_up.add(message.id, tuple(map(translate, message.id)), context=message.context)
        elif message.id:
            made_up.add(message.id, translate(message.id), context=message.context)
    return made_up


def has_english(text):
    """Say whether some text has a plain letter that the made-up language would have changed."""
    with_plain_spaces = " ".join(text.split())
    rest = re.sub("|".join(_SAME_IN_EVERY_LANGUAGE), "", with_plain_spaces)
    return re.search("[A-Za-z]", rest) is not None
