"""An overlay passes only with a panel and a scrim, and such a panel bars its absence."""

import pytest

from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.floating import lies_over_the_page
from device_agent_sidecar.local.screen.panels import bright_panel
from device_agent_sidecar.local.screen.scene import Scene
from tests.support.judging import verdict
from tests.support.screens import Canvas

CARD, SHEET = (60, 300, 480, 620), (0, 560, 540, 960)


def page(ground, ink, panel):
    canvas = Canvas(540, 960, ground)
    canvas.text("Skip", 40, 90, size=26, colour=ink)
    canvas.text("Step 1 of 3", 200, 200, size=22, colour=ink)
    canvas.draw.rounded_rectangle(panel, 8, "white")
    left, top, right, bottom = panel
    canvas.text("Your search, your way", left + 30, top + 30, size=28, colour="black")
    canvas.text("Choose another search engine", left + 30, top + 110, size=21, colour="#555")
    canvas.text("in the settings at any time.", left + 30, top + 140, size=21, colour="#555")
    canvas.text("CANCEL", right - 230, bottom - 70, size=21, colour="#1565c0")
    canvas.text("NEXT", right - 100, bottom - 70, size=21, colour="#1565c0")
    return canvas


def test_a_card_on_a_dimmed_page_is_a_dialog():
    assert verdict(page("#666", "#222", CARD), "a dialog is open") == "pass"


@pytest.mark.parametrize("claim", ["a dialog is open", "a popup is shown"])
def test_a_card_among_bright_words_is_no_sure_overlay(claim):
    assert verdict(page("#3b2150", "white", CARD), claim) == "inconclusive"


@pytest.mark.parametrize(
    ("ground", "ink", "panel", "floats"),
    [
        ("#666", "#222", CARD, True),
        ("#666", "#222", SHEET, True),
        ("#3b2150", "white", CARD, False),
        ("#666", "#222", (0, 150, 540, 960), False),
    ],
)
def test_only_a_panel_that_floats_on_a_dimmed_page_is_found(ground, ink, panel, floats):
    found = bright_panel(Scene(page(ground, ink, panel).screen(), Reader()))

    assert (found is not None) == floats


@pytest.mark.parametrize(("ground", "ink"), [("black", "white"), ("white", "#111")])
@pytest.mark.parametrize(
    ("border", "floats"),
    [((180, 120, 620, 350), True), ((20, 120, 360, 350), False), ((200, 130, 400, 260), False)],
)
def test_a_large_border_in_the_middle_may_be_a_pop_up_with_no_scrim(ground, ink, border, floats):
    canvas = Canvas(800, 480, ground)
    canvas.text("Climate", 30, 24, size=28, colour=ink)
    for row, name in enumerate(["Comfort", "Eco"]):
        canvas.text(name, 220, 150 + 64 * row, size=28, colour=ink)
    canvas.draw.rounded_rectangle(border, 10, outline=ink, width=3)
    assert bool(lies_over_the_page(Scene(canvas.screen(), Reader()))) is floats
