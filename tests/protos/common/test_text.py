import pytest

from device_agent_protos.common.negation import negations_in
from device_agent_protos.common.quotations import quotation_spans


@pytest.mark.parametrize(
    ("claim", "quotations"),
    [
        ("«A» is above 《B》", ["«A»", "《B》"]),
        ("the driver's tab shows 'Don't ask'", ["'Don't ask'"]),
        ("\"Wi-Fi\"'s switch is below 'Data'", ['"Wi-Fi"', "'Data'"]),
        ('the 10" screen shows "Map"', ['"Map"']),
        ("WiFi\"已连接\"和Tab'设置'", ['"已连接"', "'设置'"]),
        ('"A is never closed', []),
    ],
)
def test_apostrophes_and_inch_signs_are_not_quotation_marks(claim, quotations):
    assert [claim[start:stop] for start, stop in quotation_spans(claim)] == quotations


@pytest.mark.parametrize(
    ("label", "negations"),
    [("NOT now", {"not"}), ("Don’t allow", {"n't"}), ("尚未连接", {"尚未"}), ("Notes", set())],
)
def test_negations_are_found_as_whole_words(label, negations):
    assert negations_in(label) == negations
