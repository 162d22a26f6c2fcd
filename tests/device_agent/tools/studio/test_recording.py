import time
from pathlib import Path

import pytest

from device_agent._driving.flows.loader import load_flow
from device_agent._simulator.ui import parts
from device_agent._simulator.ui.views import at
from tests.support.driving import delivered
from tests.support.records import command
from tests.support.services import eventually

SECRET = "correct horse"


def test_a_tile_is_named_from_pixels_alone_wherever_it_is_clicked(car, open_on):
    x, y = car.box_of("Media").centre
    assert open_on(no_hierarchy=True).step("touch", start=(x - 100, y - 60)) == "tap: Media"
    assert car.state.screen == "media"


def test_a_name_that_needs_a_hierarchy_and_a_bare_point_say_so(car, studio):
    car.state.open("settings")
    step = studio.step("touch", start=car.box_of("Navigate up").centre)
    assert step == "tap: Navigate up (needs a hierarchy)"
    car.state.open("climate")
    assert studio.step("touch", start=(40, 600)).startswith("tap: [40, 600] (a bare point")


def test_one_of_two_alike_buttons_is_named_by_its_row(car, studio):
    pressed = []

    def rows(*_):
        for name, y in (("Kitchen", 150), ("Garage", 300)):
            yield parts.label(name, 60, y)
            yield parts.button("Pair", at(300, y - 24, 120, 48), lambda n=name: pressed.append(n))

    car.show(rows)
    step = studio.step("touch", start=(480, car.box_of("Garage").centre[1]))
    assert (step, pressed) == ("tap: {label: Pair, near: Garage}", ["Garage"])


def test_a_stroke_is_a_swipe_and_a_hold_is_a_long_press(car, studio):
    car.state.open("media")
    step = studio.step("touch", start=car.box_of("Amber Echoes").centre, held=True)
    assert step.startswith("long_press: {label: Amber Echoes")
    step = studio.step("touch", start=car.box_of("Amber Lights").centre, end=(200, 150))
    assert step.startswith("swipe: up start: {label: Amber Lights")
    assert car.state.scroll_dp > 0
    assert studio.step("touch", start=(500, 200), end=(520, 500)) == "swipe: down"


def test_a_hold_that_moves_is_a_drag_between_names(car, studio):
    start, end = (car.box_of(name).centre for name in ("Media", "Climate"))
    step = studio.step("touch", start=start, end=end, held=True)
    assert (
        step
        == "drag: {label: Media, resource_id: media} to: {label: Climate, resource_id: climate}"
    )


def test_a_click_on_a_screen_that_has_gone_touches_nothing(car, studio):
    studio("picture")
    point = car.box_of("Media").centre
    car.state.open("settings")
    time.sleep(0.15)  # A look that is younger than this counts as the present.
    assert "changed under the click" in studio.refusal("touch", start=point)
    assert delivered(car) == []


def test_a_step_on_another_display_names_it(car, open_on):
    studio = open_on(display="2")
    assert [screen["name"] for screen in studio.bench["screens"]] == ["main", "cluster"]
    step = studio.step("expect", claim='"Range" is visible')
    assert step == "expect: '\"Range\" is visible' display: cluster"


@pytest.mark.parametrize("how", ["password field", "ticked", "afterwards"])
def test_a_secret_is_neither_shown_nor_saved(car, studio, monkeypatch, how):
    car.state.open("navigation")
    car.state.editing, car.state.masked = True, how == "password field"
    replies = [studio("type", text=SECRET, secret=how == "ticked")]
    if how == "afterwards":
        replies = [studio("hide", step=0)]
    assert "holds a secret" in studio.refusal("expect", claim=f'"{SECRET}" is visible')
    replies += [studio("model"), studio("save", file="flow.yaml"), Path("flow.yaml").read_text()]
    assert (car.state.destination, "horse" in str(replies)) == (SECRET, False)
    monkeypatch.setenv("SECRET_1", SECRET)
    assert "${env.SECRET_1}" in replies[-1]
    (placed,) = load_flow(Path("flow.yaml")).steps
    assert (placed.step.type, placed.step.secret) == (SECRET, True)


def test_only_a_file_that_the_studio_wrote_is_replaced(studio):
    studio("key", key="wake")
    Path("theirs.yaml").write_text("# mine")
    assert "exists already" in studio.refusal("save", file="theirs.yaml")
    assert "ends in .yaml" in studio.refusal("save", file="notes.txt")
    studio("save", file="flows/a.yaml")
    studio("save", file="flows/a.yaml", name="costs ${much}")
    assert load_flow(Path("flows/a.yaml")).name == "costs ${much}"
    Path("flows/a.yaml").write_text("# edited")
    assert "was edited" in studio.refusal("save", file="flows/a.yaml")
    assert (command("studio", "theirs.yaml").code, Path("theirs.yaml").read_text()) == (2, "# mine")


def test_it_outlives_a_dropped_link(car, studio):
    before = studio("picture")["digest"]
    car.drop_link()
    car.state.open("settings")
    eventually(lambda: studio("picture", has=before)["digest"] != before)
    assert studio.step("key", key="home") == "key: home"
    assert car.state.screen == "home"


def test_others_and_bad_calls_drive_nothing(car, studio):
    body = '{"screen": "main", "key": "home"}'
    others = ({"X-Page-Token": ""}, {"Origin": "https://site.example"}, {"Host": "site.example"})
    assert [studio.send("key", body, **headers)[0] for headers in others] == [403] * 3
    assert studio.send("key", body, method="GET")[0] == 404
    assert [studio.send("key", bad)[0] for bad in ("", "7", "{}", "[" * 9999)] == [400] * 4
    assert "no such step" in studio.refusal("order", steps=[3])
    assert "start" in studio.refusal("touch", start=(-1, 2))
    assert delivered(car) == []
