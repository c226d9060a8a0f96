"""The `bjwidgets` command: it serves the table, builds it as a site, or plays in the terminal."""

import argparse
import io
import os
import socket
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bjwidgets import classic
from bjwidgets.core.shoe import checked_seed

DEFAULT_PORT = 8866
MAX_PORT = 65535
#: The status with which a shell expects a program to exit after Ctrl+C.
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command with `argv`, or with the process's own arguments."""
    parser = _parser()
    args = parser.parse_args(argv)
    if args.command == "classic":
        _play_classic(args.seed)
    elif args.command == "site":
        _build_site(parser, args.folder)
    else:
        _check_address(parser, args.ip, args.port)
        _serve(args.ip, args.port, open_browser=not args.no_browser)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bjwidgets", description="Serve a Blackjack table and open it in your browser."
    )
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=f"port to listen on (default: {DEFAULT_PORT}, or a free one near it)",
    )
    parser.add_argument(
        "--ip",
        type=_address,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="address to listen on; 0.0.0.0 serves a room (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('bjwidgets')}")
    commands = parser.add_subparsers(dest="command", title="other commands")
    terminal = commands.add_parser("classic", help="play hit-or-stand Blackjack in the terminal")
    terminal.add_argument("--seed", type=seed, metavar="N", help="repeat the same deals")
    site = commands.add_parser("site", help="build the table as files that any web server can host")
    site.add_argument(
        "folder",
        type=_folder,
        metavar="DIR",
        help="a new or empty folder, or one that this command has made before",
    )
    return parser


def seed(text: str) -> int | None:
    """Read a seed. argparse puts this function's name in its error message."""
    return checked_seed(int(text))


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MAX_PORT}")
    return int(text)


def _address(text: str) -> str:
    # To a socket "" means every interface, which an unset shell variable should not open.
    if not text.strip():
        raise argparse.ArgumentTypeError("the address is empty")
    return text


def _folder(text: str) -> Path:
    if not text.strip():  # to Path, "" means the current folder
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for "~nobody")


def _play_classic(seed: int | None) -> None:
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a stray byte is only a wrong answer
    classic.main(seed)


def _build_site(parser: argparse.ArgumentParser, folder: Path) -> None:
    # Imported here because the builder is slow to load, and no other command needs it.
    from bjwidgets.site.build import build_site
    from bjwidgets.site.parts import SiteError

    try:
        build_site(folder, progress=lambda line: print(line, flush=True))
    except (SiteError, OSError) as error:
        parser.exit(1, f"bjwidgets: cannot build the site: {error}\n")
    except KeyboardInterrupt:
        parser.exit(_INTERRUPTED, "bjwidgets: stopped\n")
    print(f"The site is in {folder}. To try it, run this there and open http://127.0.0.1:8000/")
    print("  python -m http.server --bind 127.0.0.1")


def _check_address(parser: argparse.ArgumentParser, ip: str, port: int | None) -> None:
    """Exit with a message if we cannot listen there. Voilà would answer with a traceback."""
    try:
        # Port 0 means any free port, so it checks the address alone.
        family, *_, address = socket.getaddrinfo(ip, port or 0, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        place = f"{ip} port {port}" if port else ip
        parser.exit(1, f"bjwidgets: cannot listen on {place}: {_reason(error)}\n")


def _reason(error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno is None:
        return "No such address"
    return os.strerror(error.errno)


def _page_root() -> Path:
    """Find the folder with voila.json and notebooks/: the wheel's copy, or else the checkout."""
    package = Path(__file__).resolve().parent
    bundled = package / "_page"
    return bundled if bundled.is_dir() else package.parent


def _serve(ip: str, port: int | None, *, open_browser: bool) -> None:
    # Imported here because they take a second, which --help should not.
    from jupyter_client.kernelspec import KernelSpecManager
    from voila.app import Voila

    from bjwidgets.session import network

    class ThisInterpreter(KernelSpecManager):
        """Ignores installed kernelspecs, which may name a Python that lacks bjwidgets."""

        def _kernel_dirs_default(self) -> list[str]:
            return []  # Jupyter then falls back on sys.executable

    class TableServer(Voila):  # type: ignore[misc]  # Voilà ships no types
        """A Voilà server that prints where other devices can find it."""

        @property
        def connection_url(self) -> str:
            host = "127.0.0.1" if network.is_wildcard(ip) else ip
            return str(self._url(host))

        def launch_browser(self) -> None:  # the first moment at which the port is known
            print(network.where_to_open(ip, self.port), flush=True)
            if open_browser:
                super().launch_browser()

    root = _page_root()
    # Voilà would otherwise read, and run, a voila.py in whatever directory we were started in.
    app = TableServer.instance(config_file_paths=[str(root)])
    app.initialize([str(root / "notebooks" / "play.ipynb")])
    app.voila_configuration.kernel_spec_manager_class = ThisInterpreter
    app.ip = ip
    app.port = port or DEFAULT_PORT
    app.open_browser = True  # so that `launch_browser` runs, and prints the address
    if port:
        app.port_retries = 0  # whoever names a port means that one
    app.start()
