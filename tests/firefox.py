"""Drives the system's Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import websocket

from tests.harness import HOST, TIMEOUT, free_port

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
#: Means loopback to this Firefox, and like a classroom's address is no secure context.
PLAIN_HOST = "classroom.test"
FIND = """JSON.stringify([...document.querySelectorAll(%r)]
    .find((node) => node.textContent.includes(%r))?.getBoundingClientRect() ?? null)"""


class Firefox:
    """One tab."""

    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket = socket
        self._tab = None
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        self._ask("browsingContext.setViewport", viewport={"width": 1366, "height": 768})

    def open(self, url: str) -> None:
        """Go to an address."""
        self._ask("browsingContext.navigate", url=url, wait="interactive")

    def find(self, selector: str, text: str = "") -> dict[str, float]:
        """Wait for an element that holds some text, and return its box."""
        deadline = time.monotonic() + TIMEOUT
        script = FIND % (selector, text)
        while time.monotonic() < deadline:
            target = {"context": self._tab}
            answer = self._ask(
                "script.evaluate", expression=script, target=target, awaitPromise=True
            )
            box = json.loads(answer["result"]["value"])
            if box:
                return box
            time.sleep(0.1)
        raise TimeoutError(f"{selector} with {text!r}")

    def click(self, selector: str) -> None:
        """Click the middle of an element with the mouse."""
        box = self.find(selector)
        x = int(box["x"] + box["width"] / 2)
        y = int(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, keys: str) -> None:
        """Press keys in turn."""
        actions = []
        for key in keys:
            actions.append({"type": "keyDown", "value": key})
            actions.append({"type": "keyUp", "value": key})
        self._perform("key", actions)

    def _perform(self, device: str, actions: list[dict[str, Any]]) -> None:
        self._ask(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _ask(self, method: str, **params: Any) -> Any:
        if self._tab:
            params["context"] = self._tab
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        if answer["type"] != "success":
            raise RuntimeError(answer)
        return answer["result"]


@contextmanager
def firefox() -> Iterator[Firefox]:
    """Launch Firefox, headless and with an empty profile."""
    port = free_port()
    deadline = time.monotonic() + TIMEOUT
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(
            f'user_pref("network.dns.localDomains", "{PLAIN_HOST}");'
        )
        command = [PROGRAM, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
        with subprocess.Popen(command) as process, closing(websocket.WebSocket()) as socket:
            try:
                while not socket.connected and time.monotonic() < deadline:
                    time.sleep(0.2)
                    with suppress(OSError, websocket.WebSocketException):
                        socket.connect(
                            f"ws://{HOST}:{port}/session", suppress_origin=True, timeout=TIMEOUT
                        )
                yield Firefox(socket)
            finally:
                process.terminate()
