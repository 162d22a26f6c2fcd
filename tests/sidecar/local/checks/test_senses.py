"""Messages, pages and values that a claim gives by their sense, and does not quote."""

from functools import cache

import pytest

from device_agent_protos.geometry import Box
from tests.support.judging import lines, verdict
from tests.support.pages import dialog, form
from tests.support.screens import Canvas


def message(text):
    canvas = Canvas()
    canvas.text("Account", 30, 24, size=30)
    canvas.text(text, 90, 220, size=22)
    return canvas


@pytest.mark.parametrize(
    ("shown", "claim", "expected"),
    [
        ("The password is incorrect.", "A wrong password error is shown", "pass"),
        ("The password is incorrect.", "提示密码错误", "pass"),
        ("No cameras were found.", "提示未找到摄像头", "pass"),
        ("The file was saved.", "A message says that the file was saved", "pass"),
        ("Please enter your password.", "A wrong password error is shown", "fail"),
        ("Please enter your password.", "提示安装成功", "fail"),
        ("Failed to open the book, try again.", "提示书籍打开失败", "pass"),
        ("Please enter a valid email address.", "An invalid email error is shown", "pass"),
        ("We could not find any cameras.", "A message says that no cameras were found", "pass"),
        ("If it fails to open, try again.", "提示打开失败", "inconclusive"),
        ("Contents cannot be autofilled.", "提示密码错误", "fail"),
        ("Looks like your cart is empty.", "An empty cart message is shown", "pass"),
        ("No bridges found.", "I am told that no bridge could be found", "pass"),
        ("The file was sent to the printer.", "A message says that the file was sent", "pass"),
        ("The file was sent, but failed.", "A message says that the file was sent", "inconclusive"),
        (
            "Download complete in 5 minutes.",
            "A message says that the download is complete",
            "inconclusive",
        ),
        ("Example: the file was saved.", "A message says that the file was saved", "inconclusive"),
        ("Clear all error codes", "A message says that the codes were cleared", "fail"),
        ("To continue, pick your country.", "I am asked to choose a country", "pass"),
        ("To continue, pick your country.", "I am asked to choose a language", "fail"),
        ("Do not pick a country yet.", "I am asked to choose a country", "inconclusive"),
        ("If asked, pick a country.", "I am asked to choose a country", "inconclusive"),
        ("Choose a country code.", "I am asked to choose a country", "inconclusive"),
        ("Remove the key from the door.", "I am told to remove the door", "inconclusive"),
        ("Tap here to add it to Bookmarks.", "A message says that it was added", "fail"),
        ("Grant the permission in Settings.", "I am told that permission was granted", "fail"),
        ("Permission was denied.", "提示权限被拒绝", "pass"),
    ],
)
def test_a_message_is_judged_by_its_words_and_its_mood(shown, claim, expected):
    assert verdict(message(shown), claim) == expected


@pytest.mark.parametrize(
    "shown",
    [
        "The file was not saved.",
        "The file could not be saved.",
        "Save the file?",
        "Saving the file...",
        "The file will be saved.",
        "The photo was saved.",
    ],
)
def test_a_message_with_another_sense_does_not_pass(shown):
    assert verdict(message(shown), "A message says that the file was saved") != "pass"


def test_words_that_are_missing_prove_no_message_absent():
    screen = message("Please enter your password.")
    assert verdict(screen, "A wrong password error is not shown") == "inconclusive"


def test_a_screen_in_an_unknown_language_fails_no_paraphrase():
    screen = lines("Benutzerkonto", "Das Kennwort ist leider falsch")
    assert verdict(screen, "A wrong password error is shown") == "inconclusive"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The app asks for camera permission", "pass"),
        ("弹出相机权限申请弹窗", "pass"),
        ("The app asks for microphone permission", "fail"),
        ("A delete confirmation dialog is shown", "fail"),
    ],
)
def test_a_dialog_is_about_what_it_says_and_not_what_is_behind_it(claim, expected):
    assert verdict(dialog("Notes", "Allow Notes to take pictures?"), claim) == expected


@pytest.mark.parametrize(
    ("button", "link", "claim", "expected"),
    [
        ("Log in", "Sign up", "The login form is displayed", "pass"),
        ("Log in", "Sign up", "进入注册页面", "fail"),
        ("Log in", "Sign up", "The user is signed in", "fail"),
        ("Log in", "Sign up", "The music player screen is shown", "fail"),
        ("Log in", "Sign up", "The inbox is displayed", "fail"),
        ("Log in", "Sign up", "The Email field contains an address", "fail"),
        ("Sign up", "Log in", "The login form is displayed", "fail"),
        ("Sign up", "Log in", "进入注册页面", "pass"),
    ],
)
def test_a_form_is_known_by_its_first_button_and_not_by_its_link(button, link, claim, expected):
    assert verdict(form("Hello", button, link), claim) == expected


def test_no_other_page_proves_that_a_user_is_signed_in():
    assert verdict(lines("Music", "Albums", "Artists"), "The user is signed in") == "inconclusive"


