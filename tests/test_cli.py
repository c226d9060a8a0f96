"""The `bjwidgets` command, from the checkout and from a wheel."""

import json
import socket
import subprocess
import sys
from importlib.metadata import version
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from bjwidgets.cli import main
from tests import harness

SETTINGS = json.loads((harness.REPO / "voila.json").read_text())
#: Opens an address directly, whatever proxy the environment names.
fetch = build_opener(ProxyHandler({})).open


def refusal(capsys, *argv: str) -> str:
    """Run the command, which must fail, and return what it said."""
    with pytest.raises(SystemExit) as stopped:
        main(argv)
    assert stopped.value.code
    return capsys.readouterr().err


def assert_serves_the_table(server: harness.Server) -> psutil.Process:
    """Check the page and its settings, and return the kernel that made it."""
    with fetch(server.url, timeout=harness.TIMEOUT) as response:
        html = response.read().decode()
    assert "<title>Blackjack</title>" in html
    assert "Your table is coming" in html
    assert "Dein Tisch ist gleich bereit" in html
    assert "application/vnd.jupyter.widget-view+json" in html, server.log
    for name, value in SETTINGS["Voila"]["tornado_settings"]["headers"].items():
        assert response.headers[name] == value
    [kernel] = server.kernels()
    return kernel


@pytest.mark.parametrize("port", ["", "abc", "0", "-1", "65536", "80.5", "²"])
def test_bad_port_is_refused(capsys, port):
    assert "not a whole number from 1 to 65535" in refusal(capsys, f"--port={port}")


def test_busy_port_is_refused(capsys):
    with socket.create_server((harness.HOST, 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1 port {port}: " in refusal(capsys, f"--port={port}")


@pytest.mark.parametrize(("ip", "reason"), [("", "is empty"), ("127..1", "No such address")])
def test_bad_address_is_refused(capsys, ip, reason):
    assert reason in refusal(capsys, f"--ip={ip}")


def test_version_does_not_load_voila():
    command = [sys.executable, "-X", "importtime", "-m", "bjwidgets", "--version"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout == f"bjwidgets {version('bjwidgets')}\n"
    assert "voila" not in result.stderr


def test_serves_on_loopback_whatever_the_directory_and_kernelspecs_hold(tmp_path):
    (tmp_path / "voila.json").write_text('{"Voila": {"base_url": "/elsewhere/"}}')
    spec = tmp_path / "kernels" / "python3" / "kernel.json"
    spec.parent.mkdir(parents=True)
    other = {"argv": [str(tmp_path / "no-python")], "display_name": "Other", "language": "python"}
    spec.write_text(json.dumps(other))
    env = {"JUPYTER_PATH": str(tmp_path), "PATH": ""}
    with harness.serve([sys.executable, "-m", "bjwidgets"], tmp_path, env=env) as server:
        kernel = assert_serves_the_table(server)
        assert harness.evaluate(kernel, "__import__('sys').prefix") == sys.prefix
        sockets = kernel.parent().net_connections()
        listening = [each for each in sockets if each.status == psutil.CONN_LISTEN]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        assert f"The table is at http://127.0.0.1:{server.port}/" in server.log
        with pytest.raises(HTTPError, match="403"):
            fetch(server.at("api/kernels"))
        with pytest.raises(HTTPError, match="403"):
            fetch(server.at("voila/files/play.ipynb"))


def test_wheel_serves_the_page_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    site = tmp_path / "site"
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, harness.REPO], check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *offline, "--target", site, wheel], check=True)
    assert (site / "bjwidgets" / "py.typed").exists()
    assert (site / "bjwidgets" / "locale" / "de.po").exists()

    [script] = site.glob("*/bjwidgets.exe" if sys.platform == "win32" else "bin/bjwidgets")
    with harness.serve([str(script)], tmp_path, env={"PYTHONPATH": str(site)}) as server:
        kernel = assert_serves_the_table(server)
        assert harness.evaluate(kernel, "__import__('bjwidgets').__file__").startswith(str(site))
        assert kernel.cwd().startswith(str(site))


def test_binder_has_the_same_headers_timeouts_and_template():
    binder = json.loads((harness.REPO / "binder" / "jupyter_server_config.json").read_text())
    headers = SETTINGS["Voila"]["tornado_settings"]["headers"]
    assert binder["ServerApp"]["tornado_settings"]["headers"] == headers
    for section in "VoilaExecutor", "VoilaExporter":
        assert binder[section] == SETTINGS[section]
