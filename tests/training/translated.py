"""Holds each translation of what the coach says against the English, which other tests prove true.

A translation must give the same figures and name the same plays, in the same order. Figures are
read by Babel and plays are known by their buttons, so nothing is taken on trust from the sentence's
own entry in the catalogue.
"""

import re
from functools import cache, partial

from babel.numbers import parse_decimal

from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.locale import say_in, speaking
from bjwidgets.locale.catalogues import languages, voice_of

#: Words for a play that differ from its button, in languages that have any.
OTHER_FORMS = {
    "en": {
        "hitting": "hit",
        "standing": "stand",
        "doubling": "double",
        "splitting": "split",
        "surrendering": "surrender",
        "declining": "decline",
    },
}
FIGURE = r"(?P<sign>[+−]?)\$?(?P<digits>\d+(?:[.,]\d+)*)(?P<per_cent>\s?%)?"
#: The coach says the same thing of many hands, and checking it once halves the time.
ALREADY_CHECKED = set()


@cache
def plays_by_word(language):
    with speaking(voice_of(language)):
        plays = {str(label).lower(): str(action) for action, label in ACTION_LABELS.items()}
        plays[say_in("a play, as a heading", "Even money").lower()] = "even money"
    return plays | OTHER_FORMS.get(language, {})


@cache
def pattern_of_a_fact(language):
    words = "|".join(map(re.escape, plays_by_word(language)))
    return re.compile(rf"\b(?P<play>{words})\b|{FIGURE}")


def facts(markup, language):
    """Return the plays and the figures in some text, in their order."""
    text = re.sub("<[^>]*>", "", markup).lower()
    found = []
    for fact in pattern_of_a_fact(language).finditer(text):
        if fact["play"]:
            found.append(plays_by_word(language)[fact["play"]])
        else:
            number = read_number(fact["digits"], language)
            found.append((fact["sign"], number, bool(fact["per_cent"])))
    return found


@cache
def read_number(digits, language):
    return parse_decimal(digits, locale=language)


def check_translation(language, english, speak):
    with speaking(voice_of(language)):
        translated = speak()
    assert facts(translated, language) == facts(english, "en"), f"{english}\n{translated}"


def said_alike(speak, *args, **kwargs):
    """Return what a function says in English, having checked what it says in each language."""
    english = speak(*args, **kwargs)
    if english not in ALREADY_CHECKED:
        for language in languages()[1:]:
            check_translation(language, english, partial(speak, *args, **kwargs))
        ALREADY_CHECKED.add(english)
    return english
