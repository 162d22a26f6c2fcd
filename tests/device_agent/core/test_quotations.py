import pytest

from device_agent._core.quotations import has_empty_quotation


@pytest.mark.parametrize("claim", ['"" is not visible', "the title is ' '", "没有“”", '没有""'])
def test_an_empty_quotation_is_noticed(claim):
    assert has_empty_quotation(claim)


@pytest.mark.parametrize(
    "claim",
    ['"Yes!" "(No)" are shown', '"Results for "pizza"" is shown', "the drivers' 'Seat' tab is on"],
)
def test_marks_that_only_meet_are_no_empty_quotation(claim):
    assert not has_empty_quotation(claim)
