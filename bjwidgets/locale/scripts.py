"""Translates what the browser's scripts say. static/voice.js looks the sentences up there."""

import json
import re
from typing import Final

from bjwidgets.locale.catalogues import languages, voice_of
from bjwidgets.locale.voice import Voice

_STRING: Final = r'"(?:[^"\\]|\\.)*"'
_CALL: Final = re.compile(
    rf"\.(?:say\(|sayIn\(\s*(?P<context>{_STRING}),)\s*(?P<english>{_STRING})"
)
#: What gettext puts between a context and its words.
_AFTER_CONTEXT: Final = "\x04"


def sentences_in(script: str) -> list[str]:
    """Return each sentence that a script says, after its context if it has one.

    >>> sentences_in('hint(voice.say("Copied."));')
    ['Copied.']
    """
    sentences = []
    for call in _CALL.finditer(script):
        parts = [json.loads(part) for part in call.groups() if part]
        sentences.append(_AFTER_CONTEXT.join(parts))
    return sentences


def translations(sentences: list[str], voice: Voice) -> dict[str, str]:
    """Return the translation of each of a script's sentences that is not the same in English."""
    translated = {}
    for sentence in sentences:
        context, _, english = sentence.rpartition(_AFTER_CONTEXT)
        if context:
            words = voice.catalogue.pgettext(context, english)
        else:
            words = voice.catalogue.gettext(english)
        if words != english:
            translated[sentence] = words
    return translated


def in_every_language(script: str) -> str:
    """Return a script's translations by language, as JSON that may stand in a <script> element."""
    sentences = sentences_in(script)
    by_language = {code: translations(sentences, voice_of(code)) for code in languages()}
    return json.dumps(by_language).replace("<", "\\u003c")
