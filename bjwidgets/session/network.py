"""The server behind this kernel, and where other devices can reach it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from bjwidgets.core.platform import HAS_SERVER

if HAS_SERVER:  # a kernel inside a browser has no psutil
    import psutil


def is_loopback(host: str) -> bool:
    """Say whether a host name or address can mean only this computer."""
    try:
        return ip_address(host).is_loopback or is_wildcard(host)
    except ValueError:
        return host.lower() == "localhost"


def is_wildcard(address: str) -> bool:
    """Say whether listening on this address means listening on all of them."""
    return address in ("0.0.0.0", "::")


def local_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, the likeliest for a home or school network first."""
    working = {name for name, link in psutil.net_if_stats().items() if link.isup}
    found: list[str] = []
    for name, addresses in psutil.net_if_addrs().items():
        if name in working:
            found += [each.address for each in addresses if each.family == socket.AF_INET]
    usable = [address for address in found if _can_be_reached(address)]
    return sorted(usable, key=_rank)


def _can_be_reached(address: str) -> bool:
    return not is_loopback(address) and not ip_address(address).is_link_local


def _rank(address: str) -> int:
    """Return a number that is lower for an address that a phone is likelier to reach."""
    if address.startswith("192.168."):
        return 0  # a home or school router's network
    if address.startswith("172."):
        return 2  # most often a bridge to containers
    return 1


def listens_widely(port: int) -> bool:
    """Say whether the server that started this kernel takes other devices' calls on `port`."""
    for process in psutil.Process().parents():
        # Before psutil 6, which Colab has yet to take up, the method had the second name.
        list_sockets = getattr(process, "net_connections", None) or process.connections
        try:
            sockets = list_sockets("tcp")
        except psutil.Error:
            continue
        listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
        addresses = [each.ip for each in listening if each.port == port]
        if addresses:
            return any(is_wildcard(address) for address in addresses)
    return False


def where_to_open(ip: str, port: int) -> str:
    """Return the lines that tell whoever serves on this address which one to open."""
    hosts = [ip]
    if is_wildcard(ip):
        hosts = local_addresses() or ["127.0.0.1"]
    lines = [f"The table is at {_url(host, port)}" for host in hosts]
    if not is_loopback(hosts[0]):
        lines.append("Open it and choose Invite, then Share. Anyone on this network can reach it.")
    return "\n".join(lines)


def _url(host: str, port: int) -> str:
    is_ipv6 = ":" in host
    if is_ipv6:
        host = f"[{host}]"
    return f"http://{host}:{port}/"


def server_started() -> float:
    """Return the time at which the server that started this kernel was itself started."""
    if not HAS_SERVER:
        return 0
    for process in psutil.Process().parents():
        with suppress(psutil.Error):
            if "ipykernel_launcher" not in process.cmdline():  # on Windows a kernel has a wrapper
                return process.create_time()
    return 0
