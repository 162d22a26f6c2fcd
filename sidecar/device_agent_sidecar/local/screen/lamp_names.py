"""Says how each tell-tale looks: its colour, its spellings, and what else may stand for it."""

from typing import NamedTuple

from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.local.screen.glows import Band


class Look(NamedTuple):
    """One lamp. Its symbol is the class of the same name in the lamp network."""

    # Its colour in ISO 2575. Makers use red and amber for one lamp, so they are one band.
    band: Band
    # Classes that some clusters show in its place. They bar "not lit", and prove nothing.
    akin: tuple[str, ...] = ()
    # Capitals that are the lamp itself. "OIL" and "FUEL" are not, since they also label gauges.
    spelt: tuple[str, ...] = ()
    # The same symbol also marks a button, a gauge or a turn in a route.
    shared: bool = False


_BEAMS = ("automatic_beam",)
_BRAKES = ("brake", "lettered", "switched_off")

LOOKS: dict[str, Look] = {
    Lamp.SEAT_BELT: Look(Band.WARM, spelt=("SEAT BELT", "SEATBELT", "FASTEN SEAT BELT")),
    Lamp.HIGH_BEAM: Look(Band.BLUE, _BEAMS, ("HIGH BEAM",), shared=True),
    Lamp.LOW_BEAM: Look(Band.GREEN, _BEAMS, ("LOW BEAM",), shared=True),
    Lamp.TURN_LEFT: Look(Band.GREEN, ("pointer_left",), shared=True),
    Lamp.TURN_RIGHT: Look(Band.GREEN, ("pointer_right",), shared=True),
    Lamp.ENGINE: Look(Band.WARM, ("switched_off",), ("CHECK ENGINE",)),
    Lamp.OIL: Look(Band.WARM, ("fluid",), ("LOW OIL",)),
    Lamp.BATTERY: Look(Band.WARM, ("charge",)),
    Lamp.ABS: Look(Band.WARM, ("lettered", "switched_off"), ("ABS",)),
    Lamp.AIRBAG: Look(Band.WARM, ("switched_off",), ("AIRBAG", "AIR BAG", "SRS")),
    Lamp.PARKING_BRAKE: Look(Band.WARM, (*_BRAKES, "ringed_p"), ("PARKING BRAKE", "PARK BRAKE")),
    Lamp.TYRE_PRESSURE: Look(Band.WARM, spelt=("TPMS",)),
    Lamp.FUEL: Look(Band.WARM, ("charge",), ("LOW FUEL",), shared=True),
    Lamp.COOLANT: Look(Band.WARM, ("thermometer", "fluid"), shared=True),
    Lamp.FOG_FRONT: Look(Band.GREEN, shared=True),
    Lamp.FOG_REAR: Look(Band.WARM, shared=True),
    Lamp.DOOR_OPEN: Look(Band.WARM, spelt=("DOOR OPEN", "DOOR AJAR")),
    Lamp.ESC: Look(Band.WARM, ("lettered", "switched_off", "warning"), ("ESC", "ESP")),
    # Most clusters show the hazard flashers by both arrows.
    Lamp.HAZARD: Look(Band.WARM, ("warning", Lamp.TURN_LEFT, Lamp.TURN_RIGHT), shared=True),
}
# These differ in a few strokes, so one of them in the other's colour may be either.
TWINS: dict[str, str] = {
    Lamp.HIGH_BEAM: Lamp.LOW_BEAM,
    Lamp.LOW_BEAM: Lamp.HIGH_BEAM,
    Lamp.FOG_FRONT: Lamp.FOG_REAR,
    Lamp.FOG_REAR: Lamp.FOG_FRONT,
}
# Words that clusters light up, and that stand for none of these lamps.
OTHER_SIGNS = ("READY", "ECO", "SPORT", "COMFORT", "NORMAL", "CRUISE", "EV", "D", "N", "R")
