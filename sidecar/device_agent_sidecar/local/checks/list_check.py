"""Claims about a list or a tab bar as a whole: its order, and how many entries it has."""

from dataclasses import replace
from itertools import pairwise

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Ranked
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import POSSIBLE
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.groups import in_order, overlooked
from device_agent_sidecar.local.checks.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.neighbours import gap_x, same_column, same_row
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.states import kinds_of
from device_agent_sidecar.local.screen.terms import Tie


def check_rank(finder: Finder, claim: Ranked) -> Finding:
    """Check a text's or an icon's position among its siblings."""
    scene = finder.scene
    search, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding):
        return labels
    if doubt := absence_doubt(scene, search.area):
        return doubt
    findings = []
    for label in labels:
        element = scene.page.at(label.box, *kinds_of(claim.target))
        finding = _has_rank(scene, element, claim.rank)
        finding = replace(finding, seen=f"{search.account(label)}, {finding.seen}")
        findings.append(replace(resting_on(finding, label), boxes=()))
    # The same words may also stand as a title, which is in no list.
    listed = [finding for finding in findings if finding.cause is not Cause.TARGET_NOT_FOUND]
    return agreed(listed or findings)


def _has_rank(scene: Scene, element: Element | None, rank: str) -> Finding:
    page = scene.page
    lead = element and page.lead_of(element)
    if lead is None or len(siblings := page.tied(lead, Tie.SIBLING, POSSIBLE / 5)) < 2:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "but in no list that was made out")
    across = rank.endswith("most")
    order = sorted(siblings, key=lambda one: one.box.left) if across else in_order(page, siblings)
    if across:
        order = [one for one in order if one is lead or not same_column(one.box, lead.box)]
    elif _is_stacked(order):
        # The parts of one row may be tied as if each led a row of its own.
        order = [one for one in order if one is lead or same_column(one.box, lead.box)]
    at = order.index(lead)
    before, after = order[:at], order[at + 1 :]
    outside = after if rank in ("last", "rightmost") else before
    wanted = int(rank) - 1 if rank.isdigit() else 0
    # The chance that each number of the others is really in the list.
    counts = [1.0]
    for chance in (page.tie(lead, Tie.SIBLING, other) for other in outside):
        counts = [
            a * (1 - chance) + b * chance for a, b in zip([*counts, 0], [0, *counts], strict=True)
        ]
    truth = counts[wanted] if wanted < len(counts) else 0.0
    seen = f"with {len(before)} like it before and {len(after)} after"
    in_a_list = max(page.tie(lead, Tie.SIBLING, other) for other in siblings if other is not lead)
    short = len(outside) <= wanted
    if short and (overlooked(scene, order) or _goes_on(scene, order, lead, outside is after)):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen}, but the list may have more")
    return Finding(truth=min(truth, in_a_list), seen=seen, from_absence=short)


def _is_stacked(order: list[Element]) -> bool:
    """Tell whether things stand in rows of a list, and not as the tiles of a grid."""
    level = [(a, b) for a, b in pairwise(order) if same_row(a.box, b.box)]
    return (
        all(gap_x(a.box, b.box) < 2 * a.box.height for a, b in level)
        and len(level) < len(order) - 1
    )


def _goes_on(scene: Scene, order: list[Element], lead: Element, onward: bool) -> bool:
    """Tell whether rows of the same sort stand in line beyond a list, as its next section does."""
    box = Box.around(one.box for one in order)
    stacked = not all(same_row(one.box, lead.box) for one in order)
    return stacked and any(
        (one.role, one.layer, one.bar) == (lead.role, lead.layer, lead.bar)
        and (one.box.top >= box.bottom if onward else one.box.bottom <= box.top)
        and same_column(one.box, box)
        for one in scene.page.of_kind(lead.kind)
    )
