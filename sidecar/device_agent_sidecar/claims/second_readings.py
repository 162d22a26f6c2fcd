"""Gives the other thing that a sentence may mean, where only the screen can tell which it is."""

from dataclasses import replace

from device_agent_sidecar.claims.counts import count_written
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Claim,
    Counted,
    Form,
    HasValue,
    InState,
    Joined,
    OnPage,
    Present,
    Ranked,
    Showing,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.unwritten import in_its_group, with_its_gauge, without_its_label
from device_agent_sidecar.claims.vocabulary import (
    Control,
    Overlay,
    Role,
    State,
)


def with_second_reading(saying: Saying, claim: Claim) -> Claim:
    """Add the other reading of an affirmative statement, if it has one."""
    if isinstance(claim, HasValue):
        claim = (None if saying.negated else in_its_group(claim)) or with_its_gauge(claim)
    other = None if saying.negated else _other_reading(saying, claim)
    return Joined((claim, other), needs_all=False, as_readings=True) if other else claim


def _other_reading(saying: Saying, claim: Claim) -> Claim | None:
    match claim:
        case InState(target, control, State.SELECTED) if control is not Control.TAB:
            return _as_a_value(saying, target)
        case Counted() if saying.thing.first("NUMBER_OF") or saying.sentence.is_a(
            "NUMBER_OF_AFTER", saying.thing.first("NUMBER_OF_AFTER")
        ):
            return count_written(saying) if _is_in_digits(saying) else None
        case HasValue():
            return without_its_label(claim)
        case Present(target) if _is_copied_message(saying, target):
            name = saying.sentence.words(saying.body.every("BARE")[0])
            return Present(Subject(name=name, wording=Wording.NAME, places=target.places))
        case Ranked(target) if label := _ranked_label(saying):
            return HasValue(label=label, value=replace(target, noun=Role.VALUE, places=()))
        case OnPage(target) if _is_plain_text(target) and _may_pop_up(saying, target):
            return Showing(Overlay.POPUP, replace(target, noun=Role.TITLE))
    return None


def _as_a_value(saying: Saying, target: Subject) -> HasValue | None:
    """A setting shows "the selected language" beside its label, once the choices are closed."""
    sorts = [place.first("sort") for place in saying.clause.every("place")]
    sort = saying.says.first("about", "GENERIC") or next(filter(None, sorts), None)
    if sort is None or target.form is not Form.TEXT or target.rank:
        return None
    if len(target.places) > 1 or (saying.places and not any(sorts)):
        return None
    sort = sort._replace(end=max(word.end for word in [sort, *saying.says.every("GENERIC")]))
    label = Subject(name=saying.sentence.words(sort), wording=Wording.DESCRIPTION)
    return HasValue(label=label, value=replace(target, noun=Role.VALUE, places=(), literal=""))


def _is_copied_message(saying: Saying, target: Subject) -> bool:
    """Tell "the Phone Connected message", whose capitals show that it quotes the screen."""
    name = saying.body.first("BARE")
    words = saying.sentence.words(name).split() if name and saying.body.first("SPEAKER") else []
    copied = len(words) > 1 and not any(word.islower() for word in words)
    return copied and target.noun == Role.NOTICE and not target.raised


def _ranked_label(saying: Saying) -> Subject | None:
    """Give "Second language" and "Last trip", which may be labels with a value after them."""
    says = saying.says
    rank, entry = says.first("RANK"), says.first("ENTRY", "GENERIC")
    if not (rank and entry) or says.start or saying.places or says.first("DET"):
        return None
    words = saying.sentence.words(rank._replace(end=entry.end))
    return None if has_han(words) else Subject(name=words, wording=Wording.DESCRIPTION)


def _is_plain_text(target: Subject) -> bool:
    return target.form is Form.TEXT and not (target.rank or target.places or target.every)


def _is_in_digits(saying: Saying) -> bool:
    return saying.sentence.words(saying.says.every("COUNT")[0]).isdigit()


def _may_pop_up(saying: Saying, page: Subject) -> bool:
    """Tell whether a named page may be an overlay.

    "The language picker" may be a dialog, unless the claim calls it a page.
    """
    a_page = saying.body.first("NOUN") or saying.clause.first("AT_PAGE")
    return not a_page and lexicon().ending("DIALOG_SORT", page.name) is not None
