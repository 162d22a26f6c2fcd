import pytest

from device_agent_protos import pictures
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest, LintRequest
from device_agent_protos.v1.screen_pb2 import Reference
from tests.support.judging import judge, local_judge, verdict
from tests.support.screens import Canvas

REGIONS = {
    "left temperature": Box(20, 150, 220, 260),
    "Beifahrer": Box(420, 150, 620, 260),
    "both": Box(20, 150, 620, 260),
    "nowhere": Box(240, 280, 400, 340),
    "range": Box(20, 20, 300, 80),
    "top speed": Box(400, 20, 630, 80),
}
HEART = Box(280, 140, 360, 220)
PLAIN, GLOWING = "#14181f", "#39404d"


def climate(**fields):
    canvas = Canvas(640, 360)
    canvas.text("21.5°C", 50, 180, size=44)
    canvas.text("18.5°C", 450, 180, size=44)
    canvas.text("Range 412 km", 40, 36)
    canvas.text("Limit 50", 440, 36)
    return canvas.screen(regions={name: box.to_wire() for name, box in REGIONS.items()}, **fields)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the left temperature is 21.5°C", "pass"),
        ("the left temperature is 18.5°C", "fail"),
        ("the left temperature is not 21.5", "fail"),
        ("Beifahrer is below 20", "pass"),
        ("the Beifahrer region reads 21.5", "fail"),
        ("the range is above 400 km", "pass"),
        ("the top speed is 50", "inconclusive"),
        ("nowhere is not 21.5", "inconclusive"),
        ("the left temperature is 21.5°C in the dialog", "fail or doubt"),
    ],
)
def test_a_region_is_where_its_value_is_read(claim, expected):
    found = verdict(climate(), claim)
    assert found != "pass" if expected == "fail or doubt" else found == expected


@pytest.mark.parametrize(
    ("what", "text"),
    [("the left temperature", "21.5°C"), ("Beifahrer", "18.5°C"), ("nowhere", ""), ("both", "")],
)
def test_read_gives_the_one_text_of_a_region(what, text):
    [result] = local_judge().read(JudgeRequest(screen=climate(), claims=[{"text": what}]))
    assert result.value.text == text


def test_a_redaction_in_a_region_hides_its_value():
    screen = climate(redacted=[Box(20, 150, 45, 260).to_wire()])
    assert verdict(screen, "the left temperature is 21.5°C") == "inconclusive"


def player(ground, *, twice=False):
    """A symbol whose state shows only in the plate behind it."""
    canvas = Canvas(640, 360, PLAIN)
    canvas.text("Amber Avenue", 40, 40)
    for x in (280, 480)[: 1 + twice]:
        canvas.draw.ellipse((x + 2, 142, x + 78, 218), fill=ground)
        corners = [(18, 172), (28, 160), (40, 170), (52, 160), (62, 172), (40, 202)]
        canvas.draw.polygon([(x + dx, y) for dx, y in corners], fill="white")
    return canvas


def looks(**grounds):
    return [
        Reference(
            name=f"heart={state}", picture=pictures.to_wire(player(fill).pixels[HEART.slices])
        )
        for state, fill in grounds.items()
    ]


@pytest.mark.parametrize(
    ("ground", "claim", "expected"),
    [
        (GLOWING, "the heart is selected", "pass"),
        (GLOWING, "the heart icon is not selected", "fail"),
        (PLAIN, "the heart is selected", "fail"),
        (PLAIN, "the heart is unselected", "pass"),
        ("#262c36", "the heart is selected", "inconclusive"),
        ("#262c36", "the heart is not selected", "inconclusive"),
        (GLOWING, "the heart is disabled", "inconclusive"),
    ],
)
def test_two_pictures_teach_a_state(ground, claim, expected):
    references = looks(selected=GLOWING, unselected=PLAIN)
    assert verdict(player(ground), claim, references=references) == expected


@pytest.mark.parametrize("screen", [climate(), player(PLAIN, twice=True)], ids=["none", "two"])
def test_a_taught_state_needs_exactly_one_such_thing(screen):
    references = looks(on=GLOWING, off=PLAIN)
    assert verdict(screen, "the heart is off", references=references) == "inconclusive"


def test_two_pictures_of_one_look_teach_nothing():
    result = judge(player(PLAIN), "the heart is on", references=looks(on=PLAIN, off=PLAIN))
    assert "neither look clearly" in result.reason


def test_lint_asks_for_the_second_picture():
    request = LintRequest(claims=["the heart is on"], reference_names=["heart=on"])
    [advice] = local_judge().lint(request).advice
    assert not advice.local
    assert "reference crop --state" in advice.suggestions[0]
