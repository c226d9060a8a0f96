"""A network that can be slow or cut, between a browser and a server on loopback."""

import asyncio
import socket
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from tests.harness import HOST, Server

#: "reset" ends every connection and each new one, as a lost interface does. "hold" lets nothing
#: through and tells neither end, as weak Wi-Fi does; what was sent arrives after `mend`.
Cut = Literal["reset", "hold"]
_CHUNK_BYTES = 65536


class Relay:
    """Passes TCP between a port of its own and a server's. Open `url` or `at(...)` to use it."""

    def __init__(self, server: Server, loop: asyncio.AbstractEventLoop) -> None:
        #: Seconds added to a message and its answer, half each way. Set it at any time.
        self.round_trip = 0.0
        self.port = 0
        self._server = server
        self._loop = loop
        self._is_refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._ends: set[asyncio.StreamWriter] = set()

    @property
    def url(self) -> str:
        """The server's usual page, by way of the relay."""
        return self.at()

    def at(self, path: str | None = None, /, **query: object) -> str:
        """Give `Server.at`'s address, by way of the relay."""
        return self.via(self._server.at(path, **query))

    def via(self, address: str) -> str:
        """Turn one of the server's addresses into the relay's."""
        return address.replace(f":{self._server.port}/", f":{self.port}/", 1)

    def cut(self, how: Cut) -> None:
        """Break the network until `mend`. A reset after a hold loses what was held."""
        if how == "reset":
            self._call(self._reset)
        else:
            self._call(self._flowing.clear)

    def mend(self) -> None:
        """Bring the network back."""
        self._is_refusing = False
        self._call(self._flowing.set)

    def _call(self, change: Callable[[], None]) -> None:
        """Make a change in the relay's own thread, and wait until it is made."""

        async def call() -> None:
            change()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def _reset(self) -> None:
        self._is_refusing = True
        for end in self._ends:
            _abort(end)

    async def _join(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        """Join one connection from the page to a new one to the server, until either ends."""
        ends = [to_page]
        self._ends.add(to_page)
        try:
            with suppress(OSError, asyncio.CancelledError):
                await self._flowing.wait()
                if self._is_refusing or to_page.is_closing():
                    return _abort(to_page)
                from_server, to_server = await asyncio.open_connection(HOST, self._server.port)
                ends.append(to_server)
                self._ends.add(to_server)
                await asyncio.gather(
                    self._carry(from_page, to_server), self._carry(from_server, to_page)
                )
        finally:
            self._ends.difference_update(ends)
            for end in ends:
                end.close()

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        # Reading goes on while earlier bytes wait, so that the delay does not limit the rate.
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def read() -> None:
            with suppress(OSError):
                while data := await source.read(_CHUNK_BYTES):
                    on_the_way.put_nowait((time.monotonic() + self.round_trip / 2, data))
            on_the_way.put_nowait((0, b""))  # no bytes means the end

        async def write() -> None:
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                await self._flowing.wait()
                if not data or sink.is_closing():
                    return sink.close()
                sink.write(data)

        await asyncio.gather(read(), write())


def _abort(end: asyncio.StreamWriter) -> None:
    with suppress(OSError):  # it may have closed already
        no_linger = struct.pack("ii", 1, 0)  # sends RST and not FIN
        end.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
    end.transport.abort()


@contextmanager
def relay_to(server: Server, round_trip: float = 0) -> Iterator[Relay]:
    """Run a relay in a thread of its own."""
    loop = asyncio.new_event_loop()
    relay = Relay(server, loop)
    relay.round_trip = round_trip
    listening = socket.create_server((HOST, 0))
    relay.port = listening.getsockname()[1]
    stop = asyncio.Event()

    async def serve() -> None:
        listener = await asyncio.start_server(relay._join, sock=listening)
        await stop.wait()
        listener.close()
        relay._reset()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield relay
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
