"""Hands each statement to the check that answers it."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.model import Form, Statement
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.finding import Finding, Search
from device_agent_sidecar.evidence.grades import STRONG, graded
from device_agent_sidecar.local.checks.basics import absence
from device_agent_sidecar.local.checks.counts.counting import check_count
from device_agent_sidecar.local.checks.counts.list_check import check_rank
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.looks.blink_check import check_blinking
from device_agent_sidecar.local.checks.looks.colour_check import check_colour
from device_agent_sidecar.local.checks.looks.ground_check import check_ground
from device_agent_sidecar.local.checks.looks.intact_check import check_intact
from device_agent_sidecar.local.checks.looks.look_check import check_look
from device_agent_sidecar.local.checks.looks.presence import check_present
from device_agent_sidecar.local.checks.looks.sorts import with_sorts_settled
from device_agent_sidecar.local.checks.pages.page_check import check_page
from device_agent_sidecar.local.checks.pages.title_check import check_title
from device_agent_sidecar.local.checks.states.state_check import check_state
from device_agent_sidecar.local.checks.values.region_values import check_region_value
from device_agent_sidecar.local.checks.values.value_check import check_value
from device_agent_sidecar.local.screen.scene import Scene

# Grey levels. More than this on a blank screenshot may be something drawn faintly.
_FAINTEST_MARK = 6
_DARK, _LIGHT = 40, 225
_RELATIVE = (model.Near, model.Between)


def examine(finder: Finder, statement: Statement) -> Finding:
    """Run the check for one statement."""
    scene = finder.scene
    match statement:
        case model.Untold(words):
            return Finding.doubt(Cause.TARGET_NOT_FOUND, f'it takes a model to tell "{words}"')
        case model.Blank() if not scene.protected:
            return _check_blank(scene, statement)
        case model.Blinks() if not scene.protected:
            return _check_blinking(finder, statement)
        case model.MatchesBaseline() if not scene.protected:
            return _check_baseline(scene, statement)
    if doubt := absence.frame_doubt(scene):
        return doubt
    statement = with_sorts_settled(scene, statement)
    match statement:
        case model.Present():
            return check_present(finder, statement)
        case model.Counted():
            return check_count(finder, statement)
        case model.InState():
            return check_state(finder, statement)
        case model.HasLook():
            return check_look(scene, statement)
        case model.HasValue() if statement.region:
            return check_region_value(scene, statement)
        case model.HasValue():
            return check_value(finder, statement)
        case model.Titled():
            return check_title(finder, statement)
        case model.OnPage():
            return check_page(finder, statement)
        case model.Intact():
            return check_intact(finder, statement)
        case model.Ranked():
            return check_rank(finder, statement)
        case model.Shaded():
            return check_ground(scene, statement)
        case model.Coloured():
            return check_colour(finder, statement)
    assert isinstance(statement, model.Showing)
    return finder.overlay(statement)


def kind_of(claim: model.Claim) -> str:
    """Name a claim's kind, by which its confidence is calibrated."""
    match claim:
        case model.Not():
            return kind_of(claim.statement)
        case model.Joined(as_readings=True):
            return kind_of(claim.parts[0])
        case model.Present(target) if not any(isinstance(p, _RELATIVE) for p in target.places):
            return {Form.TEXT: "text", Form.ICON: "icon", Form.PICTURE: "picture"}.get(
                target.form, "layout"
            )
    return _KINDS.get(type(claim), "layout")


_KINDS: dict[type, str] = {
    model.Joined: "compound",
    model.InState: "state",
    model.HasValue: "value",
    model.Titled: "text",
    model.OnPage: "text",
    model.Intact: "text",
    model.Showing: "overlay",
    model.Blank: "overlay",
    model.MatchesBaseline: "baseline",
    model.Blinks: "blink",
    model.HasLook: "picture",
}


def _check_blank(scene: Scene, claim: model.Blank) -> Finding:
    grey = scene.grey[scene.region.slices]
    blank = legibility.is_blank(grey, photographed=scene.photographed)
    if (
        blank
        and (doubt := absence.absence_doubt(scene, scene.region))
        and doubt.cause is not Cause.BLANK_SCREEN
    ):
        return doubt
    level = float(grey[::4, ::4].mean())
    shade = "black" if level < _DARK else "white" if level > _LIGHT else "of one colour"
    if blank and (scene.photographed or legibility.spread_of(grey) <= _FAINTEST_MARK):
        truth = graded(claim.shade in ("any", shade), STRONG)
        return Finding(truth=truth, seen=f"the screen is all {shade}", from_absence=True)
    # System bars round an empty page, or a dark theme, may be what the claim means.
    bar = grey.shape[0] // 8
    empty_inside = legibility.is_blank(grey[bar : -bar or None], photographed=scene.photographed)
    if empty_inside or scene.redacted or claim.shade == shade:
        return Finding.doubt(Cause.LOW_CONFIDENCE, "the screen is partly blank")
    return Finding(truth=1 - STRONG, seen="the screen has something on it")


def _check_baseline(scene: Scene, claim: model.MatchesBaseline) -> Finding:
    if claim.name not in scene.references:
        missing = f'there is no baseline called "{claim.name}"'
        return Finding.doubt(Cause.BAD_INPUT, f"{missing}; `reference approve` makes one")
    if claim.region:
        region = scene.regions[claim.region].intersection(scene.region)
        scene = Scene(
            scene.screen, scene.reader, region=region, references=scene.references.values()
        )
    from device_agent_sidecar.local import matching

    return matching.compare_baseline(scene, scene.references[claim.name])


def _check_blinking(finder: Finder, claim: model.Blinks) -> Finding:
    def find(scene: Scene) -> Search:
        search = Finder(scene).search_for(claim.target)
        if candidate := search.first():
            return Search(
                sightings=(replace(candidate.sighting, probability=candidate.strength),),
                thoroughness=1.0,
            )
        doubtful = sorted(search.seen, key=lambda candidate: -candidate.strength)
        absent = search.not_found()
        return Search(
            sightings=tuple(replace(c.sighting, probability=c.strength) for c in doubtful),
            thoroughness=1 - absent.truth,
            note=absent.seen,
        )

    return check_blinking(
        finder.scene, find, claim.target.called, steady=claim.steady, hertz=claim.hertz
    )
