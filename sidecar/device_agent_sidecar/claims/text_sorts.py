"""Accounts for what a claim calls a text: the error "…", the artist "…", shown as a button."""

from dataclasses import replace
from itertools import chain

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    LISTS,
    Claim,
    Form,
    HasValue,
    InArea,
    InState,
    Joined,
    Near,
    Place,
    Present,
    Ranked,
    Subject,
    Untold,
    Within,
    Wording,
    join,
)
from device_agent_sidecar.claims.readouts import readout_of
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import DRAWN, HINT, LEADING, TOGGLES
from device_agent_sidecar.claims.vocabulary import Relation, Role

_CALLING = ("GENERIC", "SPEAKER", "WARNING", "NOTICE", "SORTS_A_NAME", "ENTRY", "WORDS_OF")
_BAD_NEWS = ("denial", "wrong", "failed", "error")
_NOTICES = {"error", "warning", "success", "hint", "vacancy", "instruction"}
# A label, or a place in a player, may show that a text is one of these.
_LABELS = ("untold", "leading")
# The screen bears these out, and not the text's words.
_SEEN = ("", "hint", "placeholder", "leading")


def as_called(saying: Saying, claim: Claim) -> Claim:
    """Narrow a statement to a text of the sort claimed. If nothing can show that, it only fails."""
    if isinstance(claim, Joined) and claim.as_readings:
        return replace(claim, parts=(as_called(saying, claim.parts[0]), claim.parts[1]))
    if not isinstance(claim, Present | Ranked | InState) or claim.target.form is not Form.TEXT:
        return claim
    target, words = claim.target, _calling_words(saying, claim.target)
    unproven = [word for word in words if not is_borne_out(word, target.name)]
    if not isinstance(claim, InState):
        target = _of_its_sort(target, {_sort_of(word) for word in words}, _shown_as(saying))
    if target.sort == LEADING and isinstance(claim, Present) and LISTS.isdisjoint(target.places):
        # Outside a list, any title or label is a main line.
        unproven = [word for word in words if _sort_of(word) == "leading"]
    if saying.body.first("BE", "READS") and saying.body.first("SPEAKER", "WORDS_OF"):
        target = replace(target, places=tuple(chain(*map(_next_to_it, target.places))))
    untold = [Untold(f"it is the {word}") for word in unproven[:1]] + _said_besides(saying, target)
    called = join([replace(claim, target=target), *untold], needs_all=True)
    spelt = isinstance(claim, Present) and target.wording is not Wording.DESCRIPTION
    a_label = len(untold) == len(unproven[:1]) == 1 and _sort_of(unproven[0]) in _LABELS
    if not (spelt and a_label) or saying.negated:
        return called
    labelled = join([claim, _as_a_value(unproven[0], target)], needs_all=True)
    return Joined((called, labelled), needs_all=False, as_readings=True)


def _as_a_value(called: str, target: Subject) -> HasValue:
    """Read 'the song "X"' as "the song is X", which a label or a player may show."""
    label = Subject(name=called, wording=Wording.DESCRIPTION)
    value = replace(target, noun=Role.VALUE, sort="", places=(), literal="", colour="")
    return HasValue(**vars(readout_of(label)), value=value)


def is_borne_out(called: str, text: str) -> bool:
    """Tell whether a text's own words leave no doubt that it is what a claim calls it."""
    complains = lexicon().occurs("COMPLAINS", text) or not gist_of(text).moods.isdisjoint(_BAD_NEWS)
    match sort := _sort_of(called):
        case "error":
            return complains
        case "warning":
            return complains or lexicon().occurs("CAUTIONS", text)
        case "success":
            return not complains and lexicon().occurs("GOOD_NEWS", text)
        case "confirmation":
            return not complains or "question" in gist_of(text).moods
        case "greeting":
            return lexicon().occurs("GREETS", text)
        case "vacancy":
            return lexicon().occurs("SAYS_EMPTY", text) or _begins_with("NONE_OF", text)
        case "instruction":
            return len(text.split()) > 2 and _begins_with("BIDS", text)
        case "question":
            return text.endswith(("?", "？"))
    return sort in _SEEN


def _begins_with(word_class: str, text: str) -> bool:
    return lexicon().trimmed(text, before=word_class, after="") != text


def _sort_of(called: str) -> str:
    return lexicon().meaning("CALLS_A_TEXT", called) or ""


def _calling_words(saying: Saying, target: Subject) -> list[str]:
    # "An error says that …" has the word outside its thing, "the first song is …" in its predicate.
    phrases = [saying.clause, saying.says]
    # After bare words it may be a part of the name: "the Low fuel warning".
    if not (saying.body.first("sense") or (target.literal and saying.body.parts[0].name == "BARE")):
        phrases.append(saying.body)
    return [saying.sentence.words(word) for phrase in phrases for word in phrase.every(*_CALLING)]


def _of_its_sort(target: Subject, sorts: set[str], shown_as: Phrase | None) -> Subject:
    if shown_as and shown_as.meaning == Role.BUTTON:
        return replace(target, noun=target.noun or Role.BUTTON, sort=DRAWN)
    if shown_as and shown_as.meaning in (Role.TAB, Role.FIELD, *TOGGLES):
        return replace(target, noun=target.noun or shown_as.meaning)
    if target.sort or target.noun not in ("", Role.TEXT, Role.ITEM):
        return target
    if "placeholder" in sorts or ("hint" in sorts and any(map(_is_a_field, target.places))):
        return replace(target, sort=HINT)
    if sorts & _NOTICES:
        return replace(target, noun=Role.NOTICE)
    return replace(target, sort=LEADING) if "leading" in sorts else target


def _shown_as(saying: Saying) -> Phrase | None:
    """Give the noun of "shown as a button", or of "is the first button"."""
    phrase = next((one for one in (saying.says, saying.clause) if one.first("AS")), None)
    if saying.says.first("RANK") and saying.says.meaning_of("NOUN") == Role.BUTTON:
        return saying.says.first("NOUN")
    return phrase and (phrase.first("NOUN") or phrase.first("GENERIC"))


def _said_besides(saying: Saying, target: Subject) -> list[Claim]:
    """List what a claim adds about a text that no check can bear out.

    No check tells a link from a button or a chip from a row, or who a song is by.
    """
    shown_as, things = _shown_as(saying), saying.clause.every("thing")
    checked = shown_as and shown_as.meaning in (target.noun or Role.TEXT, Role.TEXT, Role.ITEM)
    if shown_as and (not checked or saying.sentence.is_a("UNTOLD_LOOK", shown_as)):
        return [Untold(f"it is shown as a {saying.sentence.words(shown_as)}")]
    by = saying.clause.first("BY") and saying.thing is things[-1]
    return [Untold(f"it is by {saying.sentence.words(saying.thing)}")] if by else []


def _is_a_field(place: Place) -> bool:
    held = isinstance(place, Within) and place.holder.noun == Role.FIELD
    return held or place == InArea("input field")


def _next_to_it(place: Place) -> tuple[Place, ...]:
    """Narrow a relation to the nearest text.

    Of all the texts above a label, "the text above" it is the nearest.
    """
    if not isinstance(place, Near):
        return (place,)
    if place.relation is Relation.WITH:
        return place, Near(Relation.BELOW, place.anchor, closely=True)
    return (replace(place, closely=True),)
