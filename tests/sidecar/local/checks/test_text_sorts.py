"""A text that is on the screen passes only as the sort of text that it is."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.pages import dialog
from tests.support.screens import Canvas

SONGS = {
    "Amber Avenue": "Zed Young",
    "Blue Harbour": "Moby",
    "Cold Water": "Abba",
    "Dawn Patrol": "Queen",
    "Echo Park": "Bach",
    "Fire Walk": "The Wires",
}


@cache
def songs():
    canvas = Canvas(540, 900, "white")
    canvas.text("Songs", 30, 50, size=34, colour="black")
    for at, (song, artist) in enumerate(SONGS.items()):
        canvas.text(song, 30, 150 + 105 * at, colour="#202020")
        canvas.text(artist, 30, 182 + 105 * at, size=19, colour="#707070")
        canvas.draw.line((0, 228 + 105 * at, 540, 228 + 105 * at), fill="#ddd")
    return canvas.screen()


@cache
def formats():
    canvas = Canvas(540, 900, "white")
    canvas.text("Formats", 30, 50, size=34, colour="black")
    for at, name in enumerate(("Analogue", "Binary", "Composite", "Digital", "Stream", "Video")):
        canvas.text(name, 30, 150 + 90 * at, colour="#202020")
        canvas.draw.line((0, 208 + 90 * at, 540, 208 + 90 * at), fill="#ddd")
    return canvas.screen()


@cache
def profile():
    canvas = Canvas(480, 860, "white")
    canvas.text("Profile", 24, 40, size=32, colour="black")
    for top, label in ((160, "Name"), (290, "City")):
        canvas.text(label, 40, top, size=20, colour="black")
        canvas.draw.rounded_rectangle((40, top + 30, 440, top + 86), 6, outline="#888", width=2)
    canvas.text("Alice", 56, 205, colour="black")
    canvas.draw.line((115, 202, 115, 234), "#1a66e0", 2)
    canvas.text("Enter your city", 56, 335, colour="#9a9a9a")
    canvas.draw.rounded_rectangle((40, 500, 440, 556), 8, "#1a66e0")
    canvas.text("Save", 210, 514)
    return canvas.screen()


@cache
def request():
    return dialog("Allow Maps to use the camera?", "The last scan failed.").screen()


@pytest.mark.parametrize(
    ("screen", "true", "near_miss"),
    [
        (formats, "the formats are sorted alphabetically", "the artists are sorted alphabetically"),
        (songs, 'the first song is "Amber Avenue"', 'the first song is "Zed Young"'),
        (songs, '"Amber Avenue" is the first entry', 'the first artist is "Amber Avenue"'),
        (songs, 'the list has the song "Cold Water"', 'the list has the song "Abba"'),
        (songs, '"Songs" is shown', 'the song "Songs" is shown'),
        (songs, 'I see "Amber Avenue" and "Queen"', 'I see "Amber Avenue" by "Queen"'),
        (songs, '"Abba" is followed by "Dawn Patrol"', '"Amber Avenue" is followed by "Echo Park"'),
        (songs, 'the text above "Abba" is "Cold Water"', 'the text above "Abba" is "Blue Harbour"'),
        (formats, '"Analogue" is the first entry', '"Analogue" is the first button'),
        (formats, '"Analogue" is below the title', 'the subtitle is "Analogue"'),
        (profile, 'the placeholder is "Enter your city"', 'the placeholder is "Alice"'),
        (profile, 'the hint is "Enter your city"', 'the hint is "Alice"'),
        (profile, '"Save" is shown as a button', '"Name" is shown as a button'),
        (profile, '"Save" is shown', '"Save" is shown as a link'),
        (request, "the app asks for camera permission", "Storage asks for camera permission"),
        (request, 'the error is "The last scan failed."', 'the error is "Allow Maps"'),
        (request, 'a dialog says "scan failed"', 'a success dialog says "scan failed"'),
    ],
)
def test_a_text_of_another_sort_does_not_pass(screen, true, near_miss):
    assert verdict(screen(), true) == "pass"
    assert verdict(screen(), near_miss) != "pass"
