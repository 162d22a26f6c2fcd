"""Says whether something is in a row, a card, a field, a list or a section."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import (
    GOOD,
    LEANING,
    NEVER,
    POSSIBLE,
    STRONG,
    UNCLEAR,
    graded,
)
from device_agent_sidecar.local.checks.structure.cards import (
    heads_its_card,
    in_one_item,
    is_in_another_row,
    on_one_card,
)
from device_agent_sidecar.local.checks.structure.fields import field_named_by, in_a_field
from device_agent_sidecar.local.checks.structure.lists import list_under
from device_agent_sidecar.local.checks.structure.numbering import numbered_entries
from device_agent_sidecar.local.checks.structure.sections import under_heading
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import is_unbroken_between
from device_agent_sidecar.local.screen.panels import is_inset
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Kind, Role, Tie

# In heights of its label.
_TALLEST_ROW = 5


def within(scene: Scene, box: Box, holder: Box, named: Subject) -> float:
    """Return the chance that a box is in the container that is known by the text in `holder`."""
    page, noun = scene.page, named.noun
    one, known = page.at(box, *Kind), page.at(holder, *SMALL_KINDS)
    if known is None:
        return UNCLEAR
    if named.sort == "card" and heads_its_card(scene, holder, box):
        return GOOD
    if one is None:
        return UNCLEAR
    drawn = one.kind is not Kind.TEXT and noun in (Noun.FIELD, Noun.ITEM)
    if drawn and (held := _in_its_outline(scene, box, known)) != UNCLEAR:
        return held
    if noun == Noun.FIELD:
        return max(UNCLEAR, min(page.belongs(one, known) + (one is known), in_a_field(scene, box)))
    if noun == Noun.LIST and page.lead_of(one) in list_under(page, known):
        return STRONG
    if noun in (Noun.LIST, Noun.SECTION):
        return _in_a_section(scene, one, known)
    on_it = on_one_card(scene, box, holder)
    # A card has several rows, and the claim may speak of one.
    on_it = on_it if named.sort == "card" else min(on_it, UNCLEAR)
    # What stands lower than a card's heading may be on the card all the same.
    elsewhere = known.role is Role.LABEL and is_in_another_row(scene, one, known)
    return _surest(_in_an_item(scene, one, known), on_it, 1 - GOOD if elsewhere else UNCLEAR)


def in_a_list(scene: Scene, box: Box) -> float:
    """Return the chance that a box is in an item that has siblings."""
    page = scene.page
    if (element := page.at(box, *SMALL_KINDS)) is None:
        return UNCLEAR
    lead = page.lead_of(element)
    ties = [page.tie(lead, Tie.SIBLING, other) for other in page.elements if other is not lead]
    evenly_set = lead.chance(Role.LABEL) > LEANING and any(
        lead in one.members and one.is_a_column and len(one.members) > 2
        for one in arrays_of(scene)
        if one.witness in (Witness.TEXTS, Witness.PLATES)
    )
    tied = max(*ties, GOOD * evenly_set, NEVER)
    if tied < GOOD and element in numbered_entries(scene):
        return STRONG
    return presumed(min(tied, 1 - lead.chance(Role.BUTTON, Role.TITLE)))


def _in_its_outline(scene: Scene, box: Box, label: Element) -> float:
    """Answer whether a box is in a label's own field, or on its own button or row."""
    if (field := field_named_by(scene, label.box)) and (there := field_named_by(scene, box)):
        sure = max(field.chance, there.chance) >= GOOD
        return graded(field.input.box == there.input.box, GOOD) if sure else UNCLEAR
    texts = (it for it in scene.page.of_kind(Kind.TEXT) if it is not label)
    plate = plate_of(scene, label.box, (it.box for it in texts if it.role is label.role))
    low = plate is not None and plate.box.height < _TALLEST_ROW * label.box.height
    return GOOD if plate and low and plate.holds(box) and is_inset(scene, plate.box) else UNCLEAR


def _in_a_section(scene: Scene, one: Element, known: Element) -> float:
    """A section's name heads it, or stands anywhere on its panel."""
    if (own := in_one_item(scene.page, one, known)) > GOOD:
        return own
    under = under_heading(scene, one.box, known.box, anywhere=True)
    # One of a panel's buttons does not name it.
    names = known.role is not Role.HEADING and len(scene.page.tied(known, Tie.SIBLING)) < 3
    on_it = on_one_card(scene, one.box, known.box, may_be_a_list=names)
    # The cards of a section are no other place than the section.
    return _surest(under, max(UNCLEAR, on_it, own))


def _in_an_item(scene: Scene, one: Element, known: Element) -> float:
    page = scene.page
    chance = in_one_item(page, one, known)
    if known.role in (Role.HEADING, Role.TITLE):
        same_card = is_unbroken_between(scene, known.box, one.box)
        return max(
            UNCLEAR, chance, under_heading(scene, one.box, known.box) if same_card else NEVER
        )
    # A card that the model took for several items still holds them all, but no row holds the next.
    leads = page.lead_of(one), page.lead_of(known)
    in_another = page.tie(leads[0], Tie.SIBLING, leads[1]) if leads[0] is not leads[1] else NEVER
    return max(chance, (1 - in_another) * UNCLEAR)


def _surest(*answers: float) -> float:
    """Return the surest of several witnesses, unless another plainly says the opposite."""
    if min(answers) < POSSIBLE and max(answers) > 1 - POSSIBLE:
        return UNCLEAR
    return max(answers, key=lambda answer: abs(answer - UNCLEAR))
