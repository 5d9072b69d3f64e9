import pytest
from cluster_rig import Rig, Site


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    with rig.stack:
        yield rig


@pytest.fixture
def broker(rig):
    return rig.broker()


@pytest.fixture
def site(rig, broker):
    """A server and one worker, each with one thread."""
    return Site(rig, broker.url, 1)
