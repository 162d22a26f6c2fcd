"""Completes a clause that leans on the one before it: "and it is on", "with its OK button"."""

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Claim,
    InOverlay,
    InState,
    Joined,
    OnPage,
    Place,
    Present,
    Showing,
    Titled,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.things import NEGATIONS
from device_agent_sidecar.claims.vocabulary import Overlay, Role


def completed(sentence: Sentence, earlier: Phrase, clause: Phrase) -> Phrase:
    """Fill in the predicate of "B is not" and "B too", or the subject of "it is on"."""
    if elided := clause.first("elided"):
        names = (sentence.words(one) for one in clause.every("thing"))
        if elided.first("NOT") and any(lexicon().occurs("JOIN", name) for name in names):
            raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
        return _said_again(earlier, clause, elided)
    if clause.first("gapped") and is_negative(earlier):
        raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
    thing = clause.first("thing")
    unnamed = sentence.is_a("IT", thing) if thing else clause.first("HAVING")
    if not unnamed or not clause.first("says"):
        return clause
    others = (part for part in clause.parts if part is not thing)
    return clause._replace(parts=(_the_one_thing(earlier), *others))


def leans_back(sentence: Sentence, clause: Phrase) -> bool:
    """Tell whether a clause is about what the one before it named, and not about the screen."""
    bodies = [body for thing in clause.every("thing") for body in (thing, *thing.every("body"))]
    bodies += clause.every("members")
    if any(body.first("ITS") for body in bodies) or sentence.is_a("IT", clause.first("SCREEN")):
        return True
    return bool(clause.first("SHOWS", "PROMPTS", "HAVING")) and not clause.first("place", "SCREEN")


def holder_after(
    sentence: Sentence, clause: Phrase, claim: Claim, carried: tuple[Place, ...]
) -> tuple[Place, ...] | None:
    """Say where a following "and has a Cancel button" looks, or None if it is at a thing."""
    claim = claim.parts[0] if isinstance(claim, Joined) and claim.as_readings else claim
    if isinstance(claim, Showing):
        return (InOverlay(claim),)
    if isinstance(claim, Present) and claim.target.name == claim.target.noun == Role.ALERT:
        return (InOverlay(Showing(Overlay.POPUP, may_be_flat=True)),)
    if isinstance(claim, Present) and claim.target.noun == Role.NOTICE:
        return claim.target.places
    if isinstance(claim, Titled):
        return claim.target.places
    # Chinese leaves out "the screen" freely.
    about_a_thing = clause.first("says") and not sentence.is_chinese
    a_list = isinstance(claim, InState) and claim.target.noun == Role.LIST
    if about_a_thing and not (isinstance(claim, OnPage) or a_list):
        return None
    return carried or places_in(sentence, clause)


def owned(earlier: Phrase, clause: Phrase) -> Phrase:
    """Make "and has a lock icon" say whose it is."""
    if clause.first("HAVING") and clause.first("says"):
        # ", with Vibrate on" is a statement of its own.
        return clause
    body = _the_one_thing(earlier).every("body")[0]
    if not body.first("QUOTE", "BARE") or body.first("about", "OF", "BESIDE", "ASPECT"):
        raise NotUnderstoodError("it is not clear what has that", "make it two claims")
    owner = body._replace(name="place", parts=(body._replace(name="owner"),))
    return clause._replace(parts=(owner, *clause.parts))


def _the_one_thing(earlier: Phrase) -> Phrase:
    things = earlier.every("thing")
    if len(things) != 1 or things[0].first("COUNT", "RANK") or is_negative(earlier):
        raise NotUnderstoodError("it is not clear what that is said of", "make it two claims")
    return things[0]


def is_negative(clause: Phrase) -> bool:
    """Tell whether a clause denies anything."""
    parts = (clause, *clause.every("thing", "says"))
    return any(part.first("NO", "HIDDEN", *NEGATIONS) for part in parts)


def _said_again(earlier: Phrase, clause: Phrase, elided: Phrase) -> Phrase:
    sayings = earlier.every("says")
    if (
        not sayings
        and elided.start == clause.start
        and elided.first("NOT")
        and not is_negative(earlier)
    ):
        # "The menu has Copy but not Paste".
        shared = earlier.every("place", "SHOWS", "SHOW")
        return clause._replace(parts=(*shared, *clause.parts, *elided.parts))
    unclear = ("NOT", "ALL", "value") if elided.start == clause.start else ("NOT", "ALL")
    if len(sayings) != 1 or sayings[0].first(*unclear) or earlier.first("place", *NEGATIONS):
        raise NotUnderstoodError("it is not clear what is left out", "say it in full")
    denial = sayings[0]._replace(parts=(*sayings[0].parts, *elided.every("NOT")))
    return clause._replace(parts=(*clause.parts, denial))
