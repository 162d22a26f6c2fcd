"""The dots of a page indicator, and the colours of buttons and links."""

import pytest

from tests.support.judging import lines, verdict


def carousel(*colours):
    canvas = lines("Welcome", "Swipe to go on")
    for index, colour in enumerate(colours):
        canvas.draw.ellipse((260 + 26 * index, 300, 271 + 26 * index, 311), colour)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("there are 4 page dots", "pass"),
        ("there are 5 page dots", "fail"),
        ("the second page dot is active", "pass"),
        ("the page indicator is on the last dot", "fail"),
        ("分页指示器第二个圆点高亮", "pass"),
        ("分页指示器停在第三个圆点", "fail"),
    ],
)
def test_the_dot_that_stands_out_is_the_open_page(claim, expected):
    assert verdict(carousel("#555", "white", "#555", "#555"), claim) == expected


@pytest.mark.parametrize("colours", [("white",) * 3, ("white", "white", "#555")])
def test_an_ellipsis_or_a_level_is_no_page_indicator(colours):
    assert verdict(carousel(*colours), "the last page dot is active") == "inconclusive"


def test_a_button_has_the_colour_of_its_plate_and_its_text_has_not():
    canvas = lines("Account")
    canvas.draw.rounded_rectangle((40, 150, 260, 210), 12, "#1a66e0")
    canvas.text("Sign in", 110, 165)
    assert verdict(canvas, 'the blue "Sign in" button is visible') == "pass"
    assert verdict(canvas, 'the blue "Sign in" text is visible') != "pass"


def test_a_link_has_its_own_colour_in_a_sentence():
    canvas = lines("Account")
    canvas.text(
        "Privacy Policy", canvas.text("Please read our", 40, 150).right + 7, 150, colour="#3d8bff"
    )
    assert verdict(canvas, 'the "Privacy Policy" link is blue') == "pass"
    assert verdict(canvas, 'the "Privacy Policy" link is red') == "fail"
