"""Every test gets servers of its own, which must still stop cleanly when it ends."""

import contextlib
import itertools
import signal

import pytest

from harness import Server

# A shell starts background jobs with SIGINT ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def start_server(tmp_path):
    """start_server(*flags) is a running Server."""
    numbers = itertools.count(1)
    with contextlib.ExitStack() as stack:

        def start(*flags, **popen):
            server = Server(tmp_path / f"server{next(numbers)}", *flags, **popen)
            stack.callback(server.close)
            return server

        yield start


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def wire(server):
    return server.connect()
