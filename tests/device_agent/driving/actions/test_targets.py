"""Targets that are easy to get wrong: lone signs, mirrored switches and views off the screen."""

import pytest

from device_agent import ClaimFailed, ClaimInconclusive, ClaimNotPassed
from device_agent._simulator.ui.display import Slide
from tests.support.driving import delivered
from tests.support.screens import Canvas


def canvas_for(car, ground="#14181f"):
    return Canvas(*car.displays[0].size, ground)


@pytest.mark.parametrize("no_hierarchy", [False, True], ids=["hierarchy", "pixels"])
def test_a_lone_sign_names_the_button_that_shows_it(car, drive, no_hierarchy):
    car.state.open("climate")
    unit = drive(car, no_hierarchy=no_hierarchy)
    for sign in ("-", "+", "−"):
        unit.tap(sign)
    assert delivered(car) == [("tap", "Cooler"), ("tap", "Warmer"), ("tap", "Cooler")]


def test_a_sign_in_a_text_is_no_button_and_two_buttons_are_ambiguous(car, drive):
    canvas, unit = canvas_for(car), drive(car, no_hierarchy=True)
    canvas.text("Wi-Fi   Outside -3.5 C", 60, 500, size=36)
    car.replay([Slide(canvas.pixels)])
    with pytest.raises(ClaimNotPassed):
        unit.tap("-", wait=0)
    for top, label in ((100, "Fan"), (260, "Volume")):
        canvas.text(label, 60, top + 12, size=36)
        for left, text in ((500, "-"), (620, "3"), (740, "+")):
            if text != "3":
                canvas.draw.rounded_rectangle((left - 28, top, left + 48, top + 72), 12, "#345")
            canvas.text(text, left, top + 10, size=44)
    car.replay([Slide(canvas.pixels)])
    with pytest.raises(ClaimInconclusive, match="2 places match"):
        unit.tap("-", wait=0)
    assert not car.inputs


@pytest.mark.parametrize(("ground", "ink"), [("#14181f", "#eee"), ("#f4f4f6", "#111")])
def test_a_mirrored_switch_that_is_off_is_not_already_on(car, drive, ground, ink):
    canvas = canvas_for(car, ground)
    for row, (label, on) in enumerate((("Bluetooth", False), ("Hotspot", True), ("Sync", False))):
        top, right = 150 + 130 * row, canvas.image.width - 50
        canvas.draw.text((right, top + 22), label, ink, anchor="rm", font_size=32)
        canvas.draw.rounded_rectangle((50, top, 128, top + 44), 22, "#2f7df6" if on else "#5b616b")
        knob = 55 if on else 89
        canvas.draw.ellipse((knob, top + 5, knob + 34, top + 39), "#f0f0f0")
    car.replay([Slide(canvas.pixels)])
    # The picture ignores a tap, so only a misreading could let the step pass.
    with pytest.raises(ClaimNotPassed, match=r"still off after a tap|whether .* is on or off"):
        drive(car, no_hierarchy=True).turn_on("Bluetooth", wait=0)


def test_a_view_wholly_off_the_screen_is_neither_tapped_nor_scrolled_to(car, unit):
    canvas = canvas_for(car)
    width, height = canvas.image.size
    places = {"Radio": canvas.text("Radio", 60, 60, size=36), "Wipe": (60, height + 40, 300, 999)}
    rows = "".join(
        '<node text="{}" clickable="true" enabled="true" bounds="[{},{}][{},{}]"/>'.format(t, *box)
        for t, box in places.items()
    )
    root = f'<node package="com.example.page" bounds="[0,0][{width},{height}]">{rows}</node>'
    car.replay([Slide(canvas.pixels, f'<hierarchy rotation="0">{root}</hierarchy>')])
    assert unit.scroll_to("Radio").decided_by == "hierarchy"
    with pytest.raises(ClaimFailed, match='no "Wipe"'):
        unit.tap("Wipe", wait=0)
    assert not car.inputs
    with pytest.raises(ClaimFailed, match="after scrolling down to the end"):
        unit.scroll_to("Wipe")
    assert [kind for kind, _ in delivered(car)] == ["swipe"]
