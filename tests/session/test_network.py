"""Addresses for other devices, on a made-up network: the tests themselves stay on loopback."""

import socket
from types import SimpleNamespace as Fake

import psutil
import pytest

from bjwidgets.session import network
from bjwidgets.session.invitation import _reachable, link_to

LINKS = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.9", "off": "10.0.0.2"}


@pytest.fixture(autouse=True)
def _network(monkeypatch):
    addresses = {name: [Fake(family=socket.AF_INET, address=ip)] for name, ip in LINKS.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    stats = {name: Fake(isup=name != "off") for name in LINKS}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    _reachable.cache_clear()


def test_a_room_prints_its_addresses():
    first, second, advice = network.where_to_open("0.0.0.0", 80).splitlines()
    assert first.endswith("http://192.168.1.9:80/")
    assert second.endswith("http://172.17.0.1:80/")
    assert "Invite" in advice
    assert network.where_to_open("::1", 80) == "The table is at http://[::1]:80/"


@pytest.mark.parametrize(
    ("bound", "page", "host", "reaches_others"),
    [
        ("127.0.0.1", "localhost:8866", "localhost:8866", False),
        ("0.0.0.0", "127.0.0.1:8866", "192.168.1.9:8866", True),
        ("0.0.0.0", "desk.local:8866", "desk.local:8866", True),
    ],
)
def test_the_link_is_one_that_other_devices_can_open(
    monkeypatch, bound, page, host, reaches_others
):
    listening = Fake(status=psutil.CONN_LISTEN, laddr=Fake(ip=bound, port=8866))
    server = Fake(net_connections=lambda _kind: [listening])
    monkeypatch.setattr(psutil.Process, "parents", lambda _process: [server])
    found = link_to(f"http://{page}/", {"table": "CODE"})
    assert found.link == f"http://{host}/?table=CODE"
    assert found.reaches_others == reaches_others
