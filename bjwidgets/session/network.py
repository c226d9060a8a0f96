"""The server behind this kernel, and where other devices can reach it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from bjwidgets.core.platform import HAS_SERVER

if HAS_SERVER:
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
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not (is_loopback(each) or ip_address(each).is_link_local)]
    # 172.… is most often a bridge to containers, which no phone can reach.
    return sorted(
        usable, key=lambda each: (each.startswith("172."), not each.startswith("192.168."))
    )


def listens_widely(port: int) -> bool:
    """Say whether the server that started this kernel takes other devices' calls on `port`."""
    for process in psutil.Process().parents():
        # Before psutil 6, which Colab has yet to take up, the method had the second name.
        list_sockets = getattr(process, "net_connections", None) or process.connections
        try:
            sockets = list_sockets("tcp")
        except psutil.Error:
            continue
        bound = [
            s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN and s.laddr.port == port
        ]
        if bound:
            return any(map(is_wildcard, bound))
    return False


def where_to_open(ip: str, port: int) -> str:
    """Return the lines that tell whoever serves on this address which one to open."""
    hosts = (local_addresses() if is_wildcard(ip) else [ip]) or ["127.0.0.1"]
    lines = [f"The table is at http://{f'[{h}]' if ':' in h else h}:{port}/" for h in hosts]
    if not is_loopback(hosts[0]):
        lines.append("Open it and choose Invite, then Share. Anyone on this network can reach it.")
    return "\n".join(lines)


def server_started() -> float:
    """Return the time at which the server that started this kernel was itself started."""
    if not HAS_SERVER:
        return 0
    for process in psutil.Process().parents():
        with suppress(psutil.Error):
            if "ipykernel_launcher" not in process.cmdline():  # on Windows a kernel has a wrapper
                return process.create_time()
    return 0
