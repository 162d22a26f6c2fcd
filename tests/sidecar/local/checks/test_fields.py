"""Text fields that are known by their pixels."""

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas

INK, PALE = "#1c1b1f", "#9a9a9a"


def page(title):
    canvas = Canvas(540, 760, "white")
    canvas.text(title, 40, 40, size=28, colour=INK)
    return canvas


def underlined(canvas, y, text="", colour=PALE, *, label="", caret=False):
    if label:
        canvas.text(label, 40, y - 34, size=20, colour="#555")
    end = canvas.text(text, 40, y, colour=colour).right if text else 40
    canvas.draw.line((40, y + 38, 500, y + 38), fill="#666", width=2)
    if caret:
        canvas.draw.line((end + 3, y - 1, end + 3, y + 31), fill="#0b57d0", width=2)


def sign_up():
    canvas = page("Welcome aboard")
    underlined(canvas, 160, "Enter your email")
    underlined(canvas, 290, "Lisbon", INK, label="City", caret=True)
    underlined(canvas, 420, label="Password")
    return canvas


def settings():
    canvas = page("Security")
    for row, label in enumerate(("Password", "Email", "Screen lock")):
        canvas.text(label, 40, 150 + 90 * row, colour=INK)
        canvas.draw.line((40, 210 + 90 * row, 500, 210 + 90 * row), fill="#e4e4e4")
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("an email field is shown", "pass"),
        ("the email field is empty", "pass"),
        ("the Password field is empty", "pass"),
        ("密码输入框为空", "pass"),
        ("the City field is empty", "fail"),
        ('the City field contains "Lisbon"', "pass"),
        ('the Password field contains "Lisbon"', "fail"),
        ('the input field contains "Welcome aboard"', "fail"),
        ("the City field has focus", "pass"),
        ("the Password field has focus", "fail"),
    ],
)
def test_a_form_of_underlines(claim, expected):
    assert verdict(sign_up(), claim) == expected


def test_the_dots_of_a_password_are_an_entry():
    canvas = sign_up()
    for x in range(42, 120, 16):
        canvas.draw.ellipse((x, 430, x + 8, 438), fill=INK)
    assert verdict(canvas, "the Password field is empty") != "pass"


def test_rows_over_dividers_are_no_fields():
    assert verdict(settings(), "a password field is shown") != "pass"
    assert verdict(settings(), "the Email field is empty") != "pass"
    assert verdict(settings(), "a search box is shown") == "fail"


def test_a_field_may_have_no_outline_so_its_absence_is_not_passed():
    assert verdict(settings(), "no search box is shown") == "inconclusive"


@pytest.mark.parametrize(
    ("typed", "colour"), [("t", INK), ("Harbour view", INK), ("ann@email.org", "#666")]
)
def test_a_short_or_a_grey_entry_does_not_leave_a_field_empty(typed, colour):
    canvas = sign_up()
    canvas.text(typed, 40, 420, colour=colour)
    assert verdict(canvas, "the Password field is empty") != "pass"
