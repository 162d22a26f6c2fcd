"""The simulator draws text that is not ASCII, with the fonts that it carries."""

import pytest

from device_agent._simulator.ui.fonts import font_for


@pytest.mark.parametrize("text", ["äöüßéèçñåøŁőřğ", "Việt", "Москва", "蓝牙北京，。"])
def test_no_letter_is_drawn_as_a_box(text):
    font = font_for(text, 24)
    box = bytes(font.getmask("\ue000"))
    assert [letter for letter in text if bytes(font.getmask(letter)) == box] == []


@pytest.mark.parametrize(("locale", "word"), [("de-DE", "Kühlung"), ("zh-CN", "座椅加热")])
def test_the_judge_reads_a_translated_page_from_its_pixels(car, drive, locale, word):
    car.state.locale, car.state.screen = locale, "climate"
    assert drive(car, no_hierarchy=True).check(f'"{word}" is visible')
