"""Asks the screen model for the things that a claim calls tabs, fields, lists and the like."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    GOOD,
    LEANING,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.search.dot_check import find_dots
from device_agent_sidecar.local.checks.search.pictured import PICTURED, find_pictured
from device_agent_sidecar.local.checks.search.sliders import find_bars, labels_a_slider
from device_agent_sidecar.local.checks.search.text_search import TextSighting
from device_agent_sidecar.local.checks.structure.common_parts import outlines_of
from device_agent_sidecar.local.checks.structure.field_search import find_fields
from device_agent_sidecar.local.checks.structure.fields import (
    field_named_by,
    listed_field,
    names_a_field,
)
from device_agent_sidecar.local.checks.structure.lists import (
    cohesion,
    list_under,
    lists_of,
    looks_like_a_list,
)
from device_agent_sidecar.local.screen import terms
from device_agent_sidecar.local.screen.field_words import asks_for_text
from device_agent_sidecar.local.screen.hints import shows_a_hint
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.panels import is_inset
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_in
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Tie

# The roles of a text that are checked. The rest merely name it.
CHECKED = (
    Role.TAB,
    Role.FIELD,
    Role.ALERT,
    Role.SLIDER,
    Role.PROGRESS,
    Role.LIST,
    Role.SECTION,
    Role.NOTICE,
)
_PROSE = (terms.Role.BODY, terms.Role.TITLE, terms.Role.HEADING, terms.Role.DETAIL)
# In words.
_REST_OF_A_SENTENCE = 4
_READINGS = (terms.Role.VALUE, terms.Role.UNIT, terms.Role.SCALE)


def plays(scene: Scene, box: Box, role: str) -> float:
    """Return the chance that a text has the role that a claim gives it. It is never ruled out."""
    if role not in CHECKED or (role == Role.FIELD and listed_field(scene, box)):
        return CERTAIN
    page = scene.page
    text = page.at(box, Kind.TEXT)
    if role == Role.TAB:
        chance = max(text.chance(Bar.TABS, Bar.SIDE), text.chance(terms.Role.OPTION)) if text else 0
        chance = STRONG if chance < STRONG and selection_in(scene, box, text)[1] else chance
    elif text is None:
        return UNCLEAR
    elif role == Role.ALERT:
        chance = text.chance(Layer.DIALOG, Layer.TOAST, Layer.SHEET)
    elif role == Role.NOTICE:
        in_a_list = len(page.tied(text, Tie.SIBLING)) > 1
        heads_the_page = text.role is terms.Role.TITLE and text.layer is Layer.PAGE
        hints = shows_a_hint(field.input) if (field := field_named_by(scene, box)) else UNCLEAR
        is_other = in_a_list or heads_the_page or hints < UNCLEAR
        chance = STRONG * (hints > UNCLEAR or not is_other)
    elif role == Role.LIST:
        chance = STRONG * bool(list_under(page, text))
    elif role == Role.SECTION:
        chance = text.chance(terms.Role.HEADING, terms.Role.TITLE, terms.Role.LABEL)
    elif role == Role.FIELD:
        chance = names_a_field(scene, text)
    else:
        owned = [p for one, p in page.belongings(text) if one.kind is Kind.SLIDER]
        chance = max([*owned, labels_a_slider(scene, text) * (role == Role.SLIDER)])
    return presumed(chance)


def is_a_hint(scene: Scene, box: Box) -> float:
    """Return the chance that a text is a field's hint: no entry, label or button of it."""
    field = field_named_by(scene, box)
    if field and (text := field.input.text) and field.input.box.contains(*box.centre):
        hints = shows_a_hint(field.input) > UNCLEAR or asks_for_text(field.input.words)
        return STRONG if hints and text.box.overlaps(box) else UNCLEAR
    element = scene.page.at(box, Kind.TEXT)
    return presumed(element.chance(terms.Role.HINT)) if element else UNCLEAR


def is_a_main_line(scene: Scene, box: Box) -> float:
    """Doubt the smaller line of an entry: that is a song's artist, and not the song."""
    text = scene.page.at(box, Kind.TEXT)
    return UNCLEAR if text and text.chance(terms.Role.DETAIL) > POSSIBLE else CERTAIN


