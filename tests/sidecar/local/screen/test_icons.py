"""What it takes for an icon to be absent."""

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.lamps import draw_lamp
from tests.support.screens import Canvas


def bar(*icons):
    canvas = Canvas(640, 360)
    canvas.text("Library", 40, 28)
    canvas.text("Nothing has been played yet", 160, 180)
    for index, name in enumerate(icons):
        canvas.image.paste("white", (570 - 70 * index, 24), icon_mask(name, 36))
    return canvas


def test_an_icon_is_absent_when_every_icon_has_another_name():
    assert verdict(bar("bluetooth"), "no search icon is visible") == "pass"
    assert verdict(bar("bluetooth"), "no Bluetooth icon is visible") == "fail"


def test_an_icon_without_a_name_may_be_the_one():
    canvas = bar("bluetooth")
    draw_lamp(canvas, "unknown", "white", 500, 24, size=36)
    assert verdict(canvas, "no search icon is visible") == "inconclusive"


def test_stripes_are_no_flat_ground():
    canvas = Canvas(640, 360)
    for y in range(360):
        canvas.draw.line((0, y, 640, y), (40 + y % 7 * 6, 20, 60))
    canvas.text("Library", 40, 28)
    assert verdict(canvas, "a search icon is visible") == "inconclusive"
