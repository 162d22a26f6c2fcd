"""Searches for one text, icon, picture or control, and says what not finding it proves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import LISTS, Between, Form, Near, Subject, Wording
from device_agent_sidecar.claims.targets import DIAL, DRAWN, HINT, LEADING
from device_agent_sidecar.claims.vocabulary import Control, Role
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding, Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, NEVER, POSSIBLE, STRONG
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.colours import has_colour
from device_agent_sidecar.local.checks.basics.neighbours import in_reading_order
from device_agent_sidecar.local.checks.search.control_search import find_controls
from device_agent_sidecar.local.checks.search.roles import (
    find_elements,
    is_a_button,
    is_a_hint,
    is_a_main_line,
    is_in_prose,
    plays,
)
from device_agent_sidecar.local.checks.search.text_rules import is_set_apart
from device_agent_sidecar.local.checks.search.text_search import TextSighting, find_text, is_listed
from device_agent_sidecar.local.checks.structure.groups import find_entries
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.dials import find_dials
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.icons import find_icons
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Kind

SURE = PASS_THRESHOLD
# Below this a sighting is a near miss, worth a mention and no more.
NEGLIGIBLE = 1 - SURE
# What follows a label in brackets, as in "Dansk (Danmark)".
_GLOSS = re.compile(r"^ ?[(（][^()（）]*[)）]$")
_WHOLE_LABEL_NOUNS = (
    "field",
    "button",
    "tab",
    "item",
    "title",
    "switch",
    "checkbox",
    "radio",
    "page",
)


@dataclass(frozen=True)
class TargetCandidate:
    """Something on the screen that may be the target."""

    sighting: Sighting
    # That it is in the places that the claim names.
    fit: float = 1.0
    # Why it may not be what the claim means.
    remark: str = ""

    @property
    def strength(self) -> float:
        """The chance that it is the target and is in the right place."""
        return self.sighting.probability * self.fit

    @property
    def box(self) -> Box:
        """Where it is; for a text, its whole element."""
        found = self.sighting
        return found.match.line.box if isinstance(found, TextSighting) else found.box


class TargetSearch:
    """The search for one target. It reads no further than its caller asks."""

    def __init__(self, scene: Scene, target: Subject, zones: list[Zone]) -> None:
        self.scene = scene
        self.target = target
        self.zones = zones
        self.area = scene.region
        for zone in zones:
            self.area = self.area.intersection(zone.extent)
        self.seen: list[TargetCandidate] = []
        self._search: Search | None = None

    def fit(self, box: Box) -> float:
        """Return the chance that a box is in all the places that the claim names."""
        inside = self.scene.region.contains(*box.centre)
        return min((zone.admits(box) for zone in self.zones), default=1.0) if inside else NEVER

    def first(self, *, whole: bool = False) -> TargetCandidate | None:
        """Return a sure sighting in the right place, or None after looking for one in vain."""
        thorough = (
            self.target.wording is not Wording.DESCRIPTION or self.target.form is not Form.TEXT
        )
        self.seen = []
        for candidate in self._candidates(whole=whole, thorough=thorough):
            self.seen.append(candidate)
            if candidate.strength >= SURE:
                return candidate
        return None

    def every(self, *, thorough: bool = False) -> list[TargetCandidate]:
        """Return all sure sightings as whole labels. `seen` then holds the doubtful ones too."""
        if not thorough and not self.first(whole=True):
            return []
        for candidate in self._candidates(whole=True, thorough=thorough):
            if not any(_same_spot(candidate, other) for other in self.seen):
                self.seen.append(candidate)
        return [candidate for candidate in self.seen if candidate.strength >= SURE]

    def in_longer_label(self) -> TargetCandidate | None:
        """Return the one row that has the target as a part, as "2. Song - Artist" has "Song"."""
        parts = [
            self._placed(found)
            for found in (seen.sighting for seen in self.seen)
            if isinstance(found, TextSighting)
            and is_set_apart(found.match.before, _GLOSS.sub("", found.match.after))
        ]
        sure = [part for part in parts if part.strength >= SURE]
        return sure[0] if len(sure) == 1 and self.target.noun in ("", Role.ITEM) else None

    def ranked(self) -> list[TargetCandidate] | Finding:
        """Return the one of several that the target's rank picks out, or say why there is none."""
        found, rank, called = self.every(thorough=True), self.target.rank, self.target.called
        if any(POSSIBLE < candidate.strength < SURE for candidate in self.seen):
            return Finding.doubt(
                Cause.LOW_CONFIDENCE, f"it is not certain how many {called} there are"
            )
        by_box = {candidate.box: candidate for candidate in found}
        order = sorted(by_box) if rank.endswith("most") else in_reading_order(by_box)
        index = int(rank) - 1 if rank.isdigit() else 0 if rank == "leftmost" else len(order) - 1
        if not 0 <= index < len(order):
            return Finding.doubt(
                Cause.TARGET_NOT_FOUND, f"only {len(order)} of {called} were found"
            )
        return [by_box[order[index]]]

    def found(self, candidate: TargetCandidate) -> Finding:
        """Make the finding that the target is present as this candidate."""
        landmarks = (box for zone in self.zones for box in zone.landmarks)
        return Finding(
            truth=candidate.strength,
            seen=" ".join([self.account(candidate), *map(str, self.target.places)]),
            boxes=(candidate.box, *landmarks),
            by_hierarchy=candidate.sighting.by_hierarchy,
        )

    def account(self, candidate: TargetCandidate) -> str:
        """Say what a candidate is and where, for a reason."""
        return f"{candidate.sighting.name} is at {self.scene.where(candidate.sighting.box)}"

    def not_found(self) -> Finding:
        """Make the finding for `first` or `every` having found nothing sure."""
        meant = self._meant()
        passed_over = len(meant) < len(self.seen)
        best = max(meant, key=lambda candidate: candidate.strength, default=None)
        if best and best.strength > NEGLIGIBLE:
            seen = ", ".join(
                filter(None, [self.account(best), best.remark or "but is hard to make out"])
            )
            cause = Cause.LOW_CONFIDENCE if best.remark else None
            return Finding(
                truth=best.strength,
                seen=seen,
                cause=cause,
                boxes=(best.box,),
                from_absence=best.strength < NO_IDEA,
            )
        seen = self._account_of_absence()
        unread = self.unread()
        hindrance = None if unread and self._fails_despite(unread) else unread
        if doubt := absence_doubt(self.scene, self.area) or hindrance:
            return replace(doubt, seen=f"{seen}, but {doubt.seen}")
        if unread and unread.boxes:
            seen = f"{seen}, though {unread.seen}"
        # The search knows this screen's drawing of an icon if it found one in another place.
        known = self.target.form is Form.ICON and any(
            it.sighting.probability >= SURE for it in meant
        )
        missed = min(self.chance_of_missing, 1 - FAIR) if known else self.chance_of_missing
        return Finding(
            truth=max(missed, best.strength if best else 0.0),
            seen=seen,
            boxes=() if self.area == self.scene.region else (self.area,),
            by_hierarchy=self._hierarchy_lacks_text(),
            from_absence=True,
            fails_only=bool(unread)
            or passed_over
            or missed < self.chance_of_missing
            or any(it.missing or it.guessed for it in self.zones),
        )

    def _meant(self) -> list[TargetCandidate]:
        """Where a label surely stands in another place, the same words in a sentence are not it."""
        whole = [one for one in self.seen if getattr(one.sighting, "whole", True)]
        elsewhere = any(one.sighting.probability >= SURE and one.fit <= NEGLIGIBLE for one in whole)
        if elsewhere and _needs_whole_label(self.target):
            return whole
        if self.target.noun != Role.BUTTON and self.target.sort != DRAWN:
            return self.seen
        prose = partial(is_in_prose, self.scene, name=self.target.name)
        return [it for it in self.seen if it.strength <= NEGLIGIBLE or not prose(it.sighting)]

    def _fails_despite(self, unread: Finding) -> bool:
        """Tell whether the text was found in another place, or all that is unread is icons."""
        if any(seen.sighting.probability >= SURE for seen in self.seen):
            return True
        if unread.boxes and all(map(self._is_ruled_out, unread.boxes)):
            return True
        page = self.scene.page if unread.boxes and not self.scene.photographed else None
        return page is not None and all(_holds_only_icons(page, box) for box in unread.boxes)

    def _is_ruled_out(self, box: Box) -> bool:
        return any(zone.admits(box) <= NEGLIGIBLE for zone in self.zones)

    def _candidates(self, *, whole: bool, thorough: bool) -> Iterator[TargetCandidate]:
        if not self.area.area:
            return
        if self.target.form is not Form.TEXT:
            yield from (self._placed(found) for found in self._search_pictures().sightings)
            return
        target = self.target
        whole = not target.partial and (whole or _needs_whole_label(target))
        for found in find_text(
            self.scene,
            target.name,
            self.area,
            exact=target.exact,
            thorough=thorough,
            anywhere=target.partial,
        ):
            candidate = self._placed(found)
            if found.remark:
                candidate = replace(candidate, remark=f"where {target.called} is {found.remark}")
            elif (
                whole
                and not (found.whole and self._stands_alone(found))
                and candidate.strength > NO_IDEA
            ):
                candidate = TargetCandidate(
                    found, NO_IDEA, f"of which {target.called} is only a part"
                )
            yield candidate

    def _stands_alone(self, found: TextSighting) -> bool:
        """The last line of a paragraph is no label, however short it is."""
        line = found.match.line
        if line.parts or not (line.text[0].islower() and line.text.endswith(".")):
            return True
        text = self.scene.page.at(line.box, Kind.TEXT)
        return text is None or len(self.scene.page.lines_of(text)) == 1

    def _placed(self, sighting: Sighting) -> TargetCandidate:
        if sighting.probability <= NEGLIGIBLE:
            return TargetCandidate(sighting)
        box, target = TargetCandidate(sighting).box, self.target
        fits = {str(p): zone.admits(box) for p, zone in zip(target.places, self.zones, strict=True)}
        if target.form is Form.TEXT:
            fits[f"{'an' if target.noun == Role.ALERT else 'a'} {target.noun}"] = plays(
                self.scene, box, target.noun
            )
        if not self.scene.region.contains(*box.centre):
            fits["in the region"] = NEVER
        if target.raised:
            fits["over the page"] = plays(self.scene, box, Role.ALERT)
        if target.sort == DRAWN:
            fits["a button"] = is_a_button(self.scene, box)
        if target.form is Form.TEXT and target.sort in (HINT, LEADING):
            is_so = is_a_hint if target.sort == HINT else is_a_main_line
            fits[f"a {target.sort}"] = is_so(self.scene, box)
        if target.colour:
            fits[target.colour] = has_colour(self.scene, sighting.box, target.colour, target.noun)
        if min(fits.values(), default=1.0) >= SURE:
            return TargetCandidate(sighting, min(fits.values(), default=1.0))
        worst = min(fits, key=fits.__getitem__)
        manner = "not" if fits[worst] <= NEGLIGIBLE else "but it is not certain that this is"
        return TargetCandidate(sighting, fits[worst], f"{manner} {worst}")

    def _search_pictures(self) -> Search:
        if self._search is None:
            name = self.target.name
            if self.target.form is Form.ICON:
                lamp = self.target.noun == Role.LAMP
                self._search = find_icons(self.scene, name, self.area, lamp=lamp)
            elif self.target.form is Form.CONTROL:
                self._search = find_controls(self.scene, Control(name))
            elif self.target.form is Form.ELEMENT and name in (Role.TAB, Role.ITEM, Role.ICON):
                self._search = find_entries(self.scene, self.target, self.zones)
            elif self.target.form is Form.ELEMENT and name == DIAL:
                self._search = find_dials(self.scene, self.target.sort)
            elif self.target.form is Form.ELEMENT:
                self._search = find_elements(self.scene, self.target)
            else:
                from device_agent_sidecar.local.matching import find_reference

                self._search = find_reference(self.scene, self.scene.references[name], self.area)
        return self._search

    def _account_of_absence(self) -> str:
        target = self.target
        if missing := next((zone.missing for zone in self.zones if zone.missing), None):
            return missing.seen
        if misplaced := next((c for c in self.seen if c.sighting.probability >= SURE), None):
            return f"{self.account(misplaced)}, {misplaced.remark}"
        seen = " ".join([f"no {target.called}", *map(str, target.places)])
        if self._search:
            return "; ".join(filter(None, [seen, self._search.note]))
        misses = (c.sighting for c in self.seen if isinstance(c.sighting, TextSighting))
        closest = min(misses, key=lambda miss: (miss.match.edits, len(miss.name)), default=None)
        return (
            f"{seen}; closest is {closest.name} at {self.scene.where(closest.box)}"
            if closest
            else seen
        )

    def unread(self) -> Finding | None:
        """Say why a text that was not found may be there all the same."""
        target = self.target
        if target.form is not Form.TEXT:
            return None
        if target.wording is Wording.DESCRIPTION:
            seen = "the words may describe rather than quote (put a text in quotation marks)"
            return Finding.doubt(Cause.TARGET_NOT_FOUND, seen)
        if lack := self.scene.unreadable_script(target.name):
            return Finding.doubt(Cause.UNREADABLE, lack)
        if unread := self.scene.unread(target.name, self.area):
            seen = f"the text at {self.scene.where(unread[0])} could not be read"
            return Finding.doubt(Cause.UNREADABLE, seen, tuple(unread))
        return None

    @property
    def chance_of_missing(self) -> float:
        """The chance that the search overlooks a target that is there."""
        if self._search:
            return 1 - self._search.thoroughness
        # A lone character is easily taken for an icon, and a photograph hides more.
        short = len(self.target.name) == 1 and self.target.name.isascii()
        return 1 - (FAIR if short else GOOD if self.scene.photographed else STRONG)

    def _hierarchy_lacks_text(self) -> bool:
        """A hierarchy with next to no text, such as a game engine's, is no witness."""
        informative = sum(bool(node.text) for node in self.scene.nodes) >= 2
        return (
            informative
            and self.target.form is Form.TEXT
            and not is_listed(self.scene, self.target.name)
        )


def _needs_whole_label(target: Subject) -> bool:
    """A "Start" button is not shown by "Start live ride", nor a description by a sentence."""
    placed = any(isinstance(p, Near | Between) or p in LISTS for p in target.places)
    return placed or target.noun in _WHOLE_LABEL_NOUNS or target.wording is Wording.DESCRIPTION


def _holds_only_icons(page: Page, box: Box) -> bool:
    there = [one for one in page.of_kind(*SMALL_KINDS) if share_inside(one.box, box) > POSSIBLE]
    icons = all(one.chance(Kind.TEXT) < POSSIBLE or one.bar is Bar.STATUS for one in there)
    return bool(there) and icons


def _same_spot(one: TargetCandidate, other: TargetCandidate) -> bool:
    first, second = one.sighting.box, other.sighting.box
    return first.intersection(second).area > 0.5 * min(first.area, second.area)
