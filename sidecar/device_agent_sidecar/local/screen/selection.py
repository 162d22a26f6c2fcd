"""Says which one of a row's, tab's or option's siblings is selected."""

from itertools import combinations

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import PRESUMPTION, SELECTION, calibrated, odds_of
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR, graded
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.indicators import open_tab_beside
from device_agent_sidecar.local.screen.ink import Bgr, have_one_ground, ink_and_ground
from device_agent_sidecar.local.screen.marked import selection_by_marks
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.segmented_controls import are_commands, thumb_beside
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie

# Distances between colours, in levels: siblings that look alike, and one that plainly does not.
_ALIKE, _APART = 36, 80
# How many times likelier than any other the network must find the one whose colour differs.
_LEAST_LEAD = 5
# From this chance, one mark that agrees with the network settles it.
_NEARLY = 0.85
# In levels: a red has this much more of its own channel, and green and blue at most this far apart.
_REDDER, _OFF_RED = 80, 45


def selection_among(group: list[Element]) -> dict[Element, float]:
    """Return each one's chance of being the selected one. The rest of 1 is for none being so."""
    odds = {one: odds_of(calibrated(SELECTION, one.chance(Flag.SELECTED))) for one in group}
    # Of tabs and segments, one is nearly always selected. Of rows, often none is.
    are_options = all(one.chance(Role.OPTION, Role.BUTTON) > UNCLEAR for one in group)
    none = 1 / PRESUMPTION if are_options else 1
    return {one: odds[one] / (none + sum(odds.values())) for one in group}


def selection_at(scene: Scene, element: Element) -> tuple[float, Element | None]:
    """Return the chance that an element's item is selected, and the likeliest selected one.

    Where none stands out the answer is UNCLEAR, since the mark may be one that was not learnt.
    """
    if element.kind is Kind.TEXT and (thumb := thumb_beside(scene, element)):
        return graded(thumb is element, GOOD), thumb
    page = scene.page
    lead = page.lead_of(element)
    group = page.tied(lead, Tie.SIBLING)
    if len(group) == 1 and lead.chance(Bar.TABS) > _NEARLY:
        # In some bars only the open tab has a caption, and so is unlike the rest.
        near = (it for it in page.elements if abs(it.box.top - lead.box.top) < 3 * it.box.height)
        group = [*{page.lead_of(it): 0 for it in (lead, *near) if it.chance(Bar.TABS) > _NEARLY}]
    # A filled button beside a plain one may be the default, the focused one, or neither.
    paired_button = len(group) == 2 and (lead.role is Role.BUTTON or are_commands(scene, group))
    truth, chosen = UNCLEAR, None
    if paired_button and (filled := _filled_one(group)):
        truth, chosen = graded(filled is lead, FAIR), filled
    if len(group) > 1 and not paired_button:
        chances = selection_among(group)
        none = 1 - sum(chances.values())
        truth = chances[lead] + none / 2
        chosen = max(group, key=chances.__getitem__) if none < UNCLEAR else None
        if chosen and not _is_kin(chosen, group):
            truth, chosen = UNCLEAR, None
    if abs(truth - UNCLEAR) < GOOD - UNCLEAR and (odd := _odd_one(scene, lead)):
        # Things that are merely strewn about, as the names on a map are, offer no choice.
        in_line = any(len(run) > 2 for run in runs_through(odd, page.elements))
        return graded(odd is lead, GOOD if in_line else FAIR), odd
    if abs(truth - UNCLEAR) < GOOD - UNCLEAR:
        marked, odd = selection_by_marks(scene, lead)
        if odd and odd is chosen and abs(truth - UNCLEAR) > _NEARLY - UNCLEAR and not paired_button:
            return graded(odd is lead, GOOD), odd
        if abs(marked - UNCLEAR) > abs(truth - UNCLEAR) and abs(marked - truth) < LEANING:
            return marked, odd
    return truth, chosen


def selection_in(scene: Scene, box: Box, element: Element | None) -> tuple[float, Box | None]:
    """Return the same of what was found in a box. A tab's indicator may tell too."""
    # A large letter may be taken for an icon.
    drawn = element or scene.page.at(box, Kind.ICON)
    truth, chosen = selection_at(scene, drawn) if drawn else (UNCLEAR, None)
    if chosen and _may_only_warn(scene, chosen):
        # Some makers do select in red, so the other ones still fail a claim to be selected.
        truth = min(max(truth, 1 - FAIR), LEANING)
    a_text = element is None or element.kind is Kind.TEXT
    if a_text and 1 - GOOD < truth < GOOD and (tab := open_tab_beside(scene, box)):
        marked = graded(tab.contains(*box.centre), GOOD)
        if abs(marked - truth) < LEANING:
            return marked, tab
    return truth, chosen.box if chosen else None


