"""A program written against a release keeps working."""

from tests.compatibility.surface import RELEASED, surface

PINNED = set(RELEASED.read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_released_is_gone_or_changed():
    assert sorted(PINNED - surface()) == []


def test_nothing_is_added_by_accident():
    assert sorted(surface() - PINNED) == [], "if meant: python -m tests.compatibility.surface"
