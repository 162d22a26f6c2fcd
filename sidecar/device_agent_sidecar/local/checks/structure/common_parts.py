"""Outlines the parts of a screen that a common noun names: "the list", "the question"."""

import re
from collections.abc import Callable

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.cards import card_of
from device_agent_sidecar.local.checks.structure.round_buttons import floats
from device_agent_sidecar.local.screen.arrays import Array
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.player import players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie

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
    if sort in _TEXTS:
        texts = (one for one in passages_of(scene) if one.first.chance(Flag.COVERED) < UNCLEAR)
        return [one.box for one in texts if _TEXTS[sort](one)]
    buttons = [one for one in scene.page.elements if one.chance(Role.BUTTON) > LEANING]
    boxes = [one.box for one in buttons if one.kind is Kind.TEXT and one.bar is Bar.NONE]
    return [Box.around(boxes)] if boxes and sort == "buttons" else []


def _extent(scene: Scene, array: Array) -> Box:
    parts = (it.box for one in array.members for it in scene.page.tied(one, Tie.ITEM))
    return Box.around([array.box, *parts])
