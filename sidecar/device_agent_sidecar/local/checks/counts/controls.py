"""Counts buttons, and says when the switches or fields that were found are all that there are."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Counted, Form
from device_agent_sidecar.claims.vocabulary import Control
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.basics.neighbours import gap_x, gap_y, same_column, same_row
from device_agent_sidecar.local.checks.search.roles import has_a_plate
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.structure.cards import in_one_item
from device_agent_sidecar.local.checks.structure.false_lists import overlooked
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie
from device_agent_sidecar.local.screen.toggles import toggles_at, toggles_of

_NO_BUTTONS = (Role.TITLE, Role.HEADING, Role.BODY, Role.DETAIL, Role.HINT, Role.ENTRY, Role.UNIT)
_OUT_OF_REACH = (Flag.COVERED, Bar.STATUS, Layer.KEYBOARD)


def count_buttons(search: TargetSearch, claim: Counted) -> Finding | None:
    """Pass a count of sure buttons that have no rival, and fail one that nothing comes to."""
    scene, target = search.scene, claim.target
    if target.name != Noun.BUTTON or claim.state or scene.photographed:
        return None
    fits = {one: fit for one in _within_reach(scene) if (fit := search.fit(one.box)) > POSSIBLE}
    sure = [one for one in fits if one.kind is Kind.TEXT and one.chance(Role.BUTTON) > LEANING]
    for plated in (it for it in arrays_of(scene) if it.witness is Witness.PLATES):
        # A dialog's head and foot may be twins too.
        if 2 * len(set(plated.members) & set(sure)) >= len(plated.cells) + plated.is_a_column:
            sure = [one for one in fits if one in sure or one in plated.members]
    if not sure or absence_doubt(scene, search.area):
        return None
    others = [one for one in fits if one not in sure and _may_be_pressed(scene, one, sure)]
    placed = [one for one in sure if fits[one] >= SURE]
    # "Two buttons" may be those of one row, and leave out a link.
    drawn = {it for it in placed if _is_set_apart(scene, it, sure)}
    rows = [len(drawn.intersection(scene.page.tied(one, Tie.SIBLING))) for one in drawn]
    most = len(sure) + len(others)
    least = 0 if target.sort else max(rows, default=0)
    answers = [holds(count, claim.comparison, [claim.count]) for count in range(least, most + 1)]
    seen = f"{len(sure)} of {target}, at {', '.join(scene.where(one.box) for one in sure)}"
    if not any(answers):
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    rivals = any(_is_like_a_button(scene, one, sure) for one in others)
    settled = drawn == set(sure) and not (rivals or target.sort or overlooked(scene, sure))
    if settled and holds(len(sure), claim.comparison, [claim.count]):
        return Finding(truth=GOOD, seen=seen, from_absence=True)
    return None


def _is_set_apart(scene: Scene, one: Element, buttons: list[Element]) -> bool:
    """Tell whether a text has a plate or ends an overlay, and is no piece of the next one."""
    box, texts = one.box, scene.page.of_kind(Kind.TEXT)
    lower = any(it.layer is one.layer and it.box.top > box.bottom for it in texts)
    level = (it.box for it in buttons if it is not one and same_row(it.box, box))
    drawn = (one.layer is not Layer.PAGE and not lower) or has_a_plate(scene, box)
    return drawn and all(gap_x(it, box) > box.height for it in level)


def _within_reach(scene: Scene) -> list[Element]:
    """Return the texts and icons, but for those of the system and behind an overlay."""
    upright = scene.frame.height > scene.frame.width
    return [
        one
        for one in scene.page.of_kind(Kind.TEXT, Kind.ICON)
        if one.chance(*_OUT_OF_REACH, *[Bar.DOCK] * upright) < UNCLEAR
        and scene.page.lines_of(one)[0] is one
    ]


def _may_be_pressed(scene: Scene, one: Element, buttons: list[Element]) -> bool:
    """Tell whether anyone could call a thing a button, as a link, a row or an icon may be."""
    page = scene.page
    emblem = one.kind is Kind.ICON and one.box.contains(scene.frame.centre[0], one.box.centre[1])
    emblem = (
        emblem and len(page.tied(one, Tie.SIBLING)) == 1 and one.box.bottom < buttons[0].box.top
    )
    if emblem or any(in_one_item(page, one, it) > LEANING for it in buttons):
        return False
    link = one.role is Role.BODY and one.layer is Layer.PAGE and len(page.lines_of(one)) == 1
    return link or one.chance(Role.BUTTON) > POSSIBLE or one.chance(*_NO_BUTTONS) < UNCLEAR


def _is_like_a_button(scene: Scene, one: Element, buttons: list[Element]) -> bool:
    page = scene.page
    if one.chance(Role.BUTTON, Role.OPTION) > POSSIBLE or has_a_plate(scene, one.box):
        return one.kind is Kind.TEXT or one.layer is Layer.PAGE
    level = any(same_row(one.box, it.box) for it in buttons)
    listed = page.lead_of(one) is one and len(page.tied(one, Tie.SIBLING)) > 1
    return (
        level
        or (one.kind is Kind.ICON and one.bar is not Bar.NONE)
        or (listed and not toggles_at(scene, one))
    )


def fill_their_column(search: TargetSearch) -> bool:
    """Tell whether sure toggles stand in one column, where nothing else may be one."""
    scene, found = search.scene, [one.box for one in search.seen]
    fewest = 1 + (search.target.name == Control.RADIO)
    if search.target.form is not Form.CONTROL or len(found) < fewest or scene.photographed:
        return False
    column, texts = Box.around(found), [it.box for it in scene.page.of_kind(Kind.TEXT)]
    served = [it for it in texts if any(gap_y(it, box) < box.height / 2 for box in found)]
    rows = (it for it in texts if any(abs(it.left - box.left) < box.height for box in served))
    spots = [Box(column.left, it.top, column.right, it.bottom) for it in rows if it not in served]
    drawn = [box for it in spots for box in icon_shapes(scene, it.grown(2, found[0].height // 2))]
    known = [one.box for one in scene.page.of_kind(Kind.TEXT, Kind.SLIDER)]
    unknown = [it for it in drawn if not any(map(it.overlaps, known))]
    others = [it.box for it in toggles_of(scene) if not any(map(it.box.overlaps, found))]
    lined_up = all(same_column(box, found[0]) for box in found)
    return lined_up and not any(same_column(box, column) for box in (*unknown, *others))
