"""Counts that a screen gives away: by like cards, by numbers, by named entries, or by a grid."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import LISTS, Counted, InArea, Within
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, GOOD, POSSIBLE, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.places.rows import row_at, rows_of_the_grid
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
    TargetSearch,
)
from device_agent_sidecar.local.checks.structure.agreement import (
    agreed_among,
    entries_beyond,
)
from device_agent_sidecar.local.checks.structure.card_sorts import like_cards
from device_agent_sidecar.local.checks.structure.false_lists import overlooked
from device_agent_sidecar.local.checks.structure.lists import shows_what_it_lists
from device_agent_sidecar.local.checks.structure.numbering import numbered_entries
from device_agent_sidecar.local.screen.arrays import Array, arrays_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

_GRID_LINES = (InArea("each row"), InArea("each column"))


def count_in_a_grid(scene: Scene, claim: Counted) -> Finding | None:
    """Check how many entries each row or each column of a grid has."""
    if (row := _named_row(scene, claim)) and not claim.state:
        finding = _answered(claim, len(row), f"that row has {len(row)} entries")
        return _of_the_sort(scene, finding, claim.target.sort)
    if not (line := next((it for it in claim.target.places if it in _GRID_LINES), None)):
        return None
    if not (rows := rows_of_the_grid(scene)):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "no grid was made out")
    across, cells = line == _GRID_LINES[0], [cell for row in rows for cell in row]
    length = len(rows[0]) if across else len(rows)
    finding = _answered(
        claim, length, f"the grid at {scene.where(Box.around(cells))} has {length} in a line"
    )
    unplaced = set(claim.target.places) <= {line, *LISTS}
    return finding if unplaced and not claim.state else replace(finding, fails_only=True)


def _named_row(scene: Scene, claim: Counted) -> list[Box]:
    match [place for place in claim.target.places if place not in LISTS]:
        case [Within(holder)] if holder.sort == "row" and claim.target.name == Noun.ITEM:
            return row_at(scene, holder.rank)
    return []


def count_cards(search: TargetSearch, claim: Counted) -> Finding | None:
    """Check how many cards a page has."""
    scene, target = search.scene, claim.target
    any_card = lexicon().has("CARDS", target.sort)
    meant = any_card or lexicon().ending("CARD_WORD", target.literal) is not None
    cards = like_cards(scene) if meant and target.name == Noun.ITEM and not claim.state else []
    texts = [one.box for one in scene.page.of_kind(Kind.TEXT) if not is_a_symbol(one)]
    names = [next(it for it in texts if card.contains(*it.centre)) for card in cards]
    fit = min(map(search.fit, names), default=CERTAIN)
    if not cards or fit < UNCLEAR or absence_doubt(scene, scene.region):
        return None
    finding = _answered(claim, len(cards), f"the page has {len(cards)} like cards")
    named = any_card or shows_what_it_lists(scene, target.sort)
    return (
        finding
        if claim.count > len(cards) or (fit >= SURE and (named or finding.fails_only))
        else None
    )


def count_steps(search: TargetSearch, claim: Counted) -> Finding | None:
    """Check how many numbered steps a screen has. It has no others, wherever these are."""
    scene, target = search.scene, claim.target
    steps = numbered_entries(scene) if lexicon().occurs("NUMBERED", target.sort) else []
    if not steps or claim.state or absence_doubt(scene, scene.region):
        return None
    finding = _answered(claim, len(steps), f"the steps are numbered up to {len(steps)}")
    fit = min(search.fit(one.box) for one in steps)
    plain = lexicon().covers(target.sort, "NUMBERED", "ANY_ENTRY")
    return finding if (fit >= SURE and plain) or (fit > POSSIBLE and finding.fails_only) else None


def count_beside(scene: Scene, claim: Counted, named: list[list[Box]]) -> Finding:
    """Count the entries of the list that has some texts, each given by the places it is at."""

    def has_all(array: Array) -> bool:
        own = [line.box for one in array.members for line in scene.page.lines_of(one)]
        return all(any(it.overlaps(box) for it in own for box in boxes) for boxes in named)

    arrays = [one for one in arrays_of(scene) if has_all(one)]
    agreed = agreed_among(arrays)
    if not agreed or absence_doubt(scene, scene.region):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, "no one list has them all")
    size, members = len(agreed[0].cells), list(agreed[0].members)
    seen = f"their list has {size} entries"
    more = entries_beyond(scene, agreed[0], lambda _: CERTAIN) or overlooked(scene, members)
    if any(len(one.cells) != size for one in arrays) or (more and size == claim.count):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen}, or perhaps not")
    return _answered(claim, size, seen)


def _answered(claim: Counted, count: int, seen: str) -> Finding:
    answer = holds(count, claim.comparison, [claim.count])
    return Finding(truth=graded(answer, GOOD), seen=seen, from_absence=True, fails_only=not answer)


def _of_the_sort(scene: Scene, finding: Finding, sort: str) -> Finding:
    """Let a count pass only where the entries are of the named sort.

    Three tiles are not surely three "songs", nor three USB devices three printers.
    """
    any_entry = not sort or any(lexicon().has(it, sort) for it in ("ANY_ENTRY", "DRAWN_AS_ICONS"))
    fits = any_entry or lexicon().has("NOUN", sort) or shows_what_it_lists(scene, sort)
    return finding if fits else replace(finding, fails_only=True)
