"""The `bjwidgets` command: it serves the table or builds it as a site, and has the homework."""

import argparse
import io
import os
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from bjwidgets import classic
from bjwidgets.core.errors import counted
from bjwidgets.core.rules import PRESETS, Rules
from bjwidgets.core.shoe import checked_seed

DEFAULT_PORT = 8866
MAX_PORT = 65535
#: The status with which a shell expects a program to exit after Ctrl+C.
_INTERRUPTED = 130
#: The status for a command that cannot be carried out, which argparse uses too.
_REFUSED = 2


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command with `argv`, or with the process's own arguments."""
    parser = _parser()
    args = parser.parse_args(argv)
    if args.command == "classic":
        _play_classic(parser, args.seed, args.work)
    elif args.command == "homework":
        _write_homework(parser, args.folder)
    elif args.command == "check":
        _check(parser, args.paths, args.csv)
    elif args.command == "mark":
        _mark(parser, args.folder, PRESETS[args.rules], args.csv)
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
    terminal.add_argument(
        "--with",
        dest="work",
        type=_file,
        metavar="FILE",
        help="use the functions that this .py or .ipynb file has so far",
    )
    _add_homework_commands(commands)
    site = commands.add_parser("site", help="build the table as files that any web server can host")
    site.add_argument(
        "folder",
        type=_folder,
        metavar="DIR",
        help="a new or empty folder, or one that this command has made before",
    )
    return parser


def _add_homework_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    warning = "The files are run as they are. This is no sandbox."
    homework = commands.add_parser(
        "homework", help="write starter files for the fourteen functions"
    )
    homework.add_argument("folder", type=_folder, metavar="DIR", help="where to write them")

    check = commands.add_parser(
        "check",
        help="check the fourteen functions",
        epilog=f"The status is 0 if all pass, and 1 if not. {warning}",
    )
    check.add_argument(
        "paths", type=_file, nargs="+", metavar="PATH", help="a .py or .ipynb file, or a folder"
    )

    mark = commands.add_parser("mark", help="rank bots by the cost of their play", epilog=warning)
    mark.add_argument("folder", type=_folder, metavar="DIR", help="a folder of bots and charts")
    mark.add_argument(
        "--rules",
        type=lambda name: name.strip().lower(),
        choices=list(PRESETS),
        default="casino",
        metavar="NAME",
        help=f"one of {', '.join(PRESETS)} (default: casino)",
    )
    for command in check, mark:
        command.add_argument(
            "--csv", type=_csv_file, metavar="FILE", help="also write the marks for a spreadsheet"
        )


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
    return _path(text, "folder")


def _file(text: str) -> Path:
    return _path(text, "file")


def _path(text: str, kind: str) -> Path:
    if not text.strip():  # to Path, "" means the current folder
        raise argparse.ArgumentTypeError(f"the {kind}'s name is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for "~nobody")


def _csv_file(text: str) -> Path:
    """Refuse a place where the marks cannot go, before the time is spent on them."""
    path = _file(text)
    # In `check --csv ann.py bob.py` the name was forgotten, and Ann's work would be overwritten.
    if path.suffix.lower() != ".csv":
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .csv")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path's own raises for a long name)
        raise argparse.ArgumentTypeError(f"there is no folder called {str(path.parent)!r}")
    return path


def _forgive_odd_characters() -> None:
    """Make a stray byte only a wrong answer, and a letter that the terminal lacks a "?"."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


@contextmanager
def _plain_errors(parser: argparse.ArgumentParser, status: int = _REFUSED) -> Iterator[None]:
    """End with one line, and no traceback, for a bad path or Ctrl+C."""
    _forgive_odd_characters()
    try:
        yield
    except (OSError, ValueError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        parser.exit(status, f"bjwidgets: {message}\n")
    except KeyboardInterrupt:
        parser.exit(_INTERRUPTED, "bjwidgets: stopped\n")


# The homework's modules are imported by the command that needs them, so the others start at once.


def _play_classic(parser: argparse.ArgumentParser, seed: int | None, work: Path | None) -> None:
    if work is None:
        _forgive_odd_characters()
        classic.main(seed)
        return
    from bjwidgets.homework.playing import play_with

    with _plain_errors(parser, status=1):
        play_with(work, seed)


def _write_homework(parser: argparse.ArgumentParser, folder: Path) -> None:
    from bjwidgets.homework.starter import write_starter

    with _plain_errors(parser):
        paths = write_starter(folder)
    for path in paths:
        print(f"Wrote {path}")
    print("Write the functions in either file. To see which pass, run: bjwidgets check FILE")


def _check(parser: argparse.ArgumentParser, paths: list[Path], csv: Path | None) -> None:
    from bjwidgets.homework.checking import check_files, checks_csv

    with _plain_errors(parser):
        reports = check_files(paths)
        passed = sum(report.passed for report in reports)
        print(*reports, sep="\n\n")
        if len(reports) > 1:
            print(f"\n{passed} of {counted(len(reports), 'file')} passed every check.")
        if csv is not None:
            csv.write_bytes(checks_csv(reports))
    if passed < len(reports):
        parser.exit(1)


def _mark(parser: argparse.ArgumentParser, folder: Path, rules: Rules, csv: Path | None) -> None:
    from bjwidgets.homework.marking import mark

    with _plain_errors(parser):
        marks = mark(folder, rules)
        print(marks)
        if csv is not None:
            csv.write_bytes(marks.to_csv())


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
