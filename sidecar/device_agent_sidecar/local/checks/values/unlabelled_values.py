"""Checks a value that is tied to no label: a date, a unit, a heading or a chosen option."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.dates import Date, dates_in, is_only_a_date, weekdays_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue, InState, Near, Subject, Wording
from device_agent_sidecar.claims.quantity import plain_form
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Relation, State
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, graded
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import gap_y, same_column
from device_agent_sidecar.local.checks.basics.numbers import bare_units, numbers_of
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.pages.title_check import is_prominent
from device_agent_sidecar.local.checks.states.state_check import check_state
from device_agent_sidecar.local.checks.values.gauges import family_of
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.number_settings import is_qualified
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role


def as_an_option(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "Dome Lights is set to Auto" as the state of the option "Auto" under that label."""
    whole = claim.comparison is Comparison.EQUAL and not claim.value.partial
    if not whole or claim.label.form is not Form.TEXT:
        return None
    option = replace(claim.value, noun="", places=(Near(Relation.WITH, claim.label),))
    finding = check_state(finder, InState(option, Control.UNNAMED, State.SELECTED))
    decided = (
        not (finding.cause or finding.from_absence)
        and abs(finding.truth - NO_IDEA) > FAIR - NO_IDEA
    )
    # A number beside a button that stands out is no option that was passed over.
    texts = (finder.scene.page.at(box, Kind.TEXT) for box in finding.boxes)
    like = not claim.amounts or not any(text and text.role is Role.BUTTON for text in texts)
    return finding if decided and (like or finding.truth > NO_IDEA) else None


def as_the_heading(finder: Finder, claim: HasValue) -> Finding | None:
    """A page is headed by the name of its product, place or station."""
    label, value = claim.label, claim.value
    heads = label.noun == Noun.TITLE or lexicon().has("HEADS_ITS_PAGE", label.literal or label.name)
    if not heads or claim.gauge or label.rank or claim.amounts or value.partial:
        return None
    search = finder.search_for(replace(value, places=label.places, noun=Noun.TITLE))
    found = [
        one
        for one in search.every()
        if is_prominent(finder.scene, one, title=label.noun == Noun.TITLE)
    ]
    return search.found(found[0]) if found else None


def as_the_unit(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "the speed unit" on the readings themselves, which must all have one unit."""
    name = lexicon().trimmed(claim.label.name, before="", after="UNIT_WORD")
    family = family_of(lexicon().meaning("GAUGE", name) or "")
    wanted, scene = lexicon().meaning("UNIT", claim.value.name), finder.scene
    shown = {f"{n.quantity.family} {n.quantity.unit}": n.shown.box for n in numbers_of(scene)}
    # A screen that is set to kilometres shows a short distance in metres.
    fixed = family in ("speed", "temperature", "pressure")
    units = {u: box for u, box in (bare_units(scene) | shown).items() if fixed and family in u}
    if len(units) != 1 or not wanted or "temperature °" in (wanted, *units) or claim.label.places:
        return None
    [(unit, box)] = units.items()
    seen = f"the {name} at {scene.where(box)} is in {unit.split()[1]}"
    return Finding(truth=graded(wanted == unit, GOOD), seen=seen, boxes=(box,))


def as_the_date(finder: Finder, claim: HasValue) -> Finding | None:
    """A date is known by its form, so it needs no label while all dates on the screen agree."""
    scene = finder.scene
    wanted = next(dates_in(claim.value.name), None)
    if wanted is None or absence_doubt(scene, scene.region):
        return None
    dated = [line.text for line in scene.text.lines() if any(dates_in(line.text))]
    if not dated and (leaf := _calendar_leaf(scene)):
        return None if claim.label.places or claim.qualifier else compare(scene, claim, [leaf])
    days = weekdays_in(claim.value.name)
    answers = {
        not (days and weekdays_in(text) - days) and date.is_on(wanted)
        for text in dated
        for date in dates_in(text)
    }
    if answers == {False}:
        seen = f'no such date is on the screen; it has "{dated[0]}"'
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    # A date with other words, as in "Updated 4 May", may agree but is not the date.
    own = [text for text in dated if is_only_a_date(text) and days <= weekdays_in(text)]
    if answers != {True} or claim.qualifier or not own:
        return None
    respelt = claim.value.wording is not Wording.QUOTED and _is_a_day(claim.value.name, wanted)
    written = next(dates_in(own[0])).text if respelt else claim.value.name
    search = finder.search_for(Subject(name=written, places=claim.label.places))
    found = search.first()
    plain = found and not is_qualified(scene, found.box, claim.label.name)
    return search.found(found) if found and plain else None


def _is_a_day(text: str, date: Date) -> bool:
    rest = plain_form(text).replace(date.text, "").strip(" ,()")
    return not rest or lexicon().has("WEEKDAY", rest)


def _calendar_leaf(scene: Scene) -> Shown | None:
    """Return the one day that stands right over or under the name of a month."""
    days = [n.shown for n in numbers_of(scene) if n.shown.text.isdigit() and not n.shown.flaw]
    leaves = [
        replace(day, text=f"{day.text} {month.text}", box=Box.around([day.box, month.box]))
        for month in passages_of(scene)
        for day in days
        if lexicon().has("MONTH", month.text) and day.confidence >= GOOD
        if same_column(day.box, month.box) and gap_y(day.box, month.box) < 2 * month.box.height
    ]
    return leaves[0] if len(leaves) == 1 else None
