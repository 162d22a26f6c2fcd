"""Icons that a second witness makes sure of."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.second_looks import seconded
from tests.support.judging import verdict
from tests.support.screens import Canvas


def second_look(name, *strokes):
    canvas = Canvas(200, 200)
    for stroke in strokes:
        canvas.draw.line(stroke, "white", 4)
    return seconded(Scene(canvas.screen(), Reader()), Box(78, 78, 123, 123), (name,), 0.9)


def test_a_bare_shape_confirms_its_own_icon_only():
    upright = (80, 100, 120, 100), (100, 80, 100, 120)
    slanted = (80, 80, 120, 120), (120, 80, 80, 120)
    assert second_look("add", *upright) > 0.97 < second_look("close", *slanted)
    assert second_look("close", *upright) == second_look("add", *slanted) == 0.9


def test_a_star_or_a_dagger_is_no_plus():
    assert second_look("add", (80, 90, 120, 90), (100, 80, 100, 120)) == 0.9
    assert second_look("add", (80, 100, 120, 100), (100, 80, 100, 120), (84, 84, 116, 116)) == 0.9


def test_a_large_pause_is_never_absent():
    canvas = Canvas(800, 660, "white")
    canvas.text("Amber Avenue", 300, 120, size=20, colour="black")
    for x in (363, 413):
        canvas.draw.rectangle((x, 540, x + 21, 620), "black")
    assert verdict(canvas, "no pause icon is at the bottom") != "pass"
