import contextlib
import io
import os
import shlex
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest

from harness import ROOT
from queenstone import Client
from queenstone.cli import main

from .clubhouse import ADMIN_KEY
from .forms import open_client
from .relay import Relay

KEY = "a key that is long enough to be one"


@pytest.fixture(autouse=True)
def no_outside_server(monkeypatch, tmp_path):
    """Without a port of its own, a client under test would reach whatever is on the usual one."""
    for name in ("HOST", "KEY", "SECRET", "ADMIN_KEY"):
        monkeypatch.delenv(f"QUEENSTONE_{name}", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("QUEENSTONE_PORT", "unset")


@pytest.fixture
def port(server, monkeypatch):
    monkeypatch.setenv("QUEENSTONE_PORT", str(server.port))
    return server.port


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request, port):
    """Opens clients. A test that uses it runs once with each form."""
    with contextlib.ExitStack() as stack:
        yield lambda **settings: open_client(request.param, stack, **{"timeout": 60, **settings})


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def blocking(port):
    with Client(timeout=60) as client:
        yield client


@pytest.fixture
def relay(port):
    with contextlib.closing(Relay(port)) as relay:
        yield relay


@pytest.fixture
def tls_relay(port, tmp_path):
    certificate, key = tmp_path / "proxy.crt", tmp_path / "proxy.key"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test"
    where = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *where], check=True, capture_output=True)
    proxy = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    proxy.load_cert_chain(certificate, key)
    with contextlib.closing(Relay(port, proxy)) as relay:
        yield relay.port, certificate


@pytest.fixture
def keyed_server(start_server, tmp_path):
    (tmp_path / "server.key").write_text(KEY)
    (tmp_path / "server.key").chmod(0o600)
    return start_server("--key-file", str(tmp_path / "server.key")).port, KEY


@pytest.fixture
def club_server(start_server, tmp_path):
    (tmp_path / "admin.key").write_text(ADMIN_KEY)
    (tmp_path / "admin.key").chmod(0o600)
    return start_server("--admin-key-file", tmp_path / "admin.key")


@pytest.fixture
def environment(port):
    """For a child process that runs qstone or imports the library."""
    client = ROOT / "clients/python"
    path = os.pathsep.join([str(client), os.path.dirname(sys.executable), os.environ["PATH"]])
    return os.environ | {"PATH": path, "PYTHONPATH": str(client / "src")}


@pytest.fixture
def qstone(port, tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, which is far quicker than starting one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(command, stdin="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        try:
            outcome = main(shlex.split(command))
        except SystemExit as exit:
            outcome = exit.code
        out, err = capsys.readouterr()
        assert outcome == status, err
        return SimpleNamespace(out=out, err=err)

    return run
