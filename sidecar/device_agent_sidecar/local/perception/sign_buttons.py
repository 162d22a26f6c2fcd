"""Finds a plus or a minus that stands alone, as on a stepper, drawn as an icon or as text."""

from typing import NamedTuple

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Sighting
from device_agent_sidecar.evidence.grades import GOOD, UNCLEAR
from device_agent_sidecar.local.reading.signs import is_plus
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.icons import find_icons, one_a_place
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role

# A bar is at least so many times as wide as it is thick.
_FLATNESS = 2


class _Sign(NamedTuple):
    icon: str
    # The Chinese numeral that has the same shape.
    numeral: str


_SIGNS = {"+": _Sign("add", "十"), "-": _Sign("minus", "一")}


def sign_named(target: str) -> str | None:
    """Return "+" or "-" for a target that is any form of either."""
    return sign if (sign := fold(target)) in _SIGNS else None


def find_sign(scene: Scene, sign: str) -> tuple[Sighting, ...]:
    """Find each place with a sign: by its icon, or where the recogniser and the ink agree."""
    plain = [
        Sighting(box=one.box, probability=chance, name=sign)
        for one in scene.page.of_kind(Kind.ICON, Kind.TEXT)
        if _has_its_shape(scene, one.box, sign) and (chance := _reads_as(scene, one, sign))
    ]
    return one_a_place([*plain, *find_icons(scene, _SIGNS[sign].icon, scene.region).sightings])


def _has_its_shape(scene: Scene, box: Box, sign: str) -> bool:
    strip = Strip(scene.pixels, box)
    if len(marks := strip.within(box)) != 1:
        return False
    (mark,) = marks
    return is_plus(strip, mark, mark) if sign == "+" else mark.width >= _FLATNESS * mark.height


def _reads_as(scene: Scene, element: Element, sign: str) -> float:
    """The numeral is sure only on an icon or a button: elsewhere it may be a calendar's Monday."""
    read = fold(scene.text.read(element.box).text)
    pressed = element.kind is Kind.ICON or element.role is Role.BUTTON
    if read == _SIGNS[sign].numeral:
        return GOOD if pressed else UNCLEAR
    return GOOD * (read == sign)
