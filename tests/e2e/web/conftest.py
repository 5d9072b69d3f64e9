"""Browsers are slow to start, so the tests share one. Each visit must leave its console empty."""

import pytest
from browser import DESKTOP, Page, launch


@pytest.fixture(scope="session")
def shared_browser():
    with launch() as driver:
        yield driver


@pytest.fixture
def server(start_server):
    return start_server("--http-port", "0", "--threads", "1")


@pytest.fixture
def visit(shared_browser, server):
    """visit(where) is a Page. Each is another person's, with its own storage."""
    pages = []

    def open_page(where="", size=DESKTOP, at=server):
        pages.append(Page(shared_browser, at, size, len(pages)))
        return pages[-1].go(where)

    yield open_page
    assert [page.close() for page in pages] == [[] for _ in pages]
