"""Browsers are slow to start, so the tests share one. Each visit must leave its console empty."""

import pytest
from bad_network import BadNetwork
from browser import DESKTOP, Page, launch


@pytest.fixture(scope="session")
def shared_browser():
    with launch() as driver:
        yield driver


@pytest.fixture
def server(start_server):
    return start_server("--http-port", "0", "--threads", "1")


@pytest.fixture
def network(server):
    """network() is a new BadNetwork in front of the server."""
    relays = []

    def make():
        relays.append(BadNetwork(server))
        return relays[-1]

    yield make
    for relay in relays:
        relay.close()


@pytest.fixture
def visit(shared_browser, server, network):  # so that a page is closed before its network
    """visit(where) is a Page. Each is another person's, with its own storage."""
    pages = []

    def open_page(where="", size=DESKTOP, at=server):
        pages.append(Page(shared_browser, at, size, len(pages)))
        return pages[-1].go(where)

    yield open_page
    assert [page.close() for page in pages] == [[] for _ in pages]
