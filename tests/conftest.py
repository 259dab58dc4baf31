"""Which whole files are left out of `make quick`."""

import pytest

_SLOW = ("tests/browser/", "tests/engine/test_sweep.py", "tests/engine/test_against_oracle.py")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(_SLOW):
            item.add_marker(pytest.mark.slow)
