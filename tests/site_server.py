"""Python's plain file server, under a sub-path on loopback, with a record of what it was asked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

BASE = "/class/blackjack/"


class Request(NamedTuple):
    path: str
    status: int
    size: int  # the body's bytes


class ServedSite(NamedTuple):
    url: str
    requests: list[Request]


@contextmanager
def served_site(folder: Path) -> Iterator[ServedSite]:
    """Serve `folder` at an address that ends in a slash."""
    requests: list[Request] = []

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=str(folder))

        def send_head(self):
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
            requests.append(Request(self.path, self.status, self.size))
            super().end_headers()

        def log_message(self, *args):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield ServedSite(f"http://127.0.0.1:{server.server_port}{BASE}", requests)
        finally:
            server.shutdown()
