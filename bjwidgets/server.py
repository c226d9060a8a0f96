"""What runs inside Voilà's server rather than in a kernel. voila.json names these classes."""

import ctypes
import os
import random
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from typing import Any, Final

import jinja2
from jinja2.bccache import Bucket
from jupyter_client.connect import port_names
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbconvert.preprocessors.base import Preprocessor
from traitlets import Float

from bjwidgets.locale.scripts import in_every_language

_TEMPLATE_NAME: Final = "bjwidgets.html.j2"
_TEMPLATE: Final = """{% extends "index.html.j2" %}
{% block body_header %}{{ super() }}
{% include "waiting.html" %}
<script>(() => {
{{ waiting_script | safe }}
})()</script>
{% endblock %}"""
_WAITING_SCRIPTS: Final = ("reload.js", "xsrf.js", "voice.js", "waiting-voice.js", "waiting.js")
#: These lie below the range from which a system gives out ports to programs that ask for any.
_KERNEL_PORTS: Final = range(20_000, 32_000)
#: Asks Linux's `prctl` for a signal when the parent of this process ends.
_PR_SET_PDEATHSIG: Final = 1


class _CompiledTemplates(jinja2.BytecodeCache):
    """Keeps compiled templates in memory.

    Voilà would otherwise compile them for each visitor, and answer nobody else meanwhile.
    """

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._code:
            bucket.bytecode_from_string(self._code[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED: Final = _CompiledTemplates()


@cache
def _waiting_script() -> str:
    """Return the waiting screen's script. Only the browser knows which language it will need."""
    folder = files("bjwidgets") / "ui" / "browser" / "static"
    script = "".join((folder / name).read_text(encoding="utf-8") for name in _WAITING_SCRIPTS)
    return f"const TRANSLATIONS = {in_every_language(script)};\n{script}"


class PageTemplate(Preprocessor):
    """Adds a screen that shows until the table is ready, if the notebook's metadata asks for it.

    Voilà looks for templates only in Jupyter's data folders, which not every install can reach.
    """

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Set up the exporter that is about to render `nb`."""
        exporter: Any = self.parent
        environment = exporter.environment
        environment.bytecode_cache = _COMPILED
        if nb.metadata.get("waiting_screen"):
            environment.loader = jinja2.ChoiceLoader(
                [
                    jinja2.DictLoader({_TEMPLATE_NAME: _TEMPLATE}),
                    environment.loader,
                    jinja2.PackageLoader("bjwidgets", "ui/browser/static"),
                ]
            )
            environment.globals["waiting_script"] = _waiting_script()
            exporter.template_file = _TEMPLATE_NAME
        return nb, resources


class UnbufferedConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    A kernel says "busy" before it answers, and TCP would hold the answer back until the browser
    had acknowledged that: a round trip more, and 40 ms on top when clicks come quickly.
    """

    def connect(self) -> Any:
        """Connect a page's socket to its kernel."""
        handler: Any = self.websocket_handler
        handler.set_nodelay(True)
        # Jupyter pings the page itself, by a timeout in milliseconds. Tornado takes the same
        # number for seconds, and would warn in the log that it is too long.
        handler.ws_connection.params.ping_timeout = None
        return super().connect()


def _free_ports(ports: Iterator[int], address: str) -> Iterator[int]:
    """Yield the ports that nothing listens on, going at most once round the endless `ports`."""
    for port in islice(ports, len(_KERNEL_PORTS)):
        try:
            socket.create_server((address, port)).close()
        except OSError:
            continue
        yield port


def _tie_to_this_process() -> Callable[[], None]:
    """Return a function that a new child process runs, so that Linux kills it when this one ends.

    ipykernel watches its parent too, but only once it has started. If the server has gone by then,
    the kernel notices only if init has adopted it, and on a Linux desktop another process does.
    """
    prctl = ctypes.CDLL(None).prctl
    server_pid = os.getpid()

    def end_with_the_server() -> None:
        prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != server_pid:  # it ended before we could ask
            os._exit(1)

    return end_with_the_server


class VisitorKernels(AsyncMappingKernelManager):
    """Gives each kernel ports of its own, and ends it when its visitor or the server has gone."""

    absence_timeout = Float(90, help="Seconds that a kernel waits for its page to return.").tag(
        config=True
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        #: When each kernel's page was last heard from, by the kernel's id.
        self._seen_at: dict[str, float] = {}
        # A random start makes it unlikely that two servers try the same ports at once.
        first = random.randrange(len(_KERNEL_PORTS))
        self._ports = islice(cycle(_KERNEL_PORTS), first, None)

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        """Choose a kernel's ports.

        Jupyter lets the system choose, and frees the ports until the kernel has started. In a
        crowd that takes so long that the system can give them to another program meanwhile.
        """
        manager, *rest = super().pre_start_kernel(kernel_name, kwargs)
        if manager.transport == "tcp":
            manager.cache_ports = False  # or Jupyter would choose again
            free_ports = _free_ports(self._ports, manager.ip)
            for name, port in zip(port_names, free_ports, strict=False):
                setattr(manager, name, port)
        return manager, *rest

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        """Launch a kernel that cannot outlive the server, and return its id."""
        if sys.platform == "linux":
            kwargs["preexec_fn"] = _tie_to_this_process()  # Jupyter passes this on to `Popen`
        kernel_id: str = await super().start_kernel(**kwargs)
        return kernel_id

    def notify_disconnect(self, kernel_id: str) -> None:
        """Note when a page's socket closed."""
        super().notify_disconnect(kernel_id)
        self._note_visitor(kernel_id)

    def kernel_model(self, kernel_id: str) -> Any:
        """Note that a page asked after its kernel, as it does while it is still loading."""
        model = super().kernel_model(kernel_id)
        self._note_visitor(kernel_id)
        return model

    def _note_visitor(self, kernel_id: str) -> None:
        """Note that a kernel's page is there now, and forget the kernels that have ended."""
        self._seen_at = {key: seen for key, seen in self._seen_at.items() if key in self}
        self._seen_at[kernel_id] = time.monotonic()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """End the kernel if its page has stayed away, or by Jupyter's rule if none was seen.

        Jupyter ends only idle kernels, and one that draws a shared table's moves is never idle.
        """
        if kernel_id not in self._seen_at:
            await super().cull_kernel_if_idle(kernel_id)
            return
        is_connected = super().kernel_model(kernel_id)["connections"] > 0
        seconds_away = time.monotonic() - self._seen_at[kernel_id]
        if not is_connected and seconds_away > self.absence_timeout:
            self.log.info("Ending kernel %s, whose visitor has gone.", kernel_id)
            await self.shutdown_kernel(kernel_id)
