"""Compares the name that a claim gives a value with the labels on a screen."""

import re

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.model import Form, Near, Place, Readout, Within
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.evidence.grades import CERTAIN
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import Passage
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Tie


def whole_name(claim: Readout) -> str:
    """Join the label and what the claim puts it under. Any other place gives no name."""
    owners = [_owner(place) for place in claim.label.places]
    named = claim.label.form is Form.TEXT and all(owners)
    return " . ".join([*owners, claim.label.name]) if named else ""


def _owner(place: Place) -> str:
    if isinstance(place, Near) and place.relation is Relation.WITH:
        owner = place.anchor
    elif isinstance(place, Within):
        owner = place.holder
    else:
        return ""
    name = owner.literal if owner.rank else owner.name
    return name if owner.form is Form.TEXT and not owner.places else ""


def label_in(text: str) -> Gist:
    """Return a text's words before any number or bracket."""
    return gist_of(re.split(r"[(（:：]|(?<=\s)[-+$€£¥\s]*\d", text)[0])


def is_spelt_in(label: Gist, name: Gist) -> bool:
    """Tell whether a name has all the words of a label, in order.

    "Screen lock" is not in "lock screen timeout", nor "From phone" in "files to phone".
    """
    theirs = [word.written for word in name.words]
    places = [theirs.index(word.written) for word in label.words if word.written in theirs]
    alike = {*label.relating} <= {*name.relating, "at"} and {*label.tenses} <= {*name.tenses}
    return alike and places == sorted(places) and not name.lacks(label)


def tie_of(scene: Scene, text: Element, anchor: Passage) -> float:
    """Return the chance that a text is in a label's line, row or tile."""
    page = scene.page
    if text in page.lines_of(anchor.first):
        return CERTAIN
    return max(page.belongs(text, anchor.first), page.tie(text, Tie.ITEM, anchor.first))
