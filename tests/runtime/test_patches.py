"""Each patch is still needed, and still takes hold. A failure means that upstream has changed."""

import pytest
from streamlit import net_util
from streamlit.web.server import server_util

from bayesss.dashboard.runtime.patches import keep_server_offline


@pytest.fixture
def unpatched(monkeypatch):
    """Lookups that only note that they were made."""
    made = []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda name=lookup: made.append(name))
    return made


def test_an_unknown_origin_causes_no_lookup_of_the_servers_address(unpatched):
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert sorted(unpatched) == ["get_external_ip", "get_internal_ip"]
    unpatched.clear()
    keep_server_offline()
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert unpatched == []
