"""Says from the pixels which of several like things is selected, and how surely."""

from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR, graded
from device_agent_sidecar.local.screen.cells import bottom_bar_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.emphasis import Mark, marks_among
from device_agent_sidecar.local.screen.ink import contrast_in
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.stencils import solidity_of
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role, Tie

# The share of its outline that an icon fills.
_SOLID, _OUTLINE = 0.85, 0.65
_WEAK = (Mark.HUE, Mark.GLOW)
# Among more like rows than this, one plate does not differ by chance.
_FEW = 3
_BARS = (Bar.TABS, Bar.SIDE, Bar.DOCK)


def selection_by_marks(scene: Scene, lead: Element) -> tuple[float, Element | None]:
    """Return the chance that an element is the marked one of its like, and which that is."""
    return _in_the_bottom_bar(scene, lead) or _in_line(scene, lead)


def _in_the_bottom_bar(scene: Scene, lead: Element) -> tuple[float, Element] | None:
    """Answer by the icon of a tab's cell. The middle one may be a button, always in colour."""
    icons = bottom_bar_of(scene.page, scene.frame)
    own = [one for one in icons if one.box.left < lead.box.centre[0] < one.box.right]
    if not own or not own[0].box.grown(0, own[0].box.height).overlaps(lead.box):
        return None
    marked = {one for one, mark in marks_among(scene, icons) if mark not in _WEAK}
    if not marked and len(filled := [it for it in icons if _is_filled(scene, it, icons)]) == 1:
        return graded(filled[0] is own[0], FAIR), filled[0]
    if len(marked) != 1 or 2 * icons.index(chosen := marked.pop()) + 1 == len(icons):
        return None
    return graded(chosen is own[0], GOOD), chosen


def _is_filled(scene: Scene, icon: Element, bar: list[Element]) -> bool:
    """Tell whether an icon is solid and the rest of its bar are outlines."""
    others = [it.box for it in bar if it is not icon]
    dull = contrast_in(scene, icon.box) < LEANING * max(contrast_in(scene, it) for it in others)
    outlines = all(solidity_of(scene, it) < _OUTLINE for it in others)
    central = 2 * bar.index(icon) + 1 == len(bar)
    return solidity_of(scene, icon.box) > _SOLID and outlines and not (dull or central)


def _in_line(scene: Scene, lead: Element) -> tuple[float, Element | None]:
    """Answer from the pixels, among the like things that stand in line with an element."""
    answers = []
    for run in runs_through(lead, scene.page.elements):
        marks = [(one, _worth(scene, one, mark, run)) for one, mark in marks_among(scene, run)]
        answers += [(one, worth) for one, worth in marks if worth > UNCLEAR]
    if len({one is lead for one, _ in answers}) != 1:
        return UNCLEAR, None
    chosen, worth = max(answers, key=lambda answer: answer[1])
    return graded(chosen is lead, worth), chosen


def _worth(scene: Scene, one: Element, mark: Mark, run: list[Element]) -> float:
    """Return how surely a mark is that of selection, and not of a link or the main button."""
    if one.chance(Role.TITLE, Role.HEADING, Role.DETAIL, Role.SCALE, Flag.COVERED) > UNCLEAR:
        return UNCLEAR
    if len(run) == 2 and any(it.role is Role.BODY for it in run):
        # It is a link after a sentence.
        return UNCLEAR
    to_choose = all(it.chance(*_BARS, Role.OPTION) > UNCLEAR for it in run)
    tied = any(scene.page.tie(one, Tie.SIBLING, it) > POSSIBLE for it in run if it is not one)
    favoured = one.chance(Flag.SELECTED) > POSSIBLE or (one.kind is Kind.TEXT and len(run) > 2)
    if mark is Mark.LINE:
        chosen = one.chance(Flag.SELECTED) > UNCLEAR
        sure = (favoured and to_choose) or (chosen and tied)
        return GOOD if sure else FAIR if tied and one.kind is Kind.TEXT else UNCLEAR
    tied = tied or (mark is Mark.PLATE and one.chance(Flag.SELECTED) > LEANING)
    if not (to_choose or tied or (len(run) > 2 and one.kind is Kind.TEXT)):
        return UNCLEAR
    if len(run) == 2 or one.role is Role.BUTTON:
        abreast = one.kind is Kind.TEXT and run[0].box.bottom > run[1].box.top
        return FAIR if mark is Mark.PLATE or to_choose or (tied and abreast) else UNCLEAR
    if mark in (Mark.PLATE, Mark.GLOW) and _is_a_list(scene, one, run):
        return GOOD
    if mark in _WEAK or not favoured or len({(it.bar, it.layer, it.role) for it in run}) > 1:
        return FAIR
    return GOOD if mark is Mark.PLATE or (to_choose and one.kind is Kind.TEXT) else FAIR


def _is_a_list(scene: Scene, one: Element, run: list[Element]) -> bool:
    column = one.kind is Kind.TEXT and len(run) > _FEW and run[0].box.bottom < run[1].box.top
    return column and all(scene.page.tie(one, Tie.SIBLING, it) > UNCLEAR for it in run)
