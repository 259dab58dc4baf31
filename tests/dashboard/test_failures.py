from streamlit.testing.v1 import AppTest

from bayesss import CalculationError, Study
from tests.server import ROOT

# The navigation finds pages/ beside the running script.
SCRIPT = "from bayesss.dashboard import shell\nshell.run({'results': 'Results'})"


def test_a_failed_calculation_is_a_message_and_no_number(monkeypatch, tmp_path):
    def failing(study, **counts):
        raise CalculationError("mass is missing")

    monkeypatch.setattr(Study, "posterior", failing)
    (tmp_path / "pages").symlink_to(ROOT / "pages")
    (tmp_path / "app.py").write_text(SCRIPT)
    page = AppTest.from_file(tmp_path / "app.py", default_timeout=60)
    page.session_state["result.tested"], page.session_state["result.positive"] = 30, 3
    shown = " ".join(element.proto.body for element in page.run().get("html"))
    assert not page.exception
    assert "mass is missing" in shown
    assert "True prevalence" not in shown
