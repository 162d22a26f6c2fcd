"""Ordinary screens on which one thing looks like another: an entry like a hint, red like a mark."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.judging import local_judge, verdict, word_for
from tests.support.screens import Canvas

INK, PALE, GREY = "#111", "#999", "#3a3f47"
RED, GREEN, BLUE = "#d32f2f", "#1e9e4a", "#1a66e0"


def page(title):
    canvas = Canvas(540, 760, "white")
    canvas.text(title, 40, 40, size=28, colour=INK)
    return canvas


def form(*fields):
    """Each field is its label, its text and the colour of that text."""
    canvas = page("Profile")
    for row, (label, text, colour) in enumerate(fields):
        top = 150 + 120 * row
        canvas.text(label, 40, top - 30, size=18, colour="#444")
        canvas.draw.rounded_rectangle((40, top, 500, top + 56), 6, outline="#888", width=2)
        canvas.text(text, 56, top + 15, size=22, colour=colour)
    return canvas


def read_only(label, text):
    return form((label, text, PALE), ("Nickname", "Ann", INK), ("Note", "Enter a note", PALE))


def reading(canvas, what):
    request = JudgeRequest(screen=canvas.screen(), claims=[{"text": what}])
    return word_for(local_judge().read(request)[0])


@pytest.mark.parametrize(
    ("label", "entry"),
    [
        ("Email", "ann@mail.org"),
        ("Customer number", "4711"),
        ("City", "Lisbon"),
        ("Device", "Work phone"),
    ],
)
def test_the_grey_entry_of_a_locked_field_may_be_no_hint(label, entry):
    canvas = read_only(label, entry)
    assert verdict(canvas, f"the {label} field is empty") == "inconclusive"
    assert reading(canvas, f"the {label} field") == "inconclusive"


@pytest.mark.parametrize("hint", ["Enter your email", "Email address"])
def test_a_hint_that_asks_for_text_or_names_it_leaves_a_field_empty(hint):
    assert verdict(read_only("Email", hint), "the Email field is empty") == "pass"


def test_a_grey_address_with_no_label_may_be_no_hint():
    canvas = form(("", "ann@email.org", PALE), ("", "Password", PALE))
    assert verdict(canvas, "all fields are empty") != "pass"
    assert reading(canvas, "the first field") == "inconclusive"


def test_a_grey_entry_does_not_say_what_its_field_is_for():
    assert verdict(read_only("Device", "Work phone"), "a phone field is shown") != "pass"


def test_a_query_may_begin_as_a_hint_does():
    canvas = form(("", "", INK))
    canvas.draw.ellipse((58, 166, 76, 184), outline="#555", width=3)
    canvas.draw.line((74, 182, 84, 192), "#555", 3)
    canvas.text("type c cable", 100, 165, size=22, colour=INK)
    assert verdict(canvas, "the search field is empty") != "pass"


@pytest.mark.parametrize(
    ("words", "passes"),
    [
        ("Password hint", False),
        ("Forgot password?", False),
        ("Confirm password", True),
        ("Password (8 or more)", True),
    ],
)
def test_a_box_that_speaks_of_a_password_may_not_take_one(words, passes):
    canvas = form(("", "Email", PALE), ("", words, PALE))
    assert (verdict(canvas, "a password field is shown") == "pass") is passes


def tiles(title, **colours):
    canvas = Canvas()
    canvas.text(title, 30, 20, size=28)
    for index, (name, colour) in enumerate(colours.items()):
        x, y = 30 + 250 * (index % 3), 100 + 170 * (index // 3)
        canvas.draw.rounded_rectangle((x, y, x + 230, y + 150), 16, colour)
        canvas.text(name, x + 24, y + 60)
    return canvas


@pytest.mark.parametrize("claim", ["Radio is on", "Navigation is selected", "Vehicle is off"])
def test_tiles_in_several_colours_are_not_lit(claim):
    greys = dict.fromkeys(("Settings", "Vehicle", "Manual"), GREY)
    canvas = tiles("Home", Phone=GREEN, Radio=RED, Navigation=BLUE, **greys)
    assert verdict(canvas, claim) != "pass"


def test_the_red_button_of_a_call_is_not_selected():
    greys = dict.fromkeys(("Mute", "Keypad", "Speaker", "Hold", "Contacts"), GREY)
    assert verdict(tiles("Call", **greys, End=RED), '"End" is selected') != "pass"


def test_a_red_row_is_not_selected():
    canvas = page("Account")
    for row, name in enumerate(("Profile", "Privacy", "Storage", "Help", "Sign out")):
        canvas.text(name, 40, 140 + 80 * row, colour=RED if name == "Sign out" else INK)
    assert verdict(canvas, '"Sign out" is selected') != "pass"


@pytest.mark.parametrize(("first", "passes"), [("white", False), ("#888", True)])
def test_a_red_tab_is_selected_only_if_no_other_stands_out(first, passes):
    canvas = Canvas()
    tabs = {"Radio": first, "Media": "#888", "Phone": "#888", "Alerts": "#ff4040"}
    for index, (name, colour) in enumerate(tabs.items()):
        canvas.text(name, 50 + 190 * index, 30, colour=colour)
    canvas.draw.line((0, 80, 800, 80), "#444")
    for row, name in enumerate(("Jazz FM", "Rock One", "Classic")):
        canvas.text(name, 50, 130 + 80 * row)
    assert (verdict(canvas, "the Alerts tab is selected") == "pass") is passes


def dots(canvas, *colours):
    for index, colour in enumerate(colours):
        canvas.draw.ellipse((192 + 36 * index, 192, 208 + 36 * index, 208), colour)
    return canvas


def test_the_dots_over_a_keypad_are_a_pin():
    canvas = dots(page("Enter PIN"), INK, "#ccc", "#ccc", "#ccc")
    for index, key in enumerate("123456789 0"):
        canvas.text(key, 120 + 140 * (index % 3), 320 + 100 * (index // 3), size=36, colour=INK)
    assert verdict(canvas, "the first page dot is active") != "pass"


def test_a_redaction_may_hide_the_last_page_dots():
    canvas, hidden = (
        dots(Canvas(background="black"), "#555", "#555", "white"),
        Box(290, 170, 420, 230),
    )
    canvas.text("Welcome", 40, 40, size=28)
    assert (
        verdict(canvas.screen(redacted=[hidden.to_wire()]), "the last page dot is active") != "pass"
    )


@pytest.mark.parametrize("claim", ["the Back button is yellow", "the Back button is not blue"])
def test_a_navy_button_has_not_the_colour_of_its_text(claim):
    canvas = page("Checkout")
    canvas.draw.rounded_rectangle((40, 600, 250, 660), 10, "#0d1b3d")
    canvas.text("Back", 115, 616, colour="#ffd400")
    assert verdict(canvas, claim) != "pass"


@pytest.mark.parametrize("size", [(3, 3), (300, 6)])
@pytest.mark.parametrize("claim", ["a map is shown", "album art is shown"])
def test_a_sliver_of_a_screen_has_no_artwork(size, claim):
    canvas = Canvas(*size)
    canvas.draw.rectangle((size[0] // 2, size[1] // 2, *size), "red")
    assert verdict(canvas, claim) != "pass"


@pytest.mark.parametrize("text", ["We had trouble loading this", "There was an issue with this"])
def test_a_mildly_worded_complaint_may_be_an_error_message(text):
    canvas = page("Library")
    canvas.text(text, 40, 300, size=22, colour=INK)
    assert verdict(canvas, "an error message is shown") != "fail"
