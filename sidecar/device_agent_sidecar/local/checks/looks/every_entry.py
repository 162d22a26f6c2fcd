"""Claims that each row or tile of a list has something."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import LISTS, InArea, Subject
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD, POSSIBLE
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE
from device_agent_sidecar.local.checks.structure.agreement import entries_beyond, page_lists
from device_agent_sidecar.local.checks.structure.cards import in_one_item
from device_agent_sidecar.local.screen.arrays import Array
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

EVERY_ENTRY = InArea("every entry")


def in_every_entry(finder: Finder, target: Subject) -> Finding:
    """Check that a thing stands in each entry of the page's one list."""
    scene, places = finder.scene, tuple(p for p in target.places if p not in (EVERY_ENTRY, *LISTS))
    search = finder.search_for(replace(target, places=places))
    found = [one.box for one in search.every(thorough=True)]
    if not found:
        absent = search.not_found()
        glimpsed = any(one.strength > NEGLIGIBLE for one in search.seen)
        cause = Cause.LOW_CONFIDENCE if glimpsed else absent.cause
        return replace(absent, fails_only=True, cause=cause)
    lists = [one for one in page_lists(scene) if len(one.cells) > 2]
    if len(lists) != 1 or absence_doubt(scene, scene.region):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "it is not certain which list is meant")
    rows, possible = lists[0], [one.box for one in search.seen if one.strength > NEGLIGIBLE]
    having = sum(_has_one(scene, rows, at, found) for at in range(len(rows.cells)))
    seen = f"{having} of {len(rows.cells)} entries have {target.called}"
    further = entries_beyond(scene, rows, lambda _: CERTAIN)
    if having == len(rows.cells) <= len(found) and not further:
        return Finding(truth=GOOD, seen=seen, from_absence=True)
    # One may be missed, or scrolled out of view.
    if len(possible) < len(rows.cells) - 1 and search.chance_of_missing < POSSIBLE:
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    return Finding.doubt(Cause.LOW_CONFIDENCE, seen)


def _has_one(scene: Scene, rows: Array, at: int, found: list[Box]) -> bool:
    lead, cell = rows.members[at], rows.cells[at]
    parts = (scene.page.at(box, *Kind) for box in found)
    tied = any(part and in_one_item(scene.page, part, lead) > FAIR for part in parts)
    level = rows.is_a_column and any(same_row(box, lead.box) for box in found)
    return tied or level or any(cell.contains(*box.centre) for box in found)
