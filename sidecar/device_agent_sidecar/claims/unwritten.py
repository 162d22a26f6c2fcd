"""Reads a value whose name the screen need not spell: a greeting, a mode, "the right one"."""

from dataclasses import replace

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Claim,
    Form,
    HasValue,
    InState,
    Near,
    Present,
    Subject,
    Wording,
    join,
)
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import is_plural
from device_agent_sidecar.claims.text_sorts import is_borne_out
from device_agent_sidecar.claims.vocabulary import (
    Comparison,
    Control,
    Gauge,
    Relation,
    Role,
    Side,
    State,
)


def in_its_group(claim: HasValue) -> Present | None:
    """Read "Favourites includes Home" as an entry under a heading, and not as part of a value."""
    label, value = claim.label, claim.value
    if not (value.partial and _is_bare(label)) or label.noun or label.places or claim.amounts:
        return None
    holds = lexicon().ending("HOLDS_ENTRIES", label.name) is not None
    if not (holds or is_plural(label.name.lower().split()[-1])):
        return None
    heading = Near(Relation.WITH, replace(label, wording=Wording.DESCRIPTION))
    return Present(replace(value, noun="", partial=False, places=(heading,)))


def with_its_gauge(claim: HasValue) -> HasValue:
    """Read "… and the right one is 22°" as a temperature, which its side and its unit give away."""
    name = lexicon().trimmed(claim.label.name, before="", after="STANDS_IN")
    side = lexicon().meaning("SIDE", name)
    degrees = claim.amounts and claim.amounts[-1].family == Gauge.TEMPERATURE
    if side and degrees and _is_bare(claim.label):
        return replace(claim, gauge=Gauge.TEMPERATURE, side=Side(side))
    return claim


def without_its_label(claim: HasValue) -> Claim | None:
    """Give what a screen may show in place of a label and its value: the text, or an option."""
    label, value = claim.label, claim.value
    if claim.comparison is not Comparison.EQUAL or not _is_bare(label):
        return None
    spelt = value.wording is not Wording.DESCRIPTION
    if lexicon().has("SUBTITLE", label.name) and spelt and not value.partial:
        under = Near(Relation.BELOW, element(Role.TITLE), closely=True)
        line = replace(value, places=(*label.places, under))
        # The first row of a list stands there too, and is no notice.
        return join(
            [Present(replace(line, noun=noun)) for noun in (Role.TITLE, Role.NOTICE)],
            needs_all=True,
        )
    if claim.amounts:
        return None
    if lexicon().has("SORT_OF_TEXT", label.name) and value.wording is Wording.QUOTED:
        text = Present(replace(value, noun=Role.TITLE, places=label.places))
        return text if is_borne_out(label.name, value.name) else None
    return None if claim.gauge or value.partial or label.noun else _as_a_choice(label, value)


def _as_a_choice(label: Subject, value: Subject) -> InState | None:
    """Read "the drive mode is Sport" as an option that is selected."""
    name = lexicon().trimmed(label.name, before="NOW_ADJECTIVE", after="")
    if not lexicon().covers(name, "SORT_WORD") or lexicon().ending("IS_CHOSEN", name) is None:
        return None
    sort = Near(Relation.WITH, replace(label, places=(), literal=""), if_written=True)
    option = replace(value, noun="", places=(*label.places, sort))
    return InState(option, Control.UNNAMED, State.SELECTED)


def _is_bare(label: Subject) -> bool:
    one_text = label.form is Form.TEXT and not (label.rank or label.every)
    return one_text and label.wording is not Wording.QUOTED
