"""Says where the Y of "X has Y" is meant to be."""

from device_agent_sidecar.claims.model import Form, Near, Place, Subject, Within, Wording
from device_agent_sidecar.claims.saying_parts import SayingParts
from device_agent_sidecar.claims.targets import TOGGLES, owner_of
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Relation, Role


def places_of(saying: SayingParts, target: Subject) -> tuple[Place, ...]:
    """List a thing's places. X is the row of an icon or a control, but the heading of the rest."""
    owners = [owner for place in saying.clause.every("place") for owner in place.every("owner")]
    if not owners:
        return saying.places
    heading = Near(Relation.WITH, owner_of(saying.sentence, owners[0]))
    others = tuple(p for p in saying.places if not isinstance(p, Within) and p != heading)
    side = Relation(saying.clause.meaning_of("ITS_SIDE") or Relation.WITH)
    if side in (Relation.ABOVE, Relation.BELOW):
        return (*others, Near(side, heading.anchor, closely=True))
    beside = () if side is Relation.WITH else (Near(side, heading.anchor),)
    several = saying.thing.meaning_of("COUNT") not in ("", "1")
    if _stands_in_a_row(target) and not several:
        return saying.places + beside
    if _is_vague(target) and not several and len(saying.clause.every("thing")) == 1:
        raise NotUnderstoodError(f"it is not clear where {target.called} is meant to be")
    return (*others, heading, *beside)


def _stands_in_a_row(target: Subject) -> bool:
    drawn = target.form in (Form.ICON, Form.PICTURE) or target.icon
    return bool(drawn) or target.noun in (*TOGGLES, Role.SLIDER)


def _is_vague(target: Subject) -> bool:
    """Tell whether a name is too loose to be a label.

    "The player has reached the last tile" fits the form too.
    """
    named = target.noun in (Role.FIELD, Role.NOTICE) or (target.noun and has_han(target.name))
    return target.wording is Wording.DESCRIPTION and not named
