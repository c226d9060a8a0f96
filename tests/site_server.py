"""Python's plain file server, under a sub-path on loopback, with a record of what it was asked."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

BASE = "/class/blackjack/"


class Request(NamedTuple):
    path: str
    status: int
    size: int  # the body's bytes
    answered_at: float  # in seconds since 1970


class ServedSite(NamedTuple):
    url: str
    requests: list[Request]
    answering: threading.Event  # while this is clear, requests are taken but not answered
    stop: Callable[[], None]  # after this, connections are refused


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def served_site(folder: Path) -> Iterator[ServedSite]:
    """Serve `folder` at an address that ends in a slash."""
    requests: list[Request] = []
    answering = threading.Event()
    answering.set()

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=str(folder))

        def send_head(self):
            answering.wait()
            if not self.path.startswith(BASE):
                return self.send_error(404)
            return super().send_head()

        def translate_path(self, path):
            return super().translate_path("/" + path.removeprefix(BASE))

        def log_request(self, code="-", size="-"):
            self.status = int(code)
            self.size = 0

        def send_header(self, keyword, value):
            if keyword == "Content-Length":
                self.size = int(value)
            super().send_header(keyword, value)

        def end_headers(self):
            requests.append(Request(self.path, self.status, self.size, time.time()))
            super().end_headers()

        def log_message(self, *args):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}{BASE}"
            yield ServedSite(url, requests, answering, server.stop)
        finally:
            answering.set()
            server.stop()
