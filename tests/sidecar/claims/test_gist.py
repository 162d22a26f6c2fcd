"""Two wordings of one thing, and dates in their several forms."""

import pytest

from device_agent_sidecar.claims.dates import date_of
from device_agent_sidecar.claims.gist import gist_of


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Preferred language", "Your preferred languages", True),
        ("距离单位", "Distance unit", True),
        ("未设置API Key", "API key not set", True),
        ("Screen lock", "Lock screen", False),
        ("Sync to phone", "Sync from phone", False),
        ("Bluetooth", "Bluetooth tethering", False),
        ("连接设备", "已连接设备", False),
        ("连接设备", "未连接设备", False),
        ("Preset 1", "Preset 2", False),
    ],
)
def test_texts_say_the_same_only_with_the_same_words_and_mood(one, other, same):
    assert gist_of(one).says_the_same(gist_of(other)) is same


@pytest.mark.parametrize(
    ("shown", "wanted", "answer"),
    [
        ("Jul 4, 2024", "2024年7月4日", True),
        ("4 July 2024", "2024-07-04", True),
        ("Jul 4, 2024", "7月4日", True),
        ("25/12/2024", "Dec 25", True),
        ("Jun 4, 2024", "2024年7月4日", False),
        ("Jul 4, 2023", "2024-07-04", False),
        ("Jul 4", "2024-07-04", None),
        ("04/07/2024", "2024-07-04", None),
    ],
)
def test_dates_compare_across_forms_unless_a_form_leaves_them_open(shown, wanted, answer):
    assert date_of(shown).is_on(date_of(wanted)) is answer


@pytest.mark.parametrize("text", ["Room 12", "2024-13-01", "1.2.3", "12:30"])
def test_other_numbers_are_no_dates(text):
    assert date_of(text) is None
