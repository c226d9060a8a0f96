"""The ports of a crowd's kernels, and the sockets of their pages."""

import json
import socket
from unittest.mock import Mock, create_autospec

import pytest
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from traitlets.utils.importstring import import_item

from bjwidgets.server import VisitorKernels
from tests.harness import REPO


def next_ports(kernels):
    """Return the five ports that the next kernel would get."""
    manager, *_ = kernels.pre_start_kernel(None, {})
    assert not manager.cache_ports  # or Jupyter would choose again
    return manager.ports


def test_no_port_is_taken_already_shared_or_one_that_the_system_hands_out(monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 0)
    # Both servers start from the same port, so the second finds its first choice taken.
    taken = next_ports(VisitorKernels())[0]
    kernels = VisitorKernels()
    with socket.create_server(("127.0.0.1", taken)):
        chosen = [port for _ in range(30) for port in next_ports(kernels)]
    assert len(set(chosen) - {taken}) == 30 * 5
    assert 1024 <= min(chosen) < max(chosen) < 32768


@pytest.mark.parametrize("config", ["voila.json", "binder/jupyter_server_config.json"])
def test_a_pages_socket_sends_each_message_at_once(config, monkeypatch):
    server, *_ = json.loads((REPO / config).read_text()).values()
    connection = import_item(server["kernel_websocket_connection_class"])
    handler = create_autospec(KernelWebsocketHandler, instance=True)
    handler.ws_connection = Mock()
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "connect", lambda _: "connected")
    assert connection(websocket_handler=handler).connect() == "connected"
    handler.set_nodelay.assert_called_once_with(True)
