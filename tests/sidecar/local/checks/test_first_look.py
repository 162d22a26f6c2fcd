"""The first look: it spares the text detector, and never takes a part of a line for the whole."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Subject, Wording
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.text_search import find_text
from device_agent_sidecar.local.screen.scene import Scene
from tests.support.judging import verdict
from tests.support.typesetting import Page


def model_sees(monkeypatch, *boxes):
    monkeypatch.setattr(Scene, "_modelled_lines", lambda _: list(boxes))


def first_sighting(scene, text):
    return next(find_text(scene, text, scene.frame))


def ran_text_detector(scene):
    return scene.knows(("layout", False))


def test_a_place_that_the_hierarchy_names_needs_no_detector():
    page = Page(size=27)
    page.node(page.write("Seat heating").grown(30, 12), text="Seat heating")
    scene = page.scene()
    assert first_sighting(scene, "Seat heating").probability > 0.99
    assert not scene.knows("detected")
    assert not ran_text_detector(scene)


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("Not ", "connected", ""),
        ("Dis", "connected", ""),
        ("", "Connect", "ion lost"),
        ("", "Pairing", " failed"),
        ("-", "125", ""),
        ("", "125", ".5"),
    ],
)
def test_a_box_that_cuts_its_line_short_does_not_pass(monkeypatch, before, text, after):
    page = Page()
    if before:
        page.write(before)
    box = page.write(text)
    if after:
        page.write(after)
    model_sees(monkeypatch, box)
    page.node(box.grown(1, 8), text=text)
    assert verdict(page, f'"{text}" is visible') != "pass"


@pytest.mark.parametrize("seen", [False, True])
def test_a_negation_on_the_row_above_gives_doubt_whoever_sees_it(monkeypatch, seen):
    page = Page()
    above = page.write("Phone not")
    page.x, page.y = above.left, page.y + 46
    box = page.write("connected")
    page.node(box.grown(2, 2), text="connected")
    model_sees(monkeypatch, box, *([above] if seen else []))
    assert verdict(page, '"connected" is visible') == "inconclusive"


def test_a_text_that_is_listed_but_not_drawn_does_not_pass():
    page = Page()
    page.node(page.write("Seat cooling").grown(8, 8), text="Seat heating")
    assert verdict(page, '"Seat heating" is visible') == "fail"


@pytest.mark.parametrize("seen", [False, True])
def test_an_occurrence_is_found_that_the_hierarchy_or_the_model_misses(monkeypatch, seen):
    page = Page()
    one = page.write("Volume")
    page.x, page.y = one.left, page.y + 100
    other = page.write("Volume")
    model_sees(monkeypatch, one, *([other] if seen else []))
    page.node(one.grown(8, 8), text="Volume")
    page.node(Box(-300, 0, -100, 40), text="Volume")
    search = Finder(page.scene()).search_for(Subject(name="Volume", wording=Wording.QUOTED))
    assert len(search.every()) == 2
    assert not ran_text_detector(search.scene)
