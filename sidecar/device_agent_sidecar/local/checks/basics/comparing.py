"""Comparing what a screen reads with what a claim wants."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from device_agent_sidecar.claims.quantity import Quantity
from device_agent_sidecar.claims.vocabulary import Comparison

_HALF_DAY_S = 12 * 3600


def holds(seen: Decimal | int, comparison: Comparison, wanted: Sequence[Decimal | int]) -> bool:
    match comparison:
        case Comparison.ABOVE:
            return seen > wanted[0]
        case Comparison.AT_LEAST:
            return seen >= wanted[0]
        case Comparison.BELOW:
            return seen < wanted[0]
        case Comparison.AT_MOST:
            return seen <= wanted[0]
        case Comparison.BETWEEN:
            return min(wanted) <= seen <= max(wanted)
    return seen == wanted[0]


def satisfies(seen: Quantity, comparison: Comparison, wanted: Sequence[Quantity]) -> bool | None:
    """None where it depends on a unit that is not shown, or on how to read a separator."""
    # In "between 20 and 25 km/h" the last number carries the unit.
    standard = next((amount for amount in reversed(wanted) if amount.family), wanted[0])
    if seen.family == standard.family == "time":
        return _times_satisfy(seen, comparison, wanted)
    bounds = [amount.in_unit_of(standard) if amount.family else amount.amounts for amount in wanted]
    if None in bounds:
        return None
    amounts = seen.in_unit_of(standard)
    answers = {
        holds(amount, comparison, limits)
        for amount in amounts or seen.amounts
        for limits in product(*filter(None, bounds))
    }
    if amounts is not None:
        if (
            comparison is Comparison.EQUAL
            and seen.amounts == wanted[0].amounts
            and seen.unit == standard.unit
        ):
            return True
        return answers.pop() if len(answers) == 1 else None
    if comparison is not Comparison.EQUAL:
        return None
    unit_shown = seen.family == standard.family and seen.unit != "°"
    return False if answers == {False} or unit_shown else None


def _times_satisfy(
    seen: Quantity, comparison: Comparison, wanted: Sequence[Quantity]
) -> bool | None:
    """Without AM or PM, 7:45 may be either."""
    if comparison is Comparison.EQUAL and not wanted[0].unit and seen.amounts == wanted[0].amounts:
        # "6:45" quotes a part of "6:45 PM", but "06:45" is on the 24-hour clock.
        padded = wanted[0].text.startswith("0") and _moments(seen) != [seen.amounts[0]]
        return None if seen.unit and padded else True
    if comparison is Comparison.EQUAL and seen.text.count(":") > wanted[0].text.count(":"):
        # 12:30:45 is not written as 12:30, though that is the time.
        return None if 0 <= seen.amounts[0] - wanted[0].amounts[0] < 60 else False
    if not seen.unit and not any(time.unit for time in wanted):
        return holds(seen.amounts[0], comparison, [time.amounts[0] for time in wanted])
    answers = {
        holds(moment, comparison, limits)
        for moment in _moments(seen)
        for limits in product(*map(_moments, wanted))
    }
    return answers.pop() if len(answers) == 1 else None


def _moments(time: Quantity) -> list[Decimal]:
    seconds = time.amounts[0]
    if time.unit:
        return [seconds % _HALF_DAY_S + _HALF_DAY_S * (time.unit == "pm")]
    if not 3600 <= seconds < _HALF_DAY_S + 3600:
        return [seconds]
    return [seconds % _HALF_DAY_S, seconds % _HALF_DAY_S + _HALF_DAY_S]
