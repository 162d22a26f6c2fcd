"""Finds what must be on a screen for a described thing to be: "a map of shops" needs a map."""

from dataclasses import replace

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Claim, Form, InOverlay, Present, Subject, Within, join
from device_agent_sidecar.claims.saying_parts import SayingParts
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.claims.vocabulary import Role

# A screen with none of these is known to have none.
_MISSED_SURELY = (Role.MAP, Role.QR_CODE, Role.PICTURE, Role.COVER)


def implied_by_description(saying: SayingParts, target: Subject) -> Claim | None:
    """Claim the thing that a description's head noun names, and the places that hold it."""
    clause = saying.clause
    denied = saying.negated or saying.says.first("HIDDEN") or saying.thing.first("COUNT")
    if denied or any(word.meaning != "and" for word in clause.every("JOIN")):
        return None
    claims: list[Claim] = []
    role = lexicon().ending("ELEMENT", _head(target.name))
    # 高德地图 is the name of an app.
    if role in _MISSED_SURELY and (role != Role.MAP or target.name.isascii()):
        claims.append(
            Present(replace(element(str(role)), sort=target.name * (role == Role.PICTURE)))
        )
    for place in target.places:
        if isinstance(place, InOverlay):
            claims.append(place.overlay)
        elif isinstance(place, Within) and place.holder.form is Form.ELEMENT:
            claims += [Present(place.holder)] * (place.holder.name in _MISSED_SURELY)
    return join(claims, needs_all=True) if claims else None


def _head(words: str) -> str:
    """Give the words before the first preposition, of which the last is the head noun."""
    after = ("OF", "IN", "AS", "ABOUT", "RELATION", "HAVING")
    ends = (t.start for t in tokenise(words) if not lexicon().classes_of(t).isdisjoint(after))
    return words[: next(ends, len(words))] if words.isascii() else words
