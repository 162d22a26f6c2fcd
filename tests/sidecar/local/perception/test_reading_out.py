"""The pre-check reads a value where it is sure, and never guesses."""

import pytest

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import JudgeRequest, Value
from device_agent_sidecar.local.perception.numbers import add_number
from tests.support.judging import cause_of, lines, local_judge
from tests.support.screens import Canvas
from tests.support.settings_page import settings_page
from tests.support.typesetting import Page

NAMES = ["Jazz Lounge", "City News", "Classic Gold", "Rock Antenna"]


def read(canvas, what, region=None, **screen):
    request = JudgeRequest(screen=canvas.screen(**screen), claims=[{"text": what}], region=region)
    return local_judge().read(request)[0]


def text_of(result):
    """None in doubt, which also holds no value."""
    assert result.HasField("value") == (result.verdict == verdict_pb2.VERDICT_PASS)
    return result.value.text if result.HasField("value") else None


def stations(*names):
    canvas = Canvas(800, 520)
    canvas.draw.rectangle((0, 0, 800, 80), fill="#2a313d")
    canvas.text("Radio", 40, 20, size=36)
    for row, name in enumerate(names):
        canvas.text(name, 40, 122 + 80 * row, size=26)
        canvas.text("Local station", 40, 154 + 80 * row, size=16, colour="#9aa")
        canvas.draw.line((24, 178 + 80 * row, 776, 178 + 80 * row), fill="#39414e")
    return canvas


def form(name, city):
    canvas = Canvas(800, 480, "#f6f6f8")
    for top, label, typed in ((60, "Name", name), (230, "City", city)):
        canvas.text(label, 60, top, size=22, colour="#333")
        canvas.draw.rounded_rectangle((60, top + 38, 400, top + 102), 8, "white", "#777", 2)
        words, ink = (typed, "#111") if typed else (f"Enter a {label.lower()}", "#999")
        canvas.text(words, 78, top + 54, size=26, colour=ink)
    return canvas


@pytest.mark.parametrize(
    ("what", "text"),
    [("Range", "412 km"), ("the outside temperature", "-3.5°C"), ('"Profile"', "Anna")],
)
def test_a_value_is_read_by_its_label(what, text):
    canvas = lines("Range: 412 km", "Outside: -3.5°C", "Profile: Anna")
    assert text_of(read(canvas, what)) == text


def test_a_value_without_a_label_is_read_by_its_unit():
    assert text_of(read(lines("88 km/h", "21.5°C", size=44), "the speed")) == "88 km/h"


def test_a_bound_is_not_read_as_the_number():
    assert text_of(read(lines("<50 km/h", size=44), "the speed")) in (None, "<50 km/h")


def test_two_candidates_that_differ_are_doubt_until_a_region_picks_one():
    canvas = lines("Range: 412 km", "Radio", "Range: 80 km")
    result = read(canvas, "Range")
    assert (text_of(result), cause_of(result)) == (None, Cause.AMBIGUOUS)
    assert text_of(read(canvas, "Range", Box(0, 150, 640, 300).to_wire())) == "80 km"


@pytest.mark.parametrize("what", ["Volume", '"Rang"', "the speed", "the ninth row", "a nice map"])
def test_what_is_not_there_is_doubt(what):
    assert text_of(read(lines("Range: 412 km"), what)) is None


def test_a_text_that_is_cut_short_is_not_read():
    assert text_of(read(lines("Destination: Central Sta..."), "Destination")) is None


@pytest.mark.parametrize(
    "word", ["Вера", "Самара", "РОСТОВ", "Αθήνα", "Hà Nội", "Mạng", "Việt", "WBA10O"]
)
def test_a_word_is_not_read_as_one_that_looks_like_it(word):
    page = Page(size=30)
    page.write(f"Profile: {word}")
    assert text_of(read(page, '"Profile"')) in (None, word)


def test_a_second_line_may_be_a_remark():
    assert text_of(read(settings_page(), "Night mode")) is None


def test_a_redaction_beside_a_value_may_hide_more_of_it():
    canvas = Canvas()
    line = canvas.text("Code: 41", 40, 40)
    hidden = Box(line.right + 4, 30, line.right + 80, 80)
    result = read(canvas, "Code", redacted=[hidden.to_wire()])
    assert (text_of(result), cause_of(result)) == (None, Cause.REDACTED)


@pytest.mark.parametrize(("listed", "text"), [("Fan: 21", "21"), ("Fan: 21.5", None)])
def test_the_hierarchy_is_a_second_witness_or_a_cause_for_doubt(listed, text):
    canvas = Canvas()
    canvas.node(canvas.text("Fan: 21", 40, 40).grown(4, 6), text=listed)
    result = read(canvas, "Fan")
    assert text_of(result) == text
    assert (verdict_pb2.WITNESS_HIERARCHY in result.witnesses) == bool(text)


def test_the_title_is_read():
    assert text_of(read(stations(*NAMES), "the title")) == "Radio"


def test_a_list_is_read_in_order_unless_part_of_it_may_be_hidden():
    canvas = stations(*NAMES)
    assert read(canvas, "the list").value.entries == NAMES
    assert text_of(read(canvas, "the second row")) == "City News"
    assert text_of(read(canvas, "the last row")) == "Rock Antenna"
    assert text_of(read(canvas, "the list", redacted=[Box(0, 430, 800, 520).to_wire()])) is None


def test_a_field_gives_its_own_text_and_an_empty_one_not_its_hint():
    canvas = form("Maria Lopez", "")
    assert text_of(read(canvas, "the Name field")) == "Maria Lopez"
    assert text_of(read(canvas, "the City field")) == ""
    assert text_of(read(canvas, "the field")) is None


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("21.5°C", 21.5, "°C"),
        ("−3 ℃", -3, "°C"),
        ("12", 12, ""),
        ("< 22°C >", 22, "°C"),
        ("80% ›", 80, "%"),
        ("1 h 20 min", 80, "min"),
        ("1,250 km", None, "km"),
        ("<50 km", None, ""),
        (">50 km", None, ""),
        ("10:30", None, ""),
        ("3 of 7", None, ""),
        ("", None, ""),
    ],
)
def test_only_a_text_that_is_one_plain_number_has_a_number(text, number, unit):
    add_number(value := Value(text=text))
    assert (value.number if value.HasField("number") else None, value.unit) == (number, unit)


def test_a_field_is_read_beside_its_label_on_a_plain_page():
    canvas = Canvas(800, 480, "white")
    canvas.text("Profile", 40, 24, size=38, colour="black")
    canvas.text("Name", 40, 140, colour="black")
    canvas.draw.rectangle((160, 128, 560, 182), outline="#777", width=2)
    canvas.text("Alice Moore", 176, 140, colour="black")
    assert text_of(read(canvas, "the title")) == "Profile"
    assert text_of(read(canvas, "the Name field")) == "Alice Moore"
