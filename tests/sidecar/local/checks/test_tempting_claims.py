"""False claims whose words are all on the screen, and true ones that a hasty rule would fail."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.judging import lines, local_judge, verdict, word_for
from tests.support.pages import dialog, form
from tests.support.screens import Canvas
from tests.support.typesetting import CHINESE, font


def put(canvas, text, x, y, size=24, colour="white"):
    if text.isascii():
        canvas.text(text, x, y, size=size, colour=colour)
    else:
        canvas.draw.text((x, y), text, fill=colour, font=font(CHINESE, size))


def page(*texts, size=(800, 480)):
    canvas = Canvas(*size)
    for one in texts:
        put(canvas, *one)
    return canvas


def message(text):
    return page(("Account" if text.isascii() else "我的账户", 30, 24, 30), (text, 90, 220, 22))


def read(screen, what, **fields):
    screen = screen.screen() if isinstance(screen, Canvas) else screen
    return local_judge().read(JudgeRequest(screen=screen, claims=[{"text": what}], **fields))[0]


def controls(canvas, y=370, playing=True, x=400):
    for tip, base in ((x - 110, x - 82), (x + 110, x + 82)):
        canvas.draw.polygon([(tip, y), (base, y - 18), (base, y + 18)], "white")
        canvas.draw.rectangle((tip - 3, y - 18, tip + 3, y + 18), "white")
    if playing:
        canvas.draw.rectangle((x - 17, y - 22, x - 6, y + 22), "white")
        canvas.draw.rectangle((x + 6, y - 22, x + 17, y + 22), "white")
    else:
        canvas.draw.polygon([(x - 16, y - 22), (x - 16, y + 22), (x + 20, y)], "white")
    return canvas


def track(first, second, *more, playing=True):
    return controls(
        page((first, 290, 110, 36), (second, 290, 165, 22, "#b0b0b0"), *more), playing=playing
    )


def ring(canvas, text, x=560, y=170):
    canvas.draw.ellipse((x, y, x + 100, y + 100), "white", "#e02020", 10)
    canvas.text(text, x + 27, y + 26, size=40, colour="black")
    return canvas


def fields(heading, hints, button, *more):
    canvas = Canvas(480, 800, "white")
    canvas.text(heading, 40, 90, size=34, colour="black")
    top = 200
    for hint in hints:
        canvas.draw.rounded_rectangle((40, top, 440, top + 56), 6, outline="#888", width=2)
        canvas.text(hint, 56, top + 15, size=22, colour="#777")
        top += 90
    canvas.draw.rounded_rectangle((40, top, 440, top + 56), 8, "#1a66e0")
    canvas.text(button, 170, top + 14, size=22)
    for at, text in enumerate(more):
        canvas.text(text, 140, top + 100 + 60 * at, size=20, colour="#1a66e0")
    return canvas


def titled(title, *rows):
    return page((title, 30, 24, 32), *((row, 40, 120 + 70 * at, 24) for at, row in enumerate(rows)))


def switches(*rows):
    canvas = page(("Settings", 30, 24, 32))
    for at, (label, on) in enumerate(rows):
        y = 120 + 80 * at
        canvas.text(label, 40, y)
        canvas.draw.rounded_rectangle((680, y - 2, 744, y + 32), 17, "#3b82f6" if on else "#555")
        x = 714 if on else 684
        canvas.draw.ellipse((x, y + 2, x + 26, y + 28), "white" if on else "#bbb")
    return canvas


def tabs(names, chosen):
    canvas = Canvas()
    for at, name in enumerate(names):
        box = canvas.text(name, 40 + 190 * at, 24, colour="#4da3ff" if at == chosen else "#aaa")
        if at == chosen:
            canvas.draw.rectangle((box.left - 10, 62, box.right + 10, 66), "#4da3ff")
    for at, row in enumerate(("Amber Avenue", "Blue Road", "Cold Rain")):
        canvas.text(row, 40, 130 + 80 * at)
    return canvas


def toast(text):
    canvas = Canvas(480, 800, "white")
    canvas.text("Notes", 30, 30, size=30, colour="black")
    for at, row in enumerate(("Shopping", "Holiday", "Work")):
        canvas.text(row, 30, 140 + 80 * at, colour="black")
    canvas.draw.rounded_rectangle((90, 660, 390, 716), 28, "#333")
    put(canvas, text, 125, 674, 20)
    return canvas


def cards(top=80, height=260, gap=90, ground="#2a3140"):
    canvas = Canvas()
    for x, head, body in ((30, "Weather", "Liverpool"), (420, "Music", "Amber Avenue")):
        canvas.draw.rounded_rectangle((x, top, x + 350, top + height), 16, ground)
        canvas.text(head, x + 24, top + 20, size=26)
        canvas.text(body, x + 24, top + 20 + gap, size=24)
    return canvas


def hidden_button():
    canvas, box = form("Hello", "Log in", "Sign up"), Box(30, 400, 450, 476)
    canvas.draw.rectangle(tuple(box), "black")
    return canvas.screen(redacted=[box.to_wire()])


def four_tabs():
    return tabs(("Home", "Radio", "Phone", "Settings"), 1)


def trip_computer():
    return page(
        ("Trip computer", 30, 24, 32),
        ("Range", 120, 100, 20),
        ("420 km", 120, 130, 48),
        ("18 min", 120, 400),
        ("11 km", 250, 400),
    )


def jam():
    return page(("300 m", 120, 40, 48), ("Delay 5 min", 120, 400), ("Jam 2 km", 320, 400))


def charge_limit():
    return page(("Charge", 300, 100, 28), ("Limit", 300, 160, 24), ("80", 300, 195, 48))


def climate_bar():
    return page(
        ("21°C", 60, 20, 26), ("A/C", 180, 20, 26), ("AUTO", 280, 20, 26), ("Radio", 300, 200, 36)
    )


def laps():
    return page(("Lap times", 30, 24, 30), ("1:32 / 1:45", 320, 220, 30))


SAYS = "A message says that "
TEMPTING = [
    (lambda: message("Logged out successfully."), "A message says logged in successfully"),
    (lambda: toast("Signed out successfully"), "A toast says that you signed in successfully"),
    (lambda: message("蓝牙已断开连接"), "提示蓝牙已连接"),
    (lambda: message("退出登录成功"), "提示登录成功"),
    (lambda: message("退出登录成功"), "提示“登录成功”"),
    (lambda: message("解除绑定成功"), "提示绑定成功"),
    (lambda: message("Download 50% complete"), SAYS + "the download is complete"),
    (lambda: message("Download almost complete."), SAYS + "the download is complete"),
    (lambda: message("3 of 5 files uploaded."), SAYS + "5 files uploaded"),
    (lambda: message("Saved password removed."), SAYS + "the password was saved"),
    (lambda: message("Fuel low, battery full."), "A low battery warning is shown"),
    (lambda: message("Your email needs to be verified."), SAYS + "the email is verified"),
    (lambda: message("Password must be changed."), SAYS + "the password was changed"),
    (lambda: message("Your file may be deleted."), SAYS + "the file was deleted"),
    (lambda: message("Files were copied from the phone."), SAYS + "files were copied to the phone"),
    (lambda: message("Password is not empty."), SAYS + "the password is empty"),
    (lambda: message("Account not found."), SAYS + "the account is empty"),
    (lambda: message("Payment cancelled."), SAYS + "the payment failed"),
    (lambda: titled("Payment cancelled", "Back to shop"), "I am on the payment failed page"),
    (lambda: message("密码不能为空"), "提示密码错误"),
    (lambda: message("验证码发送失败"), "提示验证码错误"),
    (lambda: message("Password reset failed."), "A wrong password error is shown"),
    (
        lambda: dialog("Turn off Bluetooth?", "Devices will disconnect."),
        "The user is asked to turn on Bluetooth",
    ),
    (lambda: dialog("Deleted", "The file was deleted."), "The app asks to delete the file"),
    (lambda: dialog("Deleted", "The file was deleted."), "A delete confirmation dialog is shown"),
    (lambda: dialog("Update complete", "Version 2 is installed."), "The user is asked to update"),
    (
        lambda: dialog("Cancel download?", "You can start it again later."),
        "The app asks to download",
    ),
    (
        lambda: dialog("Camera", "Allow Camera to record audio?"),
        "The app asks for camera permission",
    ),
    (
        lambda: dialog("Revoke camera permission?", "You can change this later."),
        "The app asks for camera permission",
    ),
    (
        lambda: titled("Orders", "Order 1001", "Order 1002", "Order 1003"),
        "I am on the order details page",
    ),
    (lambda: titled("Contacts", "Anna Lee", "Bob Ray", "Carl Yu"), "进入联系人详情页"),
    (lambda: titled("Alarms", "07:00", "08:30", "09:15"), "The alarm edit screen is shown"),
    (four_tabs, "I am on the Radio edit page"),
    (lambda: switches(("Alarm", 1), ("Alarm", 0)), "页面上只有一个Alarm开关"),
    (lambda: switches(("Show toasts", 1), ("Mute", 0)), "Show toasts已关闭"),
    (lambda: titled("Notes", "Thanks", "Holiday", "Work"), "弹出“Thanks”提示"),
    (lambda: titled("Notes", "Shopping", "Holiday", "Work"), "Three numbered features are listed"),
    (lambda: track("Amber Avenue", "Nina Holt"), "当前歌曲名为Nina Holt"),
    (cards, '"Liverpool" is not on the weather card'),
    (four_tabs, 'The options are "Home", "Radio" and "Phone"'),
    (four_tabs, "The tabs are Home, Radio, Radio and Settings"),
    (
        lambda: dialog("Delete file?", "This cannot be undone."),
        'The dialog\'s buttons are "Delete file?" and "OK"',
    ),
    (four_tabs, 'One of the songs is "Radio"'),
    (
        lambda: fields("Hello", ["Email", "Password"], "Continue", "Sign up"),
        "I am on the sign-up page",
    ),
    (
        lambda: fields("Join Acme", ["Name", "Email", "Password"], "Continue", "Log in"),
        "I am on the login page",
    ),
    (
        lambda: fields("Change password", ["Password", "New password"], "Save", "Forgot password?"),
        "The login form is displayed",
    ),
    (hidden_button, "I am on the sign-up page"),
    (lambda: form("Hello", "Log in", "Sign up"), "I am on the failed login page"),
    (
        lambda: titled("Welcome, Anna", "Balance 120", "Send money", "Cards"),
        "The onboarding screen is shown",
    ),
    (lambda: controls(page(("Video", 30, 24, 32))), "The music player screen is shown"),
    (lambda: lines("Trip: 120 km"), "Trip A is 120 km"),
    (lambda: switches(("Option A", 1), ("Zone", 1), ("Phase", 0)), "The Zone A switch is on"),
    (lambda: titled("Connected", "Phone"), "I am on the Connecting screen"),
    (lambda: titled("Updating", "Please wait"), "I am on the Updated page"),
    (jam, "The remaining time is 5 min"),
    (trip_computer, "The distance to the next turn is 420 km"),
    (charge_limit, "The speed limit is 80"),
    (lambda: track("Amber Avenue", "Greatest Hits"), "The artist is Greatest Hits"),
    (climate_bar, "The outside temperature is 21°C"),
    (lambda: page(("Timer", 30, 24, 30), ("0:42 / 5:00", 320, 220, 30)), "The song length is 5:00"),
    (lambda: page(("Turn left in 300 m", 40, 40, 30)), "The distance unit is not km"),
    (lambda: lines("Version 2024.7.4"), "The date is July 4, 2024"),
    (lambda: lines("Expires on Jul 4, 2024"), "The date is July 4"),
]


@pytest.mark.parametrize(("draw", "claim"), TEMPTING)
def test_a_false_claim_does_not_pass(draw, claim):
    assert verdict(draw(), claim) != "pass"


@pytest.mark.parametrize(
    ("draw", "what"),
    [
        (lambda: lines("Trip: 120 km"), "Trip A"),
        (lambda: track("No media", "Connect a USB device", playing=False), "the artist"),
        (lambda: track("Amber Avenue", "Album: Greatest Hits"), "the artist"),
        (trip_computer, "the distance to the next turn"),
        (jam, "the remaining time"),
        (charge_limit, "the speed limit"),
        (climate_bar, "the outside temperature"),
        (laps, "the total time"),
    ],
)
def test_read_does_not_guess(draw, what):
    assert word_for(read(draw(), what)) != "pass"


@pytest.mark.parametrize(
    ("draw", "claim", "region"),
    [
        (
            lambda: ring(page(("72", 300, 160, 110)), "50"),
            "The speed limit is 50",
            Box(0, 0, 500, 480),
        ),
        (four_tabs, "there are 4 tabs", Box(0, 100, 800, 480)),
    ],
)
def test_nothing_outside_the_region_passes(draw, claim, region):
    assert verdict(draw(), claim, region=region.to_wire()) != "pass"


@pytest.mark.parametrize(
    ("draw", "claim"),
    [
        (cards, 'the weather card shows "Liverpool"'),
        (lambda: lines("04/07/2024"), "The date is July 4, 2024"),
        (
            lambda: switches(("Wi-Fi", 1), ("Bluetooth", 1), ("Location", 0)),
            "One of the switches is on",
        ),
        (lambda: lines("Showing 3 of 83 caches", "5 new messages"), "The page shows 5 messages"),
        (
            lambda: dialog("Delete file?", "This cannot be undone."),
            'One of the options is not "OK"',
        ),
        (
            lambda: fields("Hello", ["Email", "Password"], "Continue", "Sign up"),
            "I am on the login page",
        ),
    ],
)
def test_a_true_claim_does_not_fail(draw, claim):
    assert verdict(draw(), claim) != "fail"


def test_a_card_holds_what_stands_under_its_name():
    assert verdict(cards(), 'the weather card shows "Liverpool"') == "pass"
    assert verdict(cards(), 'the weather card shows "Amber Avenue"') == "fail"
