import pytest

from club.rig import ADMIN_KEY, sign_up


@pytest.fixture
def start_club(start_server, tmp_path):
    """Like start_server, with an admin."""
    key = tmp_path / "admin-key"
    key.write_text(ADMIN_KEY + "\n")
    return lambda *flags: start_server("--admin-key-file", key, *flags)


@pytest.fixture
def server(start_club):
    return start_club()


@pytest.fixture
def ann(server):
    return sign_up(server, "Ann")


@pytest.fixture
def bo(server):
    return sign_up(server, "Bo")
