"""The rules of matching in Chinese, which the test font cannot draw."""

import pytest

from device_agent_sidecar.local.checks.search.text_rules import CERTAIN, NEVER, UNCLEAR, standing


@pytest.mark.parametrize(
    ("before", "text", "after", "expected"),
    [
        ("蓝牙已", "连接", "", CERTAIN),
        ("未", "连接", "", NEVER),
        ("蓝牙尚未", "连接", "", NEVER),
        ("无法", "连接", "", NEVER),
        ("", "连接", "失败", UNCLEAR),
        ("断开", "连接", "", UNCLEAR),
        ("未找到设备，请", "连接", "", CERTAIN),
        ("剩余", "22", "公里", CERTAIN),
        ("剩余", "22", ".5公里", NEVER),
        ("剩余1", "22", "公里", NEVER),
    ],
)
def test_neighbouring_characters_can_reverse_or_swallow_a_text(before, text, after, expected):
    assert standing(before, text, after)[0] == expected
