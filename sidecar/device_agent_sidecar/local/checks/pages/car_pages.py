"""Knows the pages that a head unit gives over to a player, a map or a forecast."""

import re

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.layouts import parts_of
from device_agent_sidecar.local.checks.basics.numbers import numbers_of
from device_agent_sidecar.local.checks.pages.page_names import names_shown
from device_agent_sidecar.local.checks.structure.lists import lists_of
from device_agent_sidecar.local.checks.structure.page_signs import (
    UNKNOWN,
    Sign,
    has_few_texts,
    lacking,
    says,
)
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.maps import maps_of
from device_agent_sidecar.local.screen.passages import all_that_is_said, passages_of
from device_agent_sidecar.local.screen.player import may_have_a_player, players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role

# The temperatures of a forecast, which are more than a car has of its own.
_IN_A_FORECAST = 8
# The rows that make a list, and the numbers that any page may have.
_MANY_ROWS, _FEW_FIGURES = 4, 4
# The fewest numbers round a speedometer.
_ON_A_DIAL = 8
# The share of the width that the middle of a page takes.
_MIDDLE = 0.3
# The shares of a page that fill it, and that are too little for the map of a map page.
_MOST, _LITTLE = 0.6, 0.2


def player_page(scene: Scene) -> Sign:
    """Know a player's page by its central buttons. A home screen may have a small player."""
    players, frame = players_of(scene), scene.frame
    timed = parts_of(scene, Part.ELAPSED)
    if not (timed or may_have_a_player(scene)):
        return 1 - FAIR, "it has no playback button"
    sure = [one.buttons for one in players if one.sureness >= LEANING]
    places = [*sure, *(one.box for one in timed)]
    central = any(
        abs(box.centre[0] - frame.centre[0]) < _MIDDLE * frame.width / 2 for box in places
    )
    spread = bool(places) and Box.around(places).width > frame.width / 2
    listed = any(
        len(rows) >= _MANY_ROWS and rows[0].kind is Kind.TEXT for rows in lists_of(scene.page)
    )
    listed = listed or any(lexicon().occurs("VIDEO", one.text) for one in passages_of(scene))
    alone = len(players) < 2 and has_few_texts(scene) and not listed and not is_cluster(scene)
    return (GOOD, "it is given over to a player") if alone and (central or spread) else UNKNOWN


def map_page(scene: Scene) -> Sign:
    """Know a map page by a map that fills it. A home screen may have a small one."""
    maps, area = maps_of(scene), scene.frame.area
    if any(chance >= GOOD and box.area > _MOST * area for box, chance in maps):
        return GOOD, "a map fills it"
    scraps = all(chance < GOOD and box.area < _LITTLE * area for box, chance in maps)
    scaled = any(number.quantity.family == "distance" for number in numbers_of(scene))
    if not maps or (scraps and not scaled and not scene.page.of_kind(Kind.MAP)):
        return 1 - FAIR, "no map takes much of it"
    return UNKNOWN


def navigation_page(scene: Scene) -> Sign:
    """Know guidance by a map with the figures of a trip."""
    mapped = sum(box.area for box, _ in maps_of(scene)) > _MOST * scene.frame.area
    if mapped and parts_of(scene, Part.DISTANCE_LEFT) and not may_have_a_player(scene):
        return GOOD, "it has a map, and the figures of a trip"
    if map_page(scene)[0] < UNCLEAR and not says(scene, "NAVIGATION_WORD"):
        return lacking(scene, "it has no map, and does not speak of a route")
    return UNKNOWN


def weather_page(scene: Scene) -> Sign:
    """Know a weather page by its many temperatures."""
    degrees = sum(one.quantity.family == "temperature" for one in numbers_of(scene))
    # A home screen may have a forecast too, beside a map or a player.
    shared = may_have_a_player(scene) or any(chance >= GOOD for _, chance in maps_of(scene))
    if degrees >= _IN_A_FORECAST and says(scene, "WEATHER_WORD") and not shared:
        return GOOD, "it is given over to a forecast"
    if degrees or re.search("[°℃℉º]", all_that_is_said(scene).text):
        return UNKNOWN
    # A degree sign may go unread.
    figures = sum(one.element.bar is not Bar.STATUS for one in numbers_of(scene)) > _FEW_FIGURES
    return (
        UNKNOWN
        if figures and says(scene, "WEATHER_WORD")
        else lacking(scene, "it gives no temperature")
    )


def cluster_page(scene: Scene) -> Sign:
    """Know an instrument cluster by a speed and the scale of a dial, with no tab open."""
    marked = sum(one.role is Role.SCALE for one in scene.page.elements)
    tens = {one.text for one in passages_of(scene) if re.fullmatch(r"[1-9]\d?0", one.text)}
    if is_cluster(scene) and max(marked, len(tens)) >= _ON_A_DIAL and not any(names_shown(scene)):
        return GOOD, "it has a speed and a dial"
    return UNKNOWN
