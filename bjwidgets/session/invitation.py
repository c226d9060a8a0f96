"""Links that bring other people to a game."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple
from urllib.parse import quote, urlencode, urljoin, urlsplit

from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.session import network

_BINDER_PAGE: Final = "voila/render/notebooks/play.ipynb"
#: A notebook has no page of its own, so its links are for the `bjwidgets` command.
_USUAL_PAGE: Final = "http://localhost:8866/"
NO_LINK: Final = (
    "There is no link to give from here. In JupyterLab and on Binder, a working link carries a "
    "token that lets its holder run code on the server."
    if HAS_SERVER
    else "Sharing a table needs a server, and this one runs in your browser alone."
)


class Invitation(NamedTuple):
    """A link, whether other devices can open it, and other addresses that this computer has."""

    link: str
    reaches_others: bool
    other_hosts: list[str]


def can_invite() -> bool:
    """Say whether this is standalone Voilà, which serves one page and runs no visitor's code."""
    path = os.environ.get("SCRIPT_NAME")
    return HAS_SERVER and path is not None and path == os.environ.get("VOILA_BASE_URL")


def page_beside(notebook_url: str) -> str:
    """Return the address of the table that goes with a notebook, or "" if it is not known."""
    return "" if HAS_SERVER else urljoin(notebook_url, "../../")  # from notebook/APP/index.html


def notebook_beside(page_url: str) -> str:
    """Return the address of the notebook that goes with a table, or "" if it has none."""
    if HAS_SERVER or not page_url:
        return ""
    return urljoin(page_url, "notebook/")


def link_to(page_url: str, parameters: Mapping[str, str]) -> Invitation:
    """Return a link that opens the page with some parameters, for anyone and with no token."""
    query, env = urlencode(parameters, safe=":,"), os.environ
    if not HAS_SERVER:  # the site serves anyone who can reach it
        return _reachable(page_url, query)
    if request := env.get("BINDER_REQUEST"):  # each visitor launches a server of their own
        launch = urljoin(env.get("BINDER_LAUNCH_HOST") or "https://mybinder.org/", request)
        path = quote(f"{_BINDER_PAGE}?{query}".rstrip("?"), safe="")
        return Invitation(f"{launch}?urlpath={path}", True, [])
    if own := env.get("JUPYTERHUB_SERVICE_PREFIX"):
        anyones = f"{env.get('JUPYTERHUB_BASE_URL', '/')}hub/user-redirect/"
        page_url = page_url.replace(own, anyones, 1)
    return _reachable(page_url or _USUAL_PAGE, query)


@lru_cache(maxsize=8)
def _reachable(page_url: str, query: str) -> Invitation:
    """Return a link, from the address at which this visitor sees the page."""
    url = urlsplit(page_url)._replace(query=query, fragment="")
    if not network.is_loopback(url.hostname or ""):
        return Invitation(url.geturl(), True, [])
    hosts = (
        network.local_addresses() if can_invite() and network.listens_widely(url.port or 80) else []
    )
    if hosts:
        url = url._replace(netloc=f"{hosts[0]}:{url.port or 80}")
    return Invitation(url.geturl(), bool(hosts), hosts[1:])
