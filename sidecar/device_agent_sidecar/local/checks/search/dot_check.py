"""Claims about the dots of a page indicator."""

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import State
from device_agent_sidecar.evidence.finding import Finding, Search, Sighting
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR, graded
from device_agent_sidecar.local.screen.page_dots import page_dots_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role

_OF_THE_OPEN_PAGE = (State.ON, State.SELECTED, State.HIGHLIGHTED)
# A keypad has at least so many keys.
_KEYS = 9


def find_dots(scene: Scene) -> Search:
    """Find the dots of the one indicator. Two dots, or dashes, are not made out."""
    rows = page_dots_of(scene)
    grade = STRONG if len(rows) == 1 and _is_an_indicator(scene, rows[0].dots) else UNCLEAR
    dots = (
        Sighting(box=dot, probability=grade, name="a page dot") for row in rows for dot in row.dots
    )
    return Search(sightings=tuple(dots), thoroughness=grade)


def _is_an_indicator(scene: Scene, dots: list[Box]) -> bool:
    """Tell whether a row of dots is seen to both ends, and is not the PIN over a keypad."""
    row = Box.around(dots)
    reach = row.grown(row.width // (len(dots) - 1), 0)
    if any(map(reach.overlaps, (*scene.redacted, *scene.unreadable))):
        return False
    below = (one for one in scene.page.of_kind(Kind.TEXT) if one.box.top > row.bottom)
    return sum(one.chance(Role.KEY) > UNCLEAR for one in below) < _KEYS


def check_dot(scene: Scene, dot: Box, state: State) -> Finding:
    """Check that a dot is that of the open page."""
    if state not in _OF_THE_OPEN_PAGE:
        return Finding.doubt(Cause.UNSUPPORTED, f"a page dot is never {state}")
    dots, active = next(row for row in page_dots_of(scene) if dot in row.dots)
    seen = f"dot {dots.index(active) + 1} of {len(dots)} stands out, at {scene.where(active)}"
    return Finding(truth=graded(dot == active, STRONG), seen=seen, boxes=(Box.around(dots),))
