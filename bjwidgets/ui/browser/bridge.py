"""The widget that carries our scripts and style sheets to the browser, and talks to them."""

import time
from collections.abc import Callable, Mapping
from importlib.resources import files
from itertools import count
from typing import Any
from urllib.parse import quote

import anywidget
import traitlets

from bjwidgets import art
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.locale import current_voice
from bjwidgets.locale.scripts import sentences_in, translations

Message = Mapping[str, Any]


def _static(*names: str) -> str:
    """Return the text of some files in static/, one after another."""
    folder = files(__package__) / "static"
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)


def _chip_faces() -> str:
    """Return the style rules that put each chip's picture on its button."""
    return "".join(
        f'.bj-chip-{chip}{{--face:url("data:image/svg+xml,{quote(art.chip_svg(chip))}")}}\n'
        for chip in art.CHIPS
    )


class Bridge(anywidget.AnyWidget):
    """An invisible widget that attaches bridge.js to the table around it."""

    # anywidget loads one module, so the files share one scope.
    _esm = _static(
        "helpers.js",
        "voice.js",
        "language.js",
        "hosts.js",
        "hello.js",
        "files.js",
        "batch.js",
        "room.js",
        "motion.js",
        "scrolling.js",
        "reload.js",
        "xsrf.js",
        "server-watch.js",
        "connection.js",
        "sound.js",
        "copy.js",
        "printing.js",
        "accessibility.js",
        "fields.js",
        "keys.js",
        "pointer.js",
        "bridge.js",
    )
    # anywidget turns `_esm` into a trait, so its sentences are found while it is still text.
    _sentences = sentences_in(_esm)
    _css = (
        _static(
            "frame.css",
            "felt.css",
            "motion.css",
            "panels.css",
            "history.css",
            "coach.css",
            "counting.css",
            "room.css",
            "phone.css",
            "connection.css",
            "tabs.css",
            "forms.css",
            "challenge.css",
            "wordy.css",
            "sideways.css",
            "course.css",
            "presses.css",
            "progress.css",
            "printing.css",
        )
        + _chip_faces()
    )

    #: Whether there is a server to ask about the kernel. JupyterLite only pretends to have one.
    has_server = traitlets.Bool(HAS_SERVER).tag(sync=True)
    #: The number of the picture on screen. The browser echoes each one as it arrives.
    picture = traitlets.Int().tag(sync=True)
    #: The latest sounds, with a count so that the same ones twice are a change.
    sounds = traitlets.Dict({"count": 0, "cues": []}).tag(sync=True)
    #: The visitor's language and currency, with the scripts' sentences in that language.
    speech = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(speech=self._speech_in_force(), **traits)
        self._listeners: dict[str, Callable[[Message], None]] = {}
        self._sounds_played = count(1)
        self.on_msg(self._hear)

    def on(self, kind: str, listener: Callable[[Message], None]) -> None:
        """Pass the browser's messages of one type to `listener`, with any bytes as "buffers"."""
        self._listeners[kind] = listener

    def follow_voice(self) -> None:
        """Have the scripts speak in the voice that is in force."""
        self.speech = self._speech_in_force()

    def _speech_in_force(self) -> dict[str, object]:
        voice = current_voice()
        sentences = translations(self._sentences, voice)
        return {"language": voice.language, "currency": str(voice.currency), "sentences": sentences}

    def download(self, name: str, data: bytes) -> None:
        """Have the browser save a file."""
        self.send({"type": "download", "name": name}, [data])

    def play(self, cues: list[str]) -> None:
        """Have the browser make some sounds, if its switch is on."""
        if cues:
            self.sounds = {"count": next(self._sounds_played), "cues": cues}

    def _hear(self, _widget: object, message: Message, buffers: object) -> None:
        kind = message["type"]
        if kind == "ping":
            self.send({"type": "pong", "sent": message["sent"], "time": time.time()})
        elif kind in self._listeners:
            self._listeners[kind]({**message, "buffers": buffers})
