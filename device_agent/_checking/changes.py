"""Whether a new look is a reason to judge a claim again. Waiting is not retrying."""

from enum import IntEnum

from device_agent._checking.asker import Answer
from device_agent._checking.look import Look
from device_agent._checking.region import find_region
from device_agent._frames.settle.tiles import Tiles, is_small
from device_agent_protos.geometry import Box

# A small change is worth a model's time only once it has outlasted a clock's tick.
_LONGER_THAN_A_TICK_S = 1.2


class Need(IntEnum):
    """How much judging a look calls for."""

    NOTHING = 0
    PRECHECK = 1
    """Ask, but no model."""
    ALL_TIERS = 2


def relied_on(answer: Answer, look: Look) -> Tiles:
    """The tiles that the answer names; none where it depends on everything."""
    return look.stillness.grid.covering(Box.from_wire(box) for box in answer.result.relied_on)


def change_in_view(look: Look, judged: Look, region: str | None) -> Tiles:
    changed = look.differs_from(judged)
    if region:
        changed &= look.stillness.grid.covering([find_region(region, look.view)])
    return changed


def need_after(answer: Answer, changed: Tiles, look: Look, *, last_chance: bool) -> Need:
    """`changed` is the difference from the look that gave the answer."""
    stillness = look.stillness
    real = changed & ~stillness.live
    if answer.by_model:
        return _need_after_model(answer, changed, look, last_chance=last_chance)
    named = relied_on(answer, look)
    everywhere = not named.any() or answer.result.rests_on_absence
    if real.any() and (everywhere or not answer.passed or (real & named).any()):
        return Need.ALL_TIERS
    return (
        Need.PRECHECK
        if (changed.any() if everywhere else (changed & named).any())
        else Need.NOTHING
    )


def _need_after_model(answer: Answer, changed: Tiles, look: Look, *, last_chance: bool) -> Need:
    stillness = look.stillness
    if answer.result.rests_on_absence and answer.passed and (changed & stillness.blinking).any():
        return Need.ALL_TIERS
    real = changed & ~stillness.live
    if not real.any():
        return Need.PRECHECK if changed.any() else Need.NOTHING
    outlasted = look.at_s - stillness.since_s >= _LONGER_THAN_A_TICK_S
    happened_once = bool((real & ~stillness.restless).any())
    if outlasted or not is_small(real) or (last_chance and happened_once):
        return Need.ALL_TIERS
    return Need.PRECHECK
