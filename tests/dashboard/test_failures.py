import pytest

from bayesss import CalculationError, Plan, Study
from tests.dashboard.pages import html, open_page


@pytest.mark.slow
def test_a_failed_calculation_is_a_message_and_no_number(monkeypatch, tmp_path):
    def failing(study, **counts):
        raise CalculationError("mass is missing")

    monkeypatch.setattr(Study, "posterior", failing)
    counts = {"result.tested": 30, "result.positive": 3}
    shown = html(open_page("results", Plan(), tmp_path, **counts))
    assert "mass is missing" in shown
    assert "True prevalence" not in shown
