"""Outlines the parts of a screen that a common noun names: "the list", "the question"."""

import re
from collections.abc import Callable

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import gap_y, underneath
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.cards import card_of
from device_agent_sidecar.local.checks.structure.round_buttons import floats
from device_agent_sidecar.local.screen.arrays import Array
from device_agent_sidecar.local.screen.page_dots import page_dots_of
from device_agent_sidecar.local.screen.passages import Passage, passages_of, worded_texts
from device_agent_sidecar.local.screen.player import players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie
from device_agent_sidecar.local.screen.text_fields import drawn_fields
from device_agent_sidecar.local.screen.tracks import tracks_of

_TEXTS: dict[str, Callable[[Passage], bool]] = {
    "prose": lambda text: text.first.role is Role.BODY and len(text.gist.words) > 2,
    "question": lambda text: text.text.endswith(("?", "？")) and text.first.role is not Role.BUTTON,
    "clock": lambda text: re.fullmatch(r"\d\d?:\d\d( ?[AP]M)?", text.text) is not None,
}


def outlines_of(scene: Scene, sort: str) -> list[Box]:
    """Return the box round each list, player, paragraph or the like."""
    if sort == "list":
        long = [one for one in page_lists(scene) if len(one.cells) > 2]
        return [_extent(scene, one) for one in long or page_lists(scene)]
    if sort == "tiles":
        return [_extent(scene, one) for one in page_lists(scene) if not one.is_a_column]
    if sort == "player":
        players = (one.buttons for one in players_of(scene) if one.sureness >= LEANING)
        return [card.box if (card := card_of(scene, box)) else box for box in players]
    if sort == "floating button":
        icons = (one for one in scene.page.of_kind(Kind.ICON) if floats(scene, one))
        return [one.box for one in icons if one.chance(Flag.COVERED, Layer.KEYBOARD) < UNCLEAR]
    if sort == "field":
        fields = [one for one in drawn_fields(scene) if one.chance >= LEANING]
        sure = len(fields) == 1 or any(one.chance >= GOOD for one in fields)
        return [one.input.box for one in fields if sure]
    if sort == "slider":
        return [one.box for one in tracks_of(scene) if one.has_thumb]
    if sort == "dots":
        return [Box.around(row.dots) for row in page_dots_of(scene)]
    if sort in ("title", "subtitle"):
        return _headlines(scene)[:1] if sort == "title" else _headlines(scene)[1:2]
    if sort in _TEXTS:
        texts = (one for one in passages_of(scene) if one.first.chance(Flag.COVERED) < UNCLEAR)
        found = [one.box for one in texts if _TEXTS[sort](one)]
        # Beside a large clock, that of the status bar is not meant.
        least = max((box.height for box in found), default=0) / 2 * (sort == "clock")
        return [box for box in found if box.height > least]
    buttons = [one for one in scene.page.elements if one.chance(Role.BUTTON) > LEANING]
    boxes = [one.box for one in buttons if one.kind is Kind.TEXT and one.bar is Bar.NONE]
    return [Box.around(boxes)] if boxes and sort == "buttons" else []


def _headlines(scene: Scene) -> list[Box]:
    """Return the heading that stands for a page's title, and the line that is close under it."""
    texts = [one for one in worded_texts(scene) if one.first.chance(Flag.COVERED) < UNCLEAR]
    heads = [one for one in texts if one.first.role in (Role.TITLE, Role.HEADING)]
    if len(heads) != 1 or any(it.first.box.height > heads[0].first.box.height for it in texts):
        return []
    head, prose = heads[0].box, (it for it in texts if it.first.role in (Role.BODY, Role.DETAIL))
    under = underneath(head, (one.box for one in prose))[:1]
    return [head, *(box for box in under if gap_y(box, head) < 2 * heads[0].first.box.height)]


def _extent(scene: Scene, array: Array) -> Box:
    parts = (it.box for one in array.members for it in scene.page.tied(one, Tie.ITEM))
    return Box.around([array.box, *parts])
