import pytest

from device_agent_protos.clock import VirtualClock
from device_agent_protos.geometry import Box
from device_agent_protos.v1.screen_pb2 import Node
from device_agent_protos.v1.verdict_pb2 import DECIDER_CACHE
from tests.support.cloud import CLAIM, drawn, outcome, screen_of
from tests.support.providers import says
from tests.support.services import CENTRAL_TOKEN

CORNER = Box(260, 0, 320, 20)
ON_THE_MAP = [[0, 0.1, 0.5, 0.5]]


def at(minute, kind="clock", *, text="Map", corner=CORNER):
    """A screen whose corner, of this kind, is different in each minute."""
    pixels = drawn(text)
    pixels[5:15, 270 : 280 + minute] = 255
    nodes = [Node(parent=-1, bounds=CORNER.to_wire(), text=f"10:{minute:02}")]
    return screen_of(pixels, nodes=nodes, **{kind: [corner.to_wire()]} if kind else {})


def is_reused(tier, provider, first, second, claim=CLAIM, boxes=ON_THE_MAP, **fields):
    provider.play(says("pass", boxes=boxes))
    assert outcome(tier.judge(claim, screen=first, **fields)) == ("pass", None)
    again = tier.judge(claim, screen=second, **fields)
    assert (again.decided_by == DECIDER_CACHE) == (not again.attempts)
    return not again.attempts


@pytest.mark.parametrize("kind", ["clock", "masked", "live"])
def test_a_verdict_survives_what_changes_by_itself(bench, provider, kind):
    assert is_reused(bench(), provider, at(1, kind), at(2, kind))


@pytest.mark.parametrize(
    ("second", "why"),
    [
        ({"second": at(2, text="Mop")}, "something else changed"),
        ({"second": at(2, "")}, "the clock is gone"),
        ({"second": at(2, corner=Box(300, 0, 320, 20))}, "the clock has shrunk"),
        ({"boxes": []}, "no boxes"),
        ({"boxes": [[0, 0, 1, 1]]}, "the whole screen"),
        ({"boxes": [*ON_THE_MAP, [0.5, 0.05, 0.82, 0.5]]}, "a box touches the clock"),
        ({"boxes": [*ON_THE_MAP, [20, 30, 160, 100]]}, "a box in pixels"),
        ({"boxes": None}, "null"),
        ({"claim": "Die Uhrzeit stimmt"}, "about the time"),
        ({"critical": True}, "critical"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_model_is_asked_again(bench, provider, second, why):
    assert not is_reused(bench(), provider, at(1), **{"second": at(2), **second}), why


@pytest.mark.parametrize("claim", [CLAIM, "nothing looks alarming"])
def test_a_box_on_one_live_region_lets_no_other_region_change(bench, provider, claim):
    first, second = at(1), at(2)
    for screen in (first, second):
        screen.live.append(Box(10, 30, 40, 60).to_wire())
    assert not is_reused(bench(), provider, first, second, claim)


def test_an_absence_survives_the_clock_but_not_what_blinks(bench, provider):
    claim = "nothing looks alarming"
    assert is_reused(bench(), provider, at(1), at(2), claim)
    assert not is_reused(bench("openai:b"), provider, at(1, "live"), at(2, "live"), claim)


def test_boxes_are_given_in_the_frames_pixels_and_asked_for(bench, provider):
    provider.play(says("fail", boxes=[[0.5, 0, 1, 0.5]]))
    result = bench().judge(region=Box(100, 40, 300, 140).to_wire())
    assert list(map(Box.from_wire, result.relied_on)) == [Box(200, 40, 300, 90)]
    assert (
        "boxes" in provider.requests[0].body["response_format"]["json_schema"]["schema"]["required"]
    )


def test_a_fresh_fail_removes_the_pass_of_an_alike_screen(bench, provider):
    tier = bench()
    provider.play(says("pass", boxes=ON_THE_MAP), says("fail"))
    tier.judge(screen=at(1))
    tier.judge(screen=at(2), cloud={"bypass_cache": True})
    assert outcome(tier.judge(screen=at(3))) == ("fail", None)


def test_it_lasts_a_week_from_the_models_answer(bench, provider):
    calendar = VirtualClock()
    tier = bench(wall_clock=calendar.now)
    provider.play(says("pass", boxes=ON_THE_MAP))
    calls = []
    for minute in range(3):
        calls.append(len(tier.judge(screen=at(minute)).attempts))
        calendar.sleep(4 * 24 * 3600)
    assert calls == [1, 0, 1]


def test_an_upstream_reuses_its_verdict_too(bench, central, monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_UPSTREAM_TOKEN", CENTRAL_TOKEN)
    provider, address = central
    assert is_reused(
        bench(f"sidecar:{address}"), provider, at(1), at(2), "the map has a clean look"
    )
