"""Tells readings of one kind apart by where they stand: left, right, or along the top."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Side
from device_agent_sidecar.evidence.grades import STRONG
from device_agent_sidecar.local.checks.basics.neighbours import (
    in_reading_order,
    like_sized,
    same_row,
)
from device_agent_sidecar.local.checks.basics.numbers import Number, is_at_an_edge
from device_agent_sidecar.local.checks.basics.shown_values import ONLY_FAILS, Shown
from device_agent_sidecar.local.checks.values.number_settings import TOP_BAND
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene

_ORDER = {
    2: (Side.LEFT, Side.RIGHT),
    4: (Side.FRONT_LEFT, Side.FRONT_RIGHT, Side.REAR_LEFT, Side.REAR_RIGHT),
}
_LOWEST_SETTING = {"°C": 14, "°F": 57}


def temperatures(scene: Scene, bare: list[Number], qualifier: str) -> list[Number]:
    """The weather is one reading along the top. The climate control's are two in one row."""
    high = [number for number in bare if number.element.box.top < TOP_BAND * scene.frame.height]
    if len(bare) == 1 and is_at_an_edge(scene, bare[0].element) and _is_no_setting(bare[0]):
        high = bare
    low = [number for number in bare if number not in high]
    paired = on_side([number.shown for number in low], Side.DRIVER, scene.region)
    if lexicon().has("OUTDOORS", qualifier):
        # It may also be what the climate control is set to.
        sure = len(bare) == 1 + len(paired) and (paired or all(map(_is_no_setting, high)))
        top = (t.text for t in passages_of(scene) if t.box.top < TOP_BAND * scene.frame.height)
        sure = sure and not any(lexicon().meaning("RIVAL", text) == "inside" for text in top)
        grade = STRONG if sure else ONLY_FAILS
        weather = [replace(one, shown=replace(one.shown, belongs=grade)) for one in high]
        return weather if len(high) == 1 else []
    return low if paired and lexicon().has("CLIMATE", qualifier) else []


def _is_no_setting(temperature: Number) -> bool:
    """Tell whether a temperature is lower than any that a climate control can be set to."""
    lowest = _LOWEST_SETTING.get(temperature.quantity.unit)
    return lowest is not None and temperature.quantity.amounts[0] < lowest


def on_side(found: list[Shown], side: Side, region: Box) -> list[Shown]:
    """Pick one of two readings side by side, or of four in two rows."""
    by_box = {one.box: one for one in found}
    order = in_reading_order(by_box)
    in_pairs = all(map(same_row, order[::2], order[1::2]))
    if len(order) not in _ORDER or not in_pairs or (len(order) > 2 and same_row(*order[1:3])):
        return []
    straddle = order[0].centre[0] < region.centre[0] < order[1].centre[0]
    if not like_sized(*order[:2]) or (len(order) == 2 and not straddle):
        return []
    if side in _ORDER[len(order)]:
        return [by_box[order[_ORDER[len(order)].index(side)]]]
    # Which side the driver sits on depends on the market, so both must agree.
    return found if side in (Side.DRIVER, Side.PASSENGER) and len(order) == 2 else []
