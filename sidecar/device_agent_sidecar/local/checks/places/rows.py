"""Finds a row of the page's grid or a corner of its list, and checks the order of its entries."""

from itertools import pairwise

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import (
    in_reading_order,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.structure.agreement import entries_beyond, page_lists
from device_agent_sidecar.local.checks.structure.card_sorts import like_cards
from device_agent_sidecar.local.checks.structure.false_lists import overlooked
from device_agent_sidecar.local.checks.structure.groups import in_order
from device_agent_sidecar.local.checks.structure.zones import Zone, part_zone, unchecked_zone
from device_agent_sidecar.local.screen.arrays import Array
from device_agent_sidecar.local.screen.cells import page_grid
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role

# Fewer entries than this may be in order by chance.
_FEWEST_SORTED = 5


def row_at(scene: Scene, rank: str) -> list[Box]:
    """Return the entries in a grid's first, second or last row, or none."""
    rows = rows_of_the_grid(scene)
    at = int(rank) - 1 if rank.isdigit() else len(rows) - 1 if rank == "last" else -1
    return rows[at] if 0 <= at < len(rows) else []


def row_zone(scene: Scene, rank: str) -> Zone | None:
    """Return the zone of a grid's row, or None if the page's rows are single entries."""
    if not (row := row_at(scene, rank)):
        lists = page_lists(scene)
        single = rank in ("1", "last") or (lists and all(one.is_a_column for one in lists))
        return None if single and not page_grid(scene.page) else unchecked_zone(scene)
    cells = [cell for line in rows_of_the_grid(scene) for cell in line]

    def admits(box: Box) -> float:
        part = scene.page.at(box, *Kind)
        spots = [box, *([scene.page.lead_of(part).box] if part else [])]
        own = next((cell for it in spots for cell in cells if cell.contains(*it.centre)), None)
        return graded(own in row, GOOD) if own else UNCLEAR

    return Zone(scene.frame, admits)


def rows_of_the_grid(scene: Scene) -> list[list[Box]]:
    """Return the cells of each row, if the page has one grid. Texts in pairs may be a form."""
    grid, cards = _only_list(scene), like_cards(scene)
    if scene.region != scene.frame or absence_doubt(scene, scene.region):
        return []
    if not cards and (tiles := page_grid(scene.page)):
        return [[one.box for one in row] for row in tiles]
    rows: list[list[Box]] = []
    for cell in in_reading_order(cards or (grid.cells if grid else ())):
        if rows and same_row(rows[-1][0], cell):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    full = all(len(row) == len(rows[0]) >= len(rows[-1]) for row in rows[:-1])
    return rows if len(rows) > 1 and (cards or len(rows[0]) > 2) and full else []


def corner_of_the_list(scene: Scene, name: str) -> Zone:
    """Find a corner of the page's list. The bar with its title counts as its top."""
    rows = _only_list(scene)
    if rows and rows.is_a_column and name in ("top", "bottom"):
        order = list(rows.members if name == "top" else reversed(rows.members))
        fits: dict[Element | None, float] = dict.fromkeys(order[len(order) // 2 + 1 :], 1 - GOOD)
        fits[order[0]] = UNCLEAR if overlooked(scene, order) else GOOD
        return Zone(scene.frame, lambda box: fits.get(scene.page.at(box, Kind.TEXT), UNCLEAR))
    if rows is None or not lexicon().has("CORNER", name):
        return unchecked_zone(scene)
    over = (one.box for one in scene.page.elements if one.chance(Bar.APP, Role.TITLE) > LEANING)
    plates = (it.box for one in rows.members for it in surfaces_under(scene, one.box)[:1])
    own = Box.around([rows.box, *plates])
    whole = Box.around([own, *(box for box in over if same_column(box, own) and box.top < own.top)])
    inside = Zone(scene.frame, lambda box: GOOD if box.overlaps(whole) else UNCLEAR, whole=whole)
    return part_zone(scene, inside, name)


def check_alphabetical(scene: Scene, zones: list[Zone]) -> Finding:
    """Check that the entries of the page's one list are in the order of the Latin alphabet."""
    if (rows := _only_list(scene)) is None or len(rows.members) < _FEWEST_SORTED:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "no one list of some length was made out")
    texts = {one.first: one.text.casefold() for one in passages_of(scene)}
    names = [texts.get(one, "") for one in in_order(scene.page, list(rows.members))]
    if not all(name[:1].isalpha() and name[0].isascii() for name in names):
        return Finding.doubt(Cause.UNREADABLE, "not every entry begins with a Latin letter")
    late = [f'"{a}" comes before "{b}"' for a, b in pairwise(names) if a > b]
    # One entry may be pinned or misread, and a grid may be sorted down its columns.
    if len(late) > max(1, len(names) // 4) and rows.is_a_column:
        return Finding(truth=1 - FAIR, seen=late[0], fails_only=True)
    placed = all(zone.admits(one.box) >= SURE for zone in zones for one in rows.members)
    if late or not placed or overlooked(scene, list(rows.members)):
        return Finding.doubt(Cause.LOW_CONFIDENCE, late[0] if late else "there may be more entries")
    return Finding(truth=GOOD, seen=f"{len(names)} entries are in that order", from_absence=True)


def _only_list(scene: Scene) -> Array | None:
    lists = [one for one in page_lists(scene) if len(one.cells) > 2]
    if not lists or absence_doubt(scene, scene.region) or scene.region != scene.frame:
        return None
    alone = all(one.box.overlaps(lists[0].box) for one in lists)
    return lists[0] if alone and not entries_beyond(scene, lists[0], lambda _: CERTAIN) else None