def is_a_button(scene: Scene, box: Box) -> float:
    """Return the chance that a text is drawn as a button. It is never ruled out."""
    text = scene.page.at(box, Kind.TEXT)
    return presumed(text.chance(terms.Role.BUTTON, terms.Role.KEY)) if text else UNCLEAR


def may_be_a_button(scene: Scene, box: Box) -> float:
    """Doubt a button that has no plate and may be a heading, or is a reading or its label."""
    page = scene.page
    if (text := page.at(box, Kind.TEXT)) is None or text.chance(terms.Role.BUTTON) > LEANING:
        return CERTAIN
    heads = text.chance(terms.Role.TITLE, terms.Role.HEADING) > POSSIBLE
    valued = any(it.role in _READINGS and p > UNCLEAR for it, p in page.belongings(text))
    # A word at the end of a row, such as "Connect", stands where a value would.
    words = scene.text.read(text.box).text
    reading = text.role in _READINGS and (text.has_digit > UNCLEAR or lexicon().has("UNIT", words))
    inert = heads or reading or (valued and len(page.tied(text, Tie.SIBLING)) < 3)
    return UNCLEAR if inert and not has_a_plate(scene, box) else CERTAIN


def has_a_plate(scene: Scene, box: Box) -> bool:
    others = (one.box for one in scene.page.of_kind(Kind.TEXT) if not one.box.overlaps(box))
    plate = plate_of(scene, box, others)
    return plate is not None and is_inset(scene, plate.box)


def find_elements(scene: Scene, target: Subject) -> Search:
    """Find what a claim knows only by its role. Finding none proves little."""
    page, name = scene.page, f"a {target.name}"
    if target.name == Role.FIELD:
        return find_fields(scene, target.sort)
    if target.name in (Role.SLIDER, Role.PROGRESS):
        return find_bars(scene, target)
    if target.name == Role.PAGE_DOT:
        return find_dots(scene)
    if target.name in PICTURED:
        return find_pictured(scene, target)
    if target.name == Role.BUTTON:
        found = [(one.box, one.chance(terms.Role.BUTTON)) for one in page.of_kind(Kind.TEXT)]
    elif target.name == Role.TITLE:
        titles = (one for one in page.of_kind(Kind.TEXT) if one.chance(Flag.COVERED) < UNCLEAR)
        found = [(e.box, presumed(e.chance(e.role))) for e in titles if e.role is terms.Role.TITLE]
    elif target.name == Role.LIST:
        found = [
            (Box.around(e.box for e in rows), min(cohesion(page, rows), most))
            for rows in lists_of(page)
            for most in [CERTAIN if looks_like_a_list(rows) else LEANING]
        ]
    else:
        boxes = outlines_of(scene, target.name) if target.name == "floating button" else []
        found = [(box, GOOD) for box in boxes]
    sightings = [Sighting(box=box, probability=p, name=name) for box, p in found if p > POSSIBLE]
    sightings.sort(key=lambda sighting: -sighting.probability)
    return Search(sightings=tuple(sightings), thoroughness=LEANING)


def is_in_prose(scene: Scene, found: Sighting, name: str) -> bool:
    """Tell whether some words only run on in a sentence, and so are no button and no link."""
    # A link is quoted as it is written, and its ink may be that of its sentence.
    if (
        not isinstance(found, TextSighting)
        or found.whole
        or name.islower()
        or name.replace(" ", "") in found.match.line.text.replace(" ", "")
    ):
        return False
    line, before = found.match.line, found.match.before.strip()
    text = scene.page.at(line.box, Kind.TEXT)
    if text is None or text.chance(*_PROSE) < LEANING or before.endswith(("?", "？", "《")):
        return False
    said = next((one.text for one in passages_of(scene) if one.first is text), line.text)
    rest = f"{before} {found.match.after}"
    more = len(tokenise(said)) - len(tokenise(line.text)) + len(tokenise(rest))
    return more >= _REST_OF_A_SENTENCE and not differ_in_ink(scene, found.box, line.box)
