def pytest_collection_modifyitems(items):
    """A group runs on one worker from end to end, so it must start first."""
    items.sort(key=lambda item: not item.get_closest_marker("xdist_group"))
