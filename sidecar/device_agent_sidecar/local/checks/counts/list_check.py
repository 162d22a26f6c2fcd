"""Claims about a list or a tab bar as a whole: its order, and how many entries it has."""

from dataclasses import replace
from statistics import median

import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.arrangements import ALPHABETICAL
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Ranked, Subject
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import (
    CONFIRMED,
    FAIR,
    GOOD,
    LEANING,
    NEVER,
    POSSIBLE,
    UNCLEAR,
    graded,
)
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import same_column, same_row
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.places.rows import check_alphabetical
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.false_lists import overlooked
from device_agent_sidecar.local.checks.structure.groups import in_order
from device_agent_sidecar.local.checks.structure.lists import shows_what_it_lists
from device_agent_sidecar.local.checks.structure.numbering import numbered_entries
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.arrays import is_no_entry
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import have_one_ground
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.states import kinds_of
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import Bar, Role, Tie

_WEAK_TIE = 0.4
_LARGER = 1.15
# The share of the height that the bars at the top take.
_TITLE_BAR = 0.08


def check_rank(finder: Finder, claim: Ranked) -> Finding:
    """Check a text's or an icon's position among its siblings."""
    scene = finder.scene
    if claim.rank == ALPHABETICAL:
        order = check_alphabetical(scene, finder.search_for(claim.target).zones)
        return (
            order if _is_the_list_of(scene, claim.target.sort) else replace(order, fails_only=True)
        )
    search, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding):
        return labels
    if doubt := absence_doubt(scene, search.area):
        return doubt
    findings = []
    for label in labels:
        first = scene.page.at(label.box, *kinds_of(claim.target))
        # Rows that stand close may be taken for the lines of one text.
        lines = scene.page.lines_of(first) if first else []
        element = next((one for one in lines if one.box.overlaps(label.box)), first)
        finding = _has_rank(scene, element, claim.rank, search.zones)
        if finding.truth > UNCLEAR and _may_mean_the_page(scene, element, claim.target):
            finding = Finding.doubt(Cause.AMBIGUOUS, "in a bar, but the page's list may be meant")
        # "The first song" is not the artist under it.
        below = element is not None and element.chance(Role.DETAIL) > LEANING
        seen = f"{search.account(label)}, {finding.seen}"
        finding = replace(finding, seen=seen, fails_only=finding.fails_only or below)
        findings.append(replace(resting_on(finding, label), boxes=()))
    # The same words may also stand as a title, which is in no list.
    listed = [finding for finding in findings if finding.cause is not Cause.TARGET_NOT_FOUND]
    return agreed(listed or findings)


def _is_the_list_of(scene: Scene, sort: str) -> bool:
    """Tell whether a page's list is of some sort.

    A list of songs that is in order says nothing of its artists.
    """
    return not sort or lexicon().has("ANY_ENTRIES", sort) or shows_what_it_lists(scene, sort)


def _may_mean_the_page(scene: Scene, element: Element | None, target: Subject) -> bool:
    """Tell whether a rank may be in the page's list and not in a bar.

    "The first app" is not the first entry of a side rail, where the page lists apps too.
    """
    in_a_bar = element is not None and element.chance(Bar.SIDE, Bar.TABS, Bar.DOCK) > LEANING
    unplaced = target.noun != "tab" and not target.places
    return in_a_bar and unplaced and any(len(one.cells) > 2 for one in page_lists(scene))


