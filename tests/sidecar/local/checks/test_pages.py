"""Pages that a claim names by what they are for."""

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


def phone(heading, *texts, buttons=()):
    canvas = Canvas(420, 800, "white")
    canvas.text(heading, 30, 150, size=32, colour="black")
    for row, text in enumerate(texts):
        canvas.text(text, 30, 220 + 40 * row, size=17, colour="#444444")
    for row, text in enumerate(buttons):
        top = 560 + 80 * row
        canvas.draw.rounded_rectangle((30, top, 390, top + 52), 10, "#1565c0")
        canvas.text(text, 210 - 5 * len(text), top + 14, size=20)
    return canvas


LANDING = phone("Tunely", "Music from every angle", buttons=("Sign up", "Log in"))
ASKING = phone("Choose your language", "You can change it later.", buttons=("Send code",))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The Tunely welcome screen is shown", "pass"),
        ("The Acme welcome screen is shown", "inconclusive"),
        ("The login form is shown", "fail"),
        ("The user is signed in", "fail"),
        ("The product details page is shown", "fail"),
        ("The weather forecast page is shown", "fail"),
        ("The verification code screen is shown", "fail"),
    ],
)
def test_a_welcome_page_is_not_what_lies_behind_it(claim, expected):
    assert verdict(LANDING, claim) == expected


@pytest.mark.parametrize("claim", ["The language page is shown", "进入语言选择页面"])
def test_a_heading_names_its_page_in_other_words(claim):
    assert verdict(ASKING, claim) == "pass"


@pytest.mark.parametrize(
    "claim", ["The keyboard language page is shown", "The language details page is shown"]
)
def test_a_heading_must_have_every_word_of_the_name(claim):
    assert verdict(ASKING, claim) != "pass"


def test_a_missing_topic_does_not_pass_the_opposite_claim():
    assert verdict(LANDING, "I am not on the checkout page") == "inconclusive"


def test_a_page_with_no_wallpaper_and_no_dock_is_not_the_home_screen():
    assert verdict(ASKING, "回到手机桌面") == "fail"
    assert verdict(ASKING, "The home screen is shown") != "pass"


def test_a_page_with_a_plain_name_is_not_about_what_it_never_mentions():
    assert verdict(ASKING, "The album list is shown") == "fail"
    assert verdict(ASKING, "The user data page is shown") == "inconclusive"


def test_a_button_that_names_a_page_in_part_only_leads_to_it():
    start = phone("Shuttle", "The next one leaves soon.", buttons=("See timetable",))

    assert verdict(start, "The full timetable page is shown") == "fail"


@pytest.mark.parametrize("action", ["Skip", "Log out"])
def test_an_action_at_the_top_is_not_the_title(action):
    slide = phone("Music from every angle", buttons=("Next",))
    slide.text(action, 20, 50, size=20, colour="black")

    assert verdict(slide, f'The title is "{action}"') != "pass"


def test_a_radio_needs_no_playback_button():
    tuner = phone("FM 101.5", "Morning Show", buttons=("Scan",))

    assert verdict(tuner, "进入收音机播放界面") != "fail"
    assert verdict(tuner, "进入音乐播放界面") == "fail"


def test_the_headline_under_a_logo_names_its_page():
    page = phone("Find account", "We will send you a link.", buttons=("Next",))
    page.text("Tunely", 140, 70, size=44, colour="#1565c0")

    assert verdict(page, "I am on the Find account page") == "pass"
    assert verdict(page, "I am on the Next page") != "pass"


def test_the_heading_of_a_card_is_not_the_title_of_its_page():
    page = Canvas(960, 480)
    page.text("Theme Studio", 90, 30, size=30)
    page.draw.rounded_rectangle((460, 90, 900, 400), 16, "#2a303c")
    page.text("System controls", 480, 110, size=24)
    for row, label in enumerate(("Home texture", "Weather texture")):
        page.text(label, 480, 200 + 70 * row, size=16)

    assert verdict(page, 'The page title is "Theme Studio"') == "pass"
    assert verdict(page, 'The page title is "System controls"') != "pass"


@pytest.mark.parametrize(
    ("question", "link", "expected"),
    [("Don't have an account?", "Sign up", "pass"), ("Already have an account?", "Log in", "fail")],
)
def test_a_question_that_leads_to_the_other_form_tells_the_two_apart(question, link, expected):
    ways = ("Google login", "Continue with email") if expected == "pass" else ("Start",)
    page = phone("Tunely", buttons=ways)
    page.text(f"{question} {link}", 60, 740, size=17, colour="#444444")

    assert verdict(page, "The login screen is shown") == expected


def test_a_link_to_the_terms_is_not_their_page():
    page = phone("Tunely", "By going on you accept the User Agreement.", buttons=("Go",))

    assert verdict(page, "The User Agreement page is shown") == "fail"


def test_the_first_row_under_a_low_app_bar_is_not_in_it():
    page = Canvas(420, 1000, "white")
    page.draw.rectangle((0, 24, 420, 80), "#b71c1c")
    page.text("Reader", 16, 38, size=22)
    for row, label in enumerate(("Front Page", "All Topics", "Custom Place", "Saved", "History")):
        page.text(label, 22, 96 + 58 * row, size=18, colour="black")

    assert verdict(page, 'The toolbar shows "Reader"') == "pass"
    assert verdict(page, 'The toolbar shows "Front Page"') != "pass"
