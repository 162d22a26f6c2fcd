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
    Near,
    OnPage,
    Present,
    Ranked,
    Showing,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import is_plural
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import (
    Comparison,
    Control,
    Gauge,
    Overlay,
    Relation,
    Role,
    Side,
    State,
)


def with_second_reading(saying: Saying, claim: Claim) -> Claim:
    """Add the other reading of an affirmative statement, if it has one."""
    if isinstance(claim, HasValue):
        claim = _in_its_group(claim) or _with_its_gauge(claim)
    other = None if saying.negated else _other_reading(saying, claim)
    return Joined((claim, other), needs_all=False, as_readings=True) if other else claim


def _in_its_group(claim: HasValue) -> Present | None:
    """Read "Favourites includes Home" as an entry under a heading, and not as part of a value."""
    label, value = claim.label, claim.value
    words = label.name.lower().split()
    a_group = is_plural(words[-1]) or lexicon().ending("HOLDS_ENTRIES", label.name) is not None
    if not (a_group and value.partial and _is_plain_text(label)) or label.noun or claim.amounts:
        return None
    heading = Near(Relation.WITH, replace(label, wording=Wording.DESCRIPTION))
    return Present(replace(value, noun="", partial=False, places=(heading,)))


def _with_its_gauge(claim: HasValue) -> HasValue:
    """Read "… and the right one is 22°" as a temperature, which its side and its unit give away."""
    side = lexicon().meaning(
        "SIDE", lexicon().trimmed(claim.label.name, before="", after="STANDS_IN")
    )
    degrees = claim.amounts and claim.amounts[-1].family == Gauge.TEMPERATURE
    bare = claim.label.wording is not Wording.QUOTED
    return (
        replace(claim, gauge=Gauge.TEMPERATURE, side=Side(side))
        if side and degrees and bare
        else claim
    )


def _other_reading(saying: Saying, claim: Claim) -> Claim | None:
    match claim:
        case InState(target, control, State.SELECTED) if control is not Control.TAB:
            return _as_a_value(saying, target)
        case Counted() if saying.thing.first("NUMBER_OF") or saying.sentence.is_a(
            "NUMBER_OF_AFTER", saying.thing.first("NUMBER_OF_AFTER")
        ):
            return count_written(saying) if _is_in_digits(saying) else None
        case HasValue(label=label, value=value) if _is_the_subtitle(claim):
            under = Near(Relation.BELOW, element(Role.TITLE), closely=True)
            return Present(replace(value, noun=Role.TITLE, places=(*label.places, under)))
        case HasValue(label=label, value=value) if _names_a_text(claim):
            return Present(replace(value, noun=Role.TITLE, places=label.places))
        case HasValue(label=label, value=value) if _names_a_choice(claim):
            sort = Near(Relation.WITH, replace(label, places=(), literal=""), if_written=True)
            option = replace(value, noun="", places=(*label.places, sort))
            return InState(option, Control.UNNAMED, State.SELECTED)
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


def _is_the_subtitle(claim: HasValue) -> bool:
    spelt = claim.value.wording is not Wording.DESCRIPTION and not claim.value.partial
    return (
        spelt
        and claim.comparison is Comparison.EQUAL
        and lexicon().has("SUBTITLE", claim.label.name)
    )


def _names_a_text(claim: HasValue) -> bool:
    """Tell 'the greeting is "Hello"', which says what sort of text it is, from a label's value."""
    quoted = claim.value.wording is Wording.QUOTED and not claim.amounts
    return quoted and _is_unwritten(claim) and lexicon().has("SORT_OF_TEXT", claim.label.name)


def _names_a_choice(claim: HasValue) -> bool:
    """Tell "the drive mode is Sport", which a screen may show as a selected option."""
    name = lexicon().trimmed(claim.label.name, before="NOW_ADJECTIVE", after="")
    plain = not (claim.amounts or claim.gauge or claim.value.partial or claim.label.noun)
    a_sort = lexicon().covers(name, "SORT_WORD") and lexicon().ending("IS_CHOSEN", name) is not None
    return plain and a_sort and _is_unwritten(claim)


def _is_unwritten(claim: HasValue) -> bool:
    """Tell whether a value is given under a name that the screen need not spell."""
    label = claim.label
    bare = _is_plain_text(replace(label, places=())) and label.wording is not Wording.QUOTED
    return bare and claim.comparison is Comparison.EQUAL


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
