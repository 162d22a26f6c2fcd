"""Finds a speedometer or a rev counter by the unit that is written on it."""

import re

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene

# A dial has at least so many numbers within this share of the screen's shorter side of its unit.
_FEWEST_NUMBERS, _RADIUS = 4, 0.45


def find_dials(scene: Scene, family: str) -> Search:
    """Find where a family's unit stands among the numbers of a scale."""
    passages = passages_of(scene)
    units = [one for one in passages if _family_in(one.text) == family]
    units = [
        unit
        for unit in units
        if sum(_is_on_its_scale(scene, one, unit) for one in passages) >= _FEWEST_NUMBERS
    ]
    # A unit may be written twice on one dial, but two dials leave it open which is meant.
    apart = any(not _is_near(scene, one, units[0]) for one in units)
    found = [
        Sighting(box=one.box, probability=UNCLEAR if apart else GOOD, name=f'the "{one.text}" dial')
        for one in units[:1]
    ]
    return Search(sightings=tuple(found), thoroughness=LEANING)


def _family_in(text: str) -> str:
    unit = re.sub(r"^[\d.,]+ ?(?=[^/\d])| ?[x×] ?\d+$", "", text, flags=re.IGNORECASE)
    return (lexicon().meaning("UNIT", unit) or "").partition(" ")[0]


def _is_on_its_scale(scene: Scene, one: Passage, unit: Passage) -> bool:
    return one.text.isdigit() and _is_near(scene, one, unit)


def _is_near(scene: Scene, one: Passage, other: Passage) -> bool:
    reach = _RADIUS * min(scene.frame.width, scene.frame.height)
    return all(abs(a - b) < reach for a, b in zip(one.box.centre, other.box.centre, strict=True))
