"""Counts a row of icons that is centred on the screen, as a dock is.

An icon that was missed would leave the row uneven or off centre, so its build is the witness.
"""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Counted, InArea
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.basics.neighbours import like_sized, same_row
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.artwork import artwork_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role

_LOW_PLACES = (InArea("navigation bar"), InArea("bottom bar"), InArea("bottom"))
# In widths of an icon: how far the row's middle may be off.
_SLACK = 0.4
# The share of a bar that its few main colours cover.
_PLAIN = 0.7
# The share of an upright screen's height below which the system has its own three buttons.
_SYSTEM_BAR, _SYSTEM_BUTTONS = 0.93, 3


def count_icon_row(search: TargetSearch, claim: Counted) -> Finding | None:
    """Check how many icons stand in the one such row that is in a claim's place."""
    scene, target = search.scene, claim.target
    apps = target.name == Noun.ITEM and lexicon().has("DRAWN_AS_ICONS", target.sort)
    if (
        not (target.name in (Noun.ICON, Noun.BUTTON) or apps)
        or len(target.places) != 1
        or claim.state
    ):
        return None
    at_the_bottom = target.places[0] in _LOW_PLACES
    if not (at_the_bottom or search.zones[0].landmarks):
        return None
    rows = [row for row in _centred_rows(scene) if _is_in(search, row, low=at_the_bottom)]
    own = [row for row in rows if not _is_the_systems(scene, row)]
    if len(own) != 1 or absence_doubt(scene, search.area):
        return None
    seen = f"{len(own[0])} icons stand in a row at {scene.where(Box.around(own[0]))}"
    worded = any(
        it.role is Role.BUTTON for it in scene.page.elements if search.fit(it.box) > POSSIBLE
    )
    if target.name == Noun.BUTTON and worded:
        return None
    if not any(holds(len(row), claim.comparison, [claim.count]) for row in rows):
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    placed = at_the_bottom or all(search.zones[0].admits(box) >= SURE for box in own[0])
    exact = claim.comparison is Comparison.EQUAL and claim.count == len(own[0])
    if exact and placed and _is_alone(search, rows, own[0]) and scene.region == scene.frame:
        return Finding(truth=GOOD, seen=seen, from_absence=True)
    return None


def _centred_rows(scene: Scene) -> list[list[Box]]:
    """Return the even rows of icons that have nothing else on their line."""
    shown = [one for one in scene.page.elements if one.chance(Flag.COVERED, Bar.STATUS) < UNCLEAR]
    rows = []
    for row in (list(it.cells) for it in arrays_of(scene) if it.witness is Witness.SYMBOLS):
        level = [
            it for it in shown if same_row(it.box, row[0]) and not any(map(it.box.overlaps, row))
        ]
        off_centre = abs(Box.around(row).centre[0] - scene.frame.centre[0])
        # Room for another between two may hold one that was missed.
        close = len(row) > 2 or Box.around(row).width < scene.frame.width / 3
        if same_row(row[0], row[-1]) and close and not level and off_centre < _SLACK * row[0].width:
            rows += [] if _ends_go_on(scene, row) else [row]
    # Round things in a photograph look like icons.
    return [row for row in rows if artwork_of(scene).plainness(Box.around(row)) > _PLAIN]


def _ends_go_on(scene: Scene, row: list[Box]) -> bool:
    """Tell whether anything is drawn one step before a row."""
    step = row[1].left - row[0].left
    before = row[0]._replace(left=row[0].left - step, right=row[0].right - step)
    return before.left > 0 and any(like_sized(it, before) for it in icon_shapes(scene, before))


def _is_in(search: TargetSearch, row: list[Box], *, low: bool) -> bool:
    if low:
        return row[0].centre[1] > LEANING * search.scene.frame.height
    return all(search.zones[0].admits(box) > POSSIBLE for box in row)


def _is_the_systems(scene: Scene, row: list[Box]) -> bool:
    frame = scene.frame
    icon = scene.page.at(row[0], Kind.ICON)
    docked = icon is not None and icon.bar is Bar.DOCK and len(row) == _SYSTEM_BUTTONS
    return frame.height > frame.width and (docked or row[0].centre[1] > _SYSTEM_BAR * frame.height)


def _is_alone(search: TargetSearch, rows: list[list[Box]], own: list[Box]) -> bool:
    """Tell whether the place has no other icon of that size."""
    icons = (one.box for one in search.scene.page.of_kind(Kind.ICON))
    others = (box for box in icons if like_sized(box, own[0]) and all(box not in it for it in rows))
    return not any(search.zones[0].admits(box) > POSSIBLE for box in others)
