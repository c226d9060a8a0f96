"""Links that bring other people to a game."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple
from urllib.parse import quote, urlencode, urljoin, urlsplit

from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.locale import Currency, phrase
from bjwidgets.session import network

_BINDER_PAGE: Final = "voila/render/notebooks/play.ipynb"
#: A notebook has no page of its own, so its links are for the `bjwidgets` command.
_USUAL_PAGE: Final = "http://localhost:8866/"
_LINK_WOULD_BE_UNSAFE: Final = phrase(
    "There is no link to give from here. In JupyterLab and on Binder, a working link carries a "
    "token that lets its holder run code on the server."
)
_NO_SERVER: Final = phrase(
    "Sharing a table needs a server, and this one runs in your browser alone."
)
NO_LINK: Final = _LINK_WOULD_BE_UNSAFE if HAS_SERVER else _NO_SERVER


class Invitation(NamedTuple):
    """A link, whether other devices can open it, and other addresses that this computer has."""

    link: str
    reaches_others: bool
    other_hosts: list[str]


def can_invite() -> bool:
    """Say whether this is standalone Voilà, which serves one page and runs no visitor's code."""
    # Only standalone Voilà serves its page at its own base address.
    path = os.environ.get("SCRIPT_NAME")
    return HAS_SERVER and path is not None and path == os.environ.get("VOILA_BASE_URL")


def page_beside(notebook_url: str) -> str:
    """Return the address of the table that goes with a notebook, or "" if it is not known."""
    if HAS_SERVER:
        return ""
    return urljoin(notebook_url, "../../")  # on the static site it is notebook/APP/index.html


def notebook_beside(page_url: str) -> str:
    """Return the address of the notebook that goes with a table, or "" if it has none."""
    if HAS_SERVER or not page_url:
        return ""
    return urljoin(page_url, "notebook/")


class Links:
    """Makes links to the page at `page_url`, which is known once a browser has arrived."""

    def __init__(self) -> None:
        self.page_url = ""
        #: The visitor's currency, so that a class that must play for points is never shown money.
        self.currency = Currency.USD

    def to(self, parameters: Mapping[str, str]) -> Invitation:
        """Return a link that opens the page with some parameters, in the visitor's currency."""
        if self.currency is not Currency.USD:
            parameters = {**parameters, "currency": self.currency}
        return link_to(self.page_url, parameters)


def link_to(page_url: str, parameters: Mapping[str, str]) -> Invitation:
    """Return a link that opens a page with some parameters, for anyone and with no token."""
    query = urlencode(parameters, safe=":,")
    if not HAS_SERVER:  # the static site serves anyone who can reach it
        return _reachable(page_url, query)
    if os.environ.get("BINDER_REQUEST"):
        return _binder_launch(query)
    return _reachable(_for_any_hub_user(page_url) or _USUAL_PAGE, query)


def _binder_launch(query: str) -> Invitation:
    """Return a link by which each visitor launches a server of their own on Binder."""
    host = os.environ.get("BINDER_LAUNCH_HOST") or "https://mybinder.org/"
    launch = urljoin(host, os.environ["BINDER_REQUEST"])
    page = f"{_BINDER_PAGE}?{query}" if query else _BINDER_PAGE
    return Invitation(f"{launch}?urlpath={quote(page, safe='')}", True, [])


def _for_any_hub_user(page_url: str) -> str:
    """On a JupyterHub, turn this user's address into one that leads each to their own server."""
    own_prefix = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    if not own_prefix:
        return page_url
    hub = os.environ.get("JUPYTERHUB_BASE_URL", "/")
    return page_url.replace(own_prefix, f"{hub}hub/user-redirect/", 1)


@lru_cache(maxsize=8)  # asking the system about its network is too slow for every draw
def _reachable(page_url: str, query: str) -> Invitation:
    """Return a link, from the address at which this visitor sees the page.

    If that is "localhost", but the server takes calls from the network too, the link has this
    computer's address on the network instead.
    """
    url = urlsplit(page_url)._replace(query=query, fragment="")
    if not network.is_loopback(url.hostname or ""):
        return Invitation(url.geturl(), True, [])
    port = url.port or 80
    hosts = []
    if can_invite() and network.listens_widely(port):
        hosts = network.local_addresses()
    if not hosts:
        return Invitation(url.geturl(), False, [])
    url = url._replace(netloc=f"{hosts[0]}:{port}")
    return Invitation(url.geturl(), True, hosts[1:])