def _has_rank(scene: Scene, element: Element | None, rank: str, zones: list[Zone]) -> Finding:
    page = scene.page
    if element and element in (rows := numbered_entries(scene)) and not rank.endswith("most"):
        number = rows.index(element) + 1
        truth = graded(number == (len(rows) if rank == "last" else int(rank)), GOOD)
        return Finding(truth=truth, seen=f"numbered {number} of {len(rows)}")
    lead = element and page.lead_of(element)
    if lead is None or not (ties := _siblings_of(scene, lead, zones)):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "but in no list that was made out")
    order = in_order(page, [lead, *ties])
    if rank.endswith("most"):
        order = [one for one in order if one is lead or not same_column(one.box, lead.box)]
        order.sort(key=lambda one: one.box.left)
    before, after = order[: order.index(lead)], order[order.index(lead) + 1 :]
    outside = after if rank in ("last", "rightmost") else before
    wanted = int(rank) - 1 if rank.isdigit() else 0
    seen = f"with {len(before)} like it before and {len(after)} after"
    short = len(outside) <= wanted
    further = _beyond(scene, order, lead, outside is after, zones) if short else []
    headings = [box for zone in zones for box in zone.landmarks if zone.admits(lead.box) >= GOOD]
    further = [
        it for it in further if not any(it.box.top < box.bottom < lead.box.top for box in headings)
    ]
    # A place such as the drawer has one list, in however many parts.
    if zones and sum(all(z.admits(it.box) >= GOOD for z in zones) for it in further) > 1 > wanted:
        return Finding(truth=1 - FAIR, seen=f"{seen}, and more beyond", fails_only=True)
    if short and (overlooked(scene, order) or further):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen}, but the list may have more")
    truth = _chance_of_exactly(wanted, [ties[other] for other in outside])
    return Finding(truth=min(truth, max(ties.values())), seen=seen, from_absence=short)


def _siblings_of(scene: Scene, lead: Element, zones: list[Zone]) -> dict[Element, float]:
    """Return what may be in an entry's list. Standing evenly in its column makes a tie sure."""
    page = scene.page
    near = [it for it in page.tied(lead, Tie.SIBLING, POSSIBLE / 5) if _may_be_in(zones, it)]
    near = [it for it in near if it.box.bottom > lead.box.top or not is_no_entry(scene, it)]
    ties = {one: page.tie(lead, Tie.SIBLING, one) for one in near if one is not lead}
    # A dimmed title, on its bar, is easily taken for the first row.
    titles = [it for it in ties if it.box.top < _TITLE_BAR * scene.frame.height]
    ties |= {
        it: min(ties[it], UNCLEAR) for it in titles if not have_one_ground(scene, it.box, lead.box)
    }
    agreed = (list(one.members) for one in page_lists(scene) if lead in one.members)
    runs = (*runs_through(lead, page.elements), *agreed)
    column = next((run for run in runs if _is_a_column(run)), [])
    if not column or any(ties.get(one, NEVER) < _WEAK_TIE for one in column if one is not lead):
        return ties
    # The parts of one row may be tied as if each led a row of its own.
    plates = [
        plate_of(scene, it.box, (one.box for one in column if one is not it)) for it in column
    ]
    wide = Box.around([lead.box, *(plate.box for plate in plates if plate)])
    level = [it for it in ties if any(same_row(it.box, one.box) for one in column)]
    parts = [it for it in level if any(plates) and wide.left <= it.box.centre[0] < wide.right]
    rest = {one: tie for one, tie in ties.items() if one not in parts}
    # A larger or a wrapped text over an even column may be its title.
    tallest = _LARGER * median(one.box.height for one in column)
    over = [it for it in rest if it.box.bottom < column[0].box.top]
    over = [it for it in over if it.box.height > tallest or len(page.lines_of(it)) > 1]
    rest |= {one: min(rest[one], UNCLEAR) for one in over}
    return rest | {one: CONFIRMED for one in column if one is not lead}


def _chance_of_exactly(count: int, chances: list[float]) -> float:
    """Return the chance that just so many of some things are really in the list."""
    counts = np.ones(1)
    for chance in chances:
        counts = np.convolve(counts, [1 - chance, chance])
    return float(counts[count]) if count < len(counts) else NEVER


def _may_be_in(zones: list[Zone], one: Element) -> bool:
    return all(zone.admits(one.box) > POSSIBLE for zone in zones)


def _is_a_column(run: list[Element]) -> bool:
    return len(run) > 2 and run[0].box.bottom <= run[1].box.top


def _beyond(
    scene: Scene, order: list[Element], lead: Element, onward: bool, zones: list[Zone]
) -> list[Element]:
    """Return the rows of the same sort that stand in line beyond a list: its next section."""
    box = Box.around(one.box for one in order)
    stacked = not all(same_row(one.box, lead.box) for one in order)
    return [
        one
        for one in scene.page.of_kind(lead.kind)
        if stacked
        and (one.role, one.layer, one.bar) == (lead.role, lead.layer, lead.bar)
        and (one.box.top >= box.bottom if onward else one.box.bottom <= box.top)
        and same_column(one.box, box)
        and _may_be_in(zones, one)
    ]