def _may_only_warn(scene: Scene, chosen: Element) -> bool:
    """Tell whether red may set a thing apart as a danger, as it does "Sign out" and "End call".

    Among tabs that are otherwise alike, red is the app's accent.
    """
    if not any(map(_is_red, _look_of(scene, chosen))):
        return False
    others = [one for one in scene.page.tied(chosen, Tie.SIBLING) if one is not chosen]
    abreast = all(one.box.top < chosen.box.centre[1] < one.box.bottom for one in others)
    plated = not any(have_one_ground(scene, chosen.box, one.box) for one in others)
    in_a_drawer = (
        plated and chosen.layer is Layer.DRAWER and not _is_red(_look_of(scene, chosen)[1])
    )
    if not (abreast or in_a_drawer) and chosen.chance(Bar.TABS, Bar.SIDE, Bar.DOCK) < UNCLEAR:
        return True
    rest = [_look_of(scene, one) for one in others]
    return any(np.linalg.norm(a - b, axis=1).max() > _APART for a, b in combinations(rest, 2))


def _is_red(colour: Bgr) -> bool:
    blue, green, red = map(float, colour)
    return red - max(blue, green) > _REDDER and abs(blue - green) < _OFF_RED


def tick_at(page: Page, label: Element) -> tuple[float, Element | None]:
    """Return the chance that a row has its list's tick, and that tick."""
    rows = page.tied(label, Tie.SIBLING)
    ticks = [one for one in page.elements if one.role is Role.TICK and page.owner(one)[0] in rows]
    if len(rows) < 2 or not ticks:
        return UNCLEAR, None
    tick = max(ticks, key=lambda one: page.belongs(one, label))
    return UNCLEAR + (page.belongs(tick, label) - UNCLEAR) * tick.chance(Role.TICK), tick


def _filled_one(pair: list[Element]) -> Element | None:
    plain, filled = sorted(pair, key=lambda one: one.chance(Flag.SELECTED))
    return (
        filled
        if plain.chance(Flag.SELECTED) < 1 - GOOD < GOOD < filled.chance(Flag.SELECTED)
        else None
    )


def _odd_one(scene: Scene, lead: Element) -> Element | None:
    """Return the network's favourite, if it alone differs in colour from its siblings.

    An item that looks unlike the rest is less surely their sibling, so weak ties count here.
    """
    page = scene.page
    near = page.tied(lead, Tie.SIBLING, POSSIBLE)
    group = {one for it in near for one in page.tied(it, Tie.SIBLING) if one.kind is lead.kind}
    group |= {one for one in near if one.kind is lead.kind}
    if len(group) < 3:
        return None
    best, *others = sorted(group, key=lambda one: -one.chance(Flag.SELECTED))
    leads = best.chance(Flag.SELECTED) > _LEAST_LEAD * others[0].chance(Flag.SELECTED)
    return best if leads and _is_kin(best, others) and _differs_alone(scene, best, others) else None


def _is_kin(one: Element, group: list[Element]) -> bool:
    """A label that stands among options is none of them."""
    roles = {Role.OPTION, Role.BUTTON, *(other.role for other in group if other is not one)}
    return one.chance(*roles) > POSSIBLE


def _differs_alone(scene: Scene, best: Element, others: list[Element]) -> bool:
    if best.chance(Flag.DISABLED, Role.HEADING, Role.TITLE) > UNCLEAR:
        return False
    looks = {one: _look_of(scene, one) for one in (best, *others)}

    def distance(one: Element, other: Element) -> float:
        return float(np.linalg.norm(looks[one] - looks[other], axis=1).max())

    alike = all(distance(*pair) < _ALIKE for pair in combinations(others, 2))
    return alike and all(distance(best, other) > _APART for other in others)


def _look_of(scene: Scene, one: Element) -> Bgr:
    return scene.memo(("look", one.box), lambda: np.stack(ink_and_ground(scene, one.box)))