@cache
def player(*, playing):
    canvas = Canvas()
    canvas.text("Amber Avenue", 290, 110, size=36)
    canvas.text("Nina Holt", 290, 165, size=22, colour="#b0b0b0")
    canvas.text("0:42 / 3:15", 345, 250, size=22)
    for tip, base in ((290, 318), (510, 482)):
        canvas.draw.polygon([(tip, 370), (base, 352), (base, 388)], "white")
        canvas.draw.rectangle((tip - 3, 352, tip + 3, 388), "white")
    if playing:
        canvas.draw.rectangle((383, 348, 394, 392), "white")
        canvas.draw.rectangle((406, 348, 417, 392), "white")
    else:
        canvas.draw.polygon([(384, 348), (384, 392), (420, 370)], "white")
    return canvas


@pytest.mark.parametrize(
    ("playing", "claim", "expected"),
    [
        (True, "Music is playing", "pass"),
        (True, "音乐处于暂停状态", "fail"),
        (False, "Music is playing", "fail"),
        (True, "The song title is Amber Avenue", "pass"),
        (True, "The song title is Nina Holt", "fail"),
        (True, "歌手显示为“Nina Holt”", "inconclusive"),
        (True, "歌手显示为“Amber Avenue”", "fail"),
        (True, "Elapsed time is 0:42", "pass"),
        (True, "Elapsed time is 3:15", "fail"),
        (True, "The track length is 3:15", "pass"),
        (True, "进入音乐播放界面", "pass"),
    ],
)
def test_a_player_names_its_parts_by_their_place(playing, claim, expected):
    assert verdict(player(playing=playing), claim) == expected


def trip(*, guiding):
    canvas = Canvas()
    if guiding:
        canvas.text("300 m", 120, 40, size=48)
    for at, figure in enumerate(("18 min", "11 km", "12:26" * guiding)):
        canvas.text(figure, 120 + 130 * at, 400)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The remaining distance is 11 km", "pass"),
        ("The remaining distance is 300 m", "fail"),
        ("剩余时间为18分钟", "pass"),
        ("The arrival time is 12:26", "pass"),
        ("The distance to the next turn is 300 m", "pass"),
    ],
)
def test_a_trip_summary_is_told_from_the_next_turn(claim, expected):
    assert verdict(trip(guiding=True), claim) == expected


def test_a_trip_computer_is_no_route():
    assert verdict(trip(guiding=False), "The remaining distance is 11 km") == "inconclusive"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("日期显示为2024年7月4日", "pass"),
        ("The date is 2024-07-05", "fail"),
        ("距离单位为Miles", "pass"),
        ("The page shows 83 caches", "pass"),
        ("The page shows 38 caches", "fail"),
        ("The speed unit is km/h", "pass"),
        ("The speed unit is mph", "fail"),
    ],
)
def test_a_value_is_found_in_another_form_or_under_another_name(claim, expected):
    screen = lines("Jul 4, 2024", "Distance unit: Miles", "83 caches", "50 km/h")
    assert verdict(screen, claim) == expected


@pytest.mark.parametrize(
    ("shown", "claim"),
    [
        ("Passenger airbag off.", "The screen says the passenger airbag is on"),
        ("Use Notes instead of Mail?", "The app asks to use Mail instead of Notes"),
        ("You pressed the button!", "A message tells you to press the button"),
        ("Battery charge", "A battery charge warning pops up"),
        ("Drowsiness alert", "A drowsiness alert has popped up"),
        ("Custom options", "Custom options count is 2"),
    ],
)
def test_the_same_words_in_another_sense_do_not_pass(shown, claim):
    assert verdict(message(shown), claim) != "pass"


def test_a_word_in_a_dialogs_small_print_is_not_its_topic():
    screen = dialog("Free software", "If you were asked to pay, it was a fraud.")
    assert verdict(screen, "A payment dialog is open") != "pass"


def test_a_limit_is_the_number_in_a_red_ring():
    canvas = Canvas()
    canvas.text("72", 300, 160, size=110)
    canvas.draw.ellipse((560, 170, 660, 270), "white", "#e02020", 10)
    canvas.text("50", 587, 196, size=40, colour="black")
    assert verdict(canvas, "The speed limit sign shows 50") == "pass"
    assert verdict(canvas, "The speed limit sign shows 72") == "fail"


@pytest.mark.parametrize(
    ("title", "body", "claim", "passes"),
    [
        ("Colour", "#F57C00", "A colour picker is shown", True),
        ("Order placed", "#A41F09", "A colour picker is shown", False),
        ("Translate?", "From English to Deutsch.", "A language picker is shown", False),
        (
            "Start over?",
            "You agree to lose your privacy settings.",
            "A consent dialog is shown",
            False,
        ),
        ("Enter a name for the list", "", "A dialog asks for a list name", True),
        ("Choose a password", "", "A dialog asks me to enter the password", False),
        ("Enter the new password", "", "A dialog asks for the old password", False),
    ],
)
def test_a_dialog_is_known_by_what_it_offers_and_not_by_words_in_passing(
    title, body, claim, passes
):
    assert (verdict(dialog(title, body), claim) == "pass") == passes


def test_a_picker_whose_numbers_may_be_redacted_does_not_fail():
    picker, claim = dialog("Time", ""), "A time picker dialog is shown"
    hidden = picker.screen(redacted=[Box(180, 190, 640, 300).to_wire()])

    assert verdict(picker, claim) == "fail"
    assert verdict(hidden, claim) == "inconclusive"
