"""Knows the shapes that only look like an icon: letters, turn signals, ellipses and page dots."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.glows import Band, glows_of
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.lettered_icons import in_the_status_bar
from device_agent_sidecar.local.screen.networks.namer import (
    LAMPS,
    NamedBox,
    name_carefully,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# In grey levels.
_FAINTEST_DOT = 15
# The faintest of three dots that are drawn alike has this share of the contrast of the strongest.
_LIKE_DOTS = 0.75


def may_be_a_lookalike(scene: Scene, glyph: NamedBox) -> bool:
    """Tell whether a shape may be a turn signal, a letter, a flag, an ellipsis or other dots."""
    box = glyph.box
    if glyph.name in ("arrow_left", "arrow_right"):
        turn = name_carefully(scene, box, LAMPS).chance(Lamp.TURN_LEFT, Lamp.TURN_RIGHT) > UNCLEAR
        return turn and (glows_of(scene).is_tinted(box, Band.GREEN) or is_cluster(scene))
    if glyph.name == "google":
        # Only its colours tell it from any other G.
        return not all(
            glows_of(scene).is_tinted(box, it) for it in (Band.WARM, Band.GREEN, Band.BLUE)
        )
    if glyph.name in ("help", "info") and scene.page.at(box, Kind.ICON) is None:
        # The reader may miss a "?" or an "i" that the screen model has in a line of text.
        lines = (one.box for one in scene.page.of_kind(Kind.TEXT))
        return any(it.width > 3 * it.height and share_inside(box, it) > UNCLEAR for it in lines)
    if glyph.name == "menu":
        # A flag has stripes too.
        return sum(glows_of(scene).is_tinted(box, band) for band in Band) > 1
    if glyph.name != "more" or box.width < box.height:
        return False
    tests = (in_the_status_bar, _ends_a_text, _goes_on, _one_stands_out)
    return any(test(scene, box) for test in tests)


def _ends_a_text(scene: Scene, dots: Box) -> bool:
    """Tell whether dots stand on the baseline of a text, as an ellipsis does and no button."""
    texts = (one.box for one in scene.page.of_kind(Kind.TEXT))
    return any(
        text.left < dots.left < text.right + dots.width and text.centre[1] < dots.top < text.bottom
        for text in texts
    )


def _one_stands_out(scene: Scene, dots: Box) -> bool:
    grey = scene.grey[dots.grown(0, 1).intersection(scene.frame).slices]
    contrasts = [int(np.ptp(third)) for third in np.array_split(grey, 3, axis=1) if third.size]
    return min(contrasts) < _LIKE_DOTS * max(contrasts)


def _goes_on(scene: Scene, dots: Box) -> bool:
    """Tell whether three dots are part of a longer row, as those of a page indicator are."""
    reach = dots.grown(dots.width // 2, 0).intersection(scene.frame)
    row = scene.grey[dots.centre[1], reach.left : reach.right].astype(int)
    beside = np.r_[row[: dots.left - reach.left - 1], row[dots.right - reach.left + 1 :]]
    return beside.size > 0 and int(np.ptp(beside)) > _FAINTEST_DOT


def in_a_word(scene: Scene, box: Box) -> bool:
    """Whether the reader sees a letter here: X is no close button, nor Q a magnifier."""
    text = scene.text
    for place in (element.box for element in scene.page.of_kind(Kind.TEXT)):
        if share_inside(box, place.grown(2, 2)) > 0.7:
            glyphs = text.read(place).glyphs
            for index, glyph in enumerate(glyphs):
                here = box.left <= (glyph.left + glyph.right) / 2 <= box.right
                joined = any(
                    g.character.isalnum()
                    for g in glyphs[max(0, index - 1) : index + 2]
                    if g is not glyph
                )
                written = glyph.character.isalnum() or glyph.character in "?？"
                if here and joined and written and glyph.probability > 0.9:
                    return True
    return False
