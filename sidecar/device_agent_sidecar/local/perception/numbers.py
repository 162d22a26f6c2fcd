"""Gives a value that was read its number and unit."""

import math
import re

from device_agent_protos.v1.judge_pb2 import Value
from device_agent_sidecar.claims.quantity import quantity_of

# "< 22° >" is a stepper and "22° >" a row that opens, but "<50 km" is not 50 km.
_CHEVRONS = re.compile(r"[<‹](.*)[>›]|(.*?)[>›]?", re.DOTALL)


def add_number(value: Value) -> None:
    """Leave both unset for words, a clock time, or digits such as "1,250" that have two senses."""
    bare = _CHEVRONS.fullmatch(value.text)
    quantity = quantity_of(bare[1] or bare[2] or "") if bare and not value.is_list else None
    if quantity is None or quantity.family == "time":
        return
    value.unit = quantity.unit
    if len(quantity.amounts) == 1 and math.isfinite(number := float(quantity.amounts[0])):
        value.number = number
