import pytest

from device_agent._core.quotations import has_empty_quotation


@pytest.mark.parametrize("claim", ['"" is not visible', "the title is ' '", "没有“”", '没有""'])
def test_an_empty_quotation_is_noticed(claim):
    assert has_empty_quotation(claim)


@pytest.mark.parametrize("marks", ["„“", "‘’", "＂＂", "``", "«»", "『』", "【】", "《》"])
def test_every_kind_of_quotation_mark_counts(marks):
    assert has_empty_quotation(f"{marks} is not visible")
    assert not has_empty_quotation(f"{marks[0]}A{marks[1]} {marks[0]}B{marks[1]} are shown")


@pytest.mark.parametrize(
    "claim",
    [
        '"Yes!" "(No)" are shown',
        '"Results for "pizza"" is shown',
        "the drivers' 'Seat' tab is on",
        "显示“搜索“北京””",
    ],
)
def test_marks_that_only_meet_are_no_empty_quotation(claim):
    assert not has_empty_quotation(claim)
