"""However the server ends, no kernel stays behind."""

import ctypes
import signal
import socket
import sys
import time

import psutil
import pytest

from tests import harness

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans so")

PR_SET_CHILD_SUBREAPER = 36
#: Seconds for a kernel to end once its server has.
PATIENCE = 20


@pytest.fixture(autouse=True)
def _adopt_orphans():
    """Adopt the server's orphans, as a Linux desktop does. ipykernel notices only if init does."""
    prctl = ctypes.CDLL(None).prctl
    assert prctl(PR_SET_CHILD_SUBREAPER, 1) == 0
    yield
    prctl(PR_SET_CHILD_SUBREAPER, 0)


@pytest.fixture(autouse=True)
def _heed_ctrl_c():
    """Tests that run in the background ignore Ctrl+C, and the server would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def first_kernel(server):
    """Return a kernel as soon as it is launched, long before it is ready."""
    deadline = time.monotonic() + harness.TIMEOUT
    while not server.kernels():
        assert time.monotonic() < deadline, server.log
        time.sleep(0.01)
    return server.kernels()[0]


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_kernel_that_is_still_starting_ends_with_the_server(ending):
    with (
        harness.voila_server() as server,
        socket.create_connection((harness.HOST, server.port)) as visitor,
    ):
        visitor.sendall(f"GET / HTTP/1.1\r\nHost: {harness.HOST}\r\n\r\n".encode())
        kernel = first_kernel(server)
        voila = kernel.parent()
        voila.send_signal(signal.Signals[ending])
        voila.wait(harness.TIMEOUT)

        _, left_behind = psutil.wait_procs([kernel], timeout=PATIENCE)
        for process in left_behind:
            process.kill()
        assert left_behind == []
