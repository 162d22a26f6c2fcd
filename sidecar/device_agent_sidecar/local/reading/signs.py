"""Tells a number's minus sign from a stepper's button and from a dash between two texts."""

from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.strip import INKED, Strip, gap

# In heights of the digits. A dash further off than the first may be a sign; than the second, not.
_NEAR, _FAR = 1.0, 1.8
# A sign this close is attached, as a hyphen is.
_ATTACHED = 0.3


class Sign(NamedTuple):
    """`dash` is the minus sign, if there is one."""

    dash: Box | None = None
    unclear: bool = False


def sign_of(strip: Strip, value: Box, body: Box, *, spaced_out: bool = False) -> Sign:
    """`value` spans the number and its unit. `spaced_out` digits may leave a cell blank."""
    before, after = strip.beside(value, left=True), strip.beside(value, left=False)
    if not before or not is_dash(before[0], body):
        return Sign()
    dash, height = before[0], body.height
    distance = gap(dash, value)
    earlier = before[1] if len(before) > 1 else None
    if earlier and is_dash(earlier, body):
        # The outer one is a button, if it has its plus; two alike are a placeholder or a rule.
        paired = bool(after) and _is_its_plus(strip, after[0], earlier, body)
        return Sign(dash) if paired and distance <= _NEAR * height else Sign(unclear=True)
    if after and is_plus(strip, after[0], body):
        other = gap(after[0], value)
        balanced = abs(distance - other) <= max(_ATTACHED * height, 0.5 * min(distance, other))
        if distance > _NEAR * height or (balanced and _is_its_plus(strip, after[0], dash, body)):
            return Sign()
        is_a_sign = distance <= _ATTACHED * height and other > _NEAR * height
        return Sign(dash) if is_a_sign else Sign(unclear=True)
    if distance > _FAR * height:
        return Sign()
    separates = earlier is not None and gap(earlier, dash) < distance + 0.2 * height
    too_far = distance > _NEAR * height and not spaced_out
    return Sign(unclear=True) if separates or too_far else Sign(dash)


def is_dash(column: Box, body: Box) -> bool:
    """A short level bar at about half the height of the digits."""
    flat = column.height <= max(2, 0.25 * body.height) and column.width >= 1.4 * column.height
    middle = (column.top + column.bottom) / 2 - body.top
    sized = 0.18 * body.height <= column.width <= 1.6 * body.height
    return flat and sized and 0.25 * body.height < middle < 0.8 * body.height


def is_plus(strip: Strip, column: Box, body: Box) -> bool:
    """A cross with four empty corners."""
    if column.height < max(4, 0.4 * body.height) or not 0.75 < column.width / column.height < 1.33:
        return False
    ink = strip.cut(strip.strength, column)
    inked = ink > INKED * ink.max()
    y, x = max(1, column.height * 3 // 10), max(1, column.width * 3 // 10)
    corners = inked[:y, :x], inked[:y, -x:], inked[-y:, :x], inked[-y:, -x:]
    crossed = inked.mean(axis=1).max() > 0.8 and inked.mean(axis=0).max() > 0.8
    return bool(crossed) and not any(corner.any() for corner in corners)


def without_signs(strip: Strip, columns: list[Box], body: Box) -> list[Box]:
    """The columns, less the dashes that lead them and a plus that answers those."""
    first = next((at for at, c in enumerate(columns) if not is_dash(c, body)), 0)
    rest = columns[first:]
    outer = strip.beside(rest[0], left=True)[:1]
    led = any(is_dash(column, body) for column in outer)
    return rest[:-1] if led and len(rest) > 1 and is_plus(strip, rest[-1], body) else rest


def _is_its_plus(strip: Strip, column: Box, dash: Box, body: Box) -> bool:
    """The two buttons of a stepper are drawn at one width; a hyphen is shorter."""
    alike = abs(column.width - dash.width) <= max(1, 0.25 * column.width)
    return alike and is_plus(strip, column, body)
