"""Controls, overlays and icons, from pixels alone."""

from functools import partial

import pytest

from device_agent._simulator.ui import paint
from device_agent._simulator.ui.icons import spinner_mask
from device_agent._simulator.ui.state import Dialog
from device_agent_protos.geometry import Box
from tests.support.judging import cause_of, judge, verdict, word_for
from tests.support.screens import Canvas
from tests.support.simulated_screens import as_screen, pixels_of

TABS = ("Radio", "Media", "Phone")
SETTINGS = {
    "the Wi-Fi switch is on": "pass",
    "the Bluetooth switch is on": "fail",
    "Bluetooth is off": "pass",
    "Location 开关已关闭": "fail",
    '"Software update" is on': "inconclusive",
    "there is a back arrow at the top left": "pass",
    "a Bluetooth icon is visible": "pass",
    "a search icon is visible": "fail",
    "a dialog is showing": "fail",
    "the keyboard is open": "fail",
}


@pytest.mark.parametrize("model", ["head-unit", "phone"])
def test_a_label_is_tied_to_its_own_switch(model):
    screen = as_screen(pixels_of("settings", model=model))
    assert {claim: verdict(screen, claim) for claim in SETTINGS} == SETTINGS


def test_a_dialog_holds_only_its_own_texts():
    screen = as_screen(pixels_of("settings", model="phone", dialog=Dialog("Are you sure?")))
    assert verdict(screen, "a dialog is showing") == "pass"
    assert verdict(screen, '"Cancel" is in the dialog') == "pass"
    assert verdict(screen, '"Wi-Fi" is in the dialog') == "fail"


def test_a_spinner_is_never_called_absent_at_any_angle(monkeypatch):
    for degrees in range(0, 360, 15):
        turned = partial(spinner_mask, degrees / 360)
        monkeypatch.setattr(paint, "spinner_mask", lambda _, size, turned=turned: turned(size))
        assert verdict(as_screen(pixels_of("update")), "no spinner is showing") != "pass"


def options(*rows):
    """A checkbox before each label."""
    canvas = Canvas(640, 360, "#fafafa")
    for row, (label, checked) in enumerate(rows):
        top = 50 + 70 * row
        box = (40, top, 66, top + 26)
        if checked:
            canvas.draw.rounded_rectangle(box, 3, fill="#1a73e8")
            canvas.draw.line([(46, top + 13), (51, top + 19), (61, top + 7)], "white", 3)
        else:
            canvas.draw.rounded_rectangle(box, 3, outline="#555", width=3)
        canvas.text(label, 90, top - 1, colour="#111", listed=False)
    return canvas


def test_checkboxes_in_front_of_their_labels():
    canvas = options(("Sounds", True), ("Haptics", False), ("Previews", True))
    claims = ("Sounds is checked", "Haptics is checked", "Previews is unchecked")
    assert [verdict(canvas, claim) for claim in claims] == ["pass", "fail", "fail"]


def test_two_candidates_that_disagree_are_both_named():
    result = judge(options(("Sounds", True), ("Haptics", True), ("Sounds", False)), "Sounds is on")
    assert cause_of(result) == "ambiguous"
    assert "is checked" in result.reason
    assert "is unchecked" in result.reason


@pytest.mark.parametrize(("listed", "cause"), [(True, None), (False, "witnesses_disagree")])
def test_the_hierarchys_state_is_confirmed_on_the_pixels(listed, cause):
    canvas = options(("Sounds", True), ("Haptics", False))
    kind = {"class_name": "android.widget.CheckBox", "checkable": True}
    canvas.node(Box(30, 40, 300, 86), text="Sounds", checked=listed, **kind)
    assert cause_of(judge(canvas, "Sounds is checked")) == cause


def test_the_tab_that_stands_out_is_the_selected_one():
    canvas = Canvas()
    for column, name in enumerate(("Radio", "Media", "Phone")):
        box = canvas.text(name, 60 + 220 * column, 40, colour="#ccc")
    canvas.draw.rectangle((box.left - 20, box.bottom + 14, box.right + 20, box.bottom + 18), "#4af")
    assert [verdict(canvas, f"the {tab} tab is selected") for tab in ("Phone", "Media")] == [
        "pass",
        "fail",
    ]


def test_a_faded_button_is_disabled():
    canvas = Canvas(background="white")
    canvas.text("Cancel", 400, 300, colour="#111")
    canvas.text("Save", 600, 300, colour="#bbb")
    claims = ("the Save button is disabled", "the Cancel button is disabled")
    assert [verdict(canvas, claim) for claim in claims] == ["pass", "fail"]


@pytest.mark.parametrize(("outline", "expected"), [("#333", "pass"), ("#bbb", "inconclusive")])
def test_a_faint_checkbox_is_not_called_available_for_its_strong_label(outline, expected):
    canvas = Canvas(background="white")
    canvas.text("Use carousel", 40, 100, colour="black")
    canvas.draw.rounded_rectangle((600, 100, 626, 126), 3, outline=outline, width=3)
    assert verdict(canvas, 'the "Use carousel" checkbox is not greyed out') == expected


@pytest.mark.parametrize(("under", "expected"), [([1], "pass"), ([0, 1, 2], "inconclusive")])
def test_a_rule_under_every_tab_selects_none(under, expected):
    canvas = Canvas()
    boxes = [canvas.text(tab, 60 + 240 * at, 40, size=36) for at, tab in enumerate(TABS)]
    canvas.draw.rectangle((boxes[under[0]].left, 100, boxes[under[-1]].right, 103), "#aaa")
    assert verdict(canvas, "the Media tab is selected") == expected


@pytest.mark.parametrize(
    ("second", "expected", "cause"), [("#111", "pass", None), ("#bbb", "inconclusive", "ambiguous")]
)
def test_a_command_that_is_shown_twice_is_still_a_button(second, expected, cause):
    canvas = Canvas(background="white")
    canvas.text("Save", 100, 100, colour="#111")
    canvas.text("Save", 600, 300, colour=second)
    result = judge(canvas, '"Save" is enabled')
    assert (word_for(result), cause_of(result)) == (expected, cause)
    assert '"Save" at ' in result.reason


@pytest.mark.parametrize(("ink", "expected"), [("#111", "pass"), ("#bbb", "inconclusive")])
def test_the_hierarchy_alone_does_not_enable_a_grey_button(ink, expected):
    canvas = Canvas(background="white")
    canvas.node(canvas.text("Next", 600, 300, colour=ink), text="Next", clickable=True)
    assert verdict(canvas, "the Next button is enabled") == expected


def test_a_label_without_the_focus_says_nothing_of_its_field():
    canvas = Canvas(background="white")
    canvas.node(canvas.text("Title", 40, 100, colour="#111"), text="Title")
    field = Box(40, 140, 600, 190)
    canvas.draw.rectangle(field, outline="#111", width=2)
    canvas.node(field, class_name="android.widget.EditText", clickable=True, focused=True)
    assert verdict(canvas, '"Title" is not focused') == "inconclusive"
