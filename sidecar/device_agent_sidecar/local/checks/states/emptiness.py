"""Claims that a field or a list is empty."""

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Form, Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    POSSIBLE,
    UNCLEAR,
    graded,
    weakened,
)
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.structure.field_search import find_fields
from device_agent_sidecar.local.checks.structure.fields import field_named_by, listed_field
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.hints import is_empty, may_be_locked
from device_agent_sidecar.local.screen.inputs import DIALLING_CODE
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role
from device_agent_sidecar.local.screen.text_fields import Field, drawn_fields

# Grey levels that make an edge, and how many columns of edges a caret has at most.
_MARK_CONTRAST, _CARET_EDGES = 24, 4


def check_empty(scene: Scene, target: Subject, box: Box) -> Finding:
    """Check that the field or list that was found at a box is empty."""
    if target.noun == Noun.LIST:
        # That a list is empty takes knowing where its rows would be.
        seen = f"{target.called} has entries at {scene.where(box)}"
        return Finding(truth=1 - GOOD, seen=seen, boxes=(box,))
    drawn = field_named_by(scene, box)
    if drawn and (finding := _by_its_look(scene, target, drawn, box)):
        return finding
    field, chance = _known_field_at(scene, target, box)
    if field is None:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no field belongs to {target.called}", (box,))
    texts = [t for t in scene.page.of_kind(Kind.TEXT) if share_inside(t.box, field) > UNCLEAR]
    typed = max(texts, key=lambda text: 1 - text.chance(Role.HINT, Role.LABEL), default=None)
    if typed and typed.chance(Role.ENTRY, Role.VALUE) > UNCLEAR:
        seen = f'the field of {target.called} holds "{scene.text.read(typed.box).text}"'
        truth = weakened(1 - typed.chance(Role.ENTRY, Role.VALUE), chance)
        return Finding(truth=truth, seen=seen, boxes=(field,))
    if doubt := absence_doubt(scene, field) or _unexplained(scene, field):
        return doubt
    truth = weakened(typed.chance(Role.HINT, Role.LABEL) if typed else 1.0, chance)
    seen = f"the field of {target.called} at {scene.where(field)} has nothing entered"
    return Finding(truth=truth, seen=seen, boxes=(field,), from_absence=True)


def _by_its_look(scene: Scene, target: Subject, field: Field, name: Box) -> Finding | None:
    """Answer for a drawn field that plainly has an entry, or plainly has none."""
    one, chance = field.input, presumed(field.chance)
    truth, whose = is_empty(one), f"the field of {target.called}"
    if one.strays and not one.text and truth > POSSIBLE:
        seen = f"{whose} has marks in it that were not read"
        return Finding.doubt(Cause.UNREADABLE, seen, (one.box,))
    # The label of an empty field may rest in it, in full ink.
    rests = one.text is not None and share_inside(name, one.text.box) > UNCLEAR
    if DIALLING_CODE.fullmatch(one.words) or (may_be_locked(one) and not rests):
        seen = f'{whose} shows "{one.words}", which may or may not be an entry'
        return Finding.doubt(Cause.AMBIGUOUS, seen, (one.box,))
    if truth < POSSIBLE and not rests:
        truth, seen = max(truth, 1 - chance), f'{whose} holds "{one.words or "…"}"'
        return Finding(truth=truth, seen=seen, boxes=(one.box,))
    if truth < GOOD:
        return None
    seen = f"{whose} at {scene.where(one.box)} has nothing entered"
    empty = Finding(truth=min(truth, chance), seen=seen, boxes=(one.box,), from_absence=True)
    return absence_doubt(scene, one.box) or empty


def field_at(scene: Scene, target: Subject, box: Box) -> tuple[Box | None, float]:
    """Return the field that is at a box or belongs to the label there, and the chance of that."""
    if not listed_field(scene, box) and (drawn := field_named_by(scene, box)):
        return drawn.input.box, presumed(drawn.chance)
    return _known_field_at(scene, target, box)


def _known_field_at(scene: Scene, target: Subject, box: Box) -> tuple[Box | None, float]:
    """Return the same of the fields that the hierarchy or the screen model has."""
    if listed := listed_field(scene, box):
        return listed, CERTAIN
    page = scene.page
    fields = page.of_kind(Kind.FIELD)
    found = [
        (one, one.chance(Kind.FIELD)) for one in fields if share_inside(box, one.box) > LEANING
    ]
    if not found and target.form is Form.TEXT and (label := page.at(box, Kind.TEXT)):
        found = [(one, chance) for one, chance in page.belongings(label) if one in fields]
    return (found[0][0].box, found[0][1]) if len(found) == 1 else (None, 0.0)


def _unexplained(scene: Scene, field: Box) -> Finding | None:
    """A password's dots, or one letter, may be no text to the detector."""
    inner = field.grown(-field.height // 3, -field.height // 4).intersection(scene.frame)
    marks = scene.grey[inner.slices].astype(int)
    marks = abs(marks[:, 1:] - marks[:, :-1]) > _MARK_CONTRAST
    for one in scene.page.of_kind(Kind.TEXT, Kind.ICON):
        part = one.box.grown(3, inner.height).intersection(inner)
        if part.area and (one.kind is Kind.TEXT or _is_at_an_end(one.box, field)):
            marks[:, max(0, part.left - inner.left - 1) : part.right - inner.left] = False
    if marks.any(axis=0).sum() <= _CARET_EDGES:
        return None
    seen = f"the field at {scene.where(field)} has marks in it that were not read"
    return Finding.doubt(Cause.UNREADABLE, seen, (field,))


def _is_at_an_end(icon: Box, field: Box) -> bool:
    large = icon.height > field.height / 4
    return large and min(icon.left - field.left, field.right - icon.right) < 2 * field.height


def of_any_field(scene: Scene) -> Finding | None:
    """Whichever of a screen's fields is meant, a claim fails if it is false of them all."""
    fields = [field.input for field in drawn_fields(scene) if field.chance >= UNCLEAR]
    chances = [is_empty(one) for one in fields]
    answers, clear = (
        {it > UNCLEAR for it in chances},
        all(it >= GOOD or it <= 1 - FAIR for it in chances),
    )
    known = len(find_fields(scene, "").sightings) == len(fields)
    if len(answers) != 1 or not (clear and known) or absence_doubt(scene, scene.region):
        return None
    seen = f"every field on the screen is {'empty' if True in answers else 'filled in'}"
    return Finding(truth=graded(answers.pop(), FAIR), seen=seen, fails_only=True, from_absence=True)
