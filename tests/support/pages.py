"""Whole screens that several tests draw."""

from tests.support.screens import Canvas


def dialog(title, body):
    canvas = Canvas(background="#606060")
    for row, label in enumerate(("Delete history", "Location", "Storage")):
        canvas.text(label, 20, 30 + 190 * row, colour="#181818")
    canvas.draw.rounded_rectangle((150, 110, 680, 370), 10, "white")
    canvas.text(title, 180, 135, size=28, colour="black")
    canvas.text(body, 180, 205, size=20, colour="#333")
    canvas.text("CANCEL", 450, 320, size=20, colour="#1a66e0")
    canvas.text("OK", 600, 320, size=20, colour="#1a66e0")
    return canvas


def form(heading, button, link):
    canvas = Canvas(480, 800, "white")
    canvas.text(heading, 40, 90, size=34, colour="black")
    for top, hint in ((220, "Email"), (310, "Password")):
        canvas.draw.rounded_rectangle((40, top, 440, top + 56), 6, outline="#888", width=2)
        canvas.text(hint, 56, top + 15, size=22, colour="#777")
    canvas.draw.rounded_rectangle((40, 410, 440, 466), 8, "#1a66e0")
    canvas.text(button, 200, 424, size=22)
    canvas.text(link, 190, 700, size=20, colour="#1a66e0")
    return canvas
