"""Makes the statement for words that say only that a thing is there."""

from dataclasses import replace

from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InArea, Statement, Subject, Wording
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.states import (
    as_a_page,
    on_page,
)
from device_agent_sidecar.claims.targets import HINT, element
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.values import (
    shown_reading,
)
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Role, State


def present(saying: Saying, target: Subject) -> Statement:
    """Make the statement that a thing is shown. Its verb or its noun may make it a page."""
    if target.every or saying.says.first("COVERS"):
        raise NotUnderstoodError(f"the pre-check cannot tell that of {target.called}")
    if target.form is Form.TEXT and _is_raised(saying, target):
        target = replace(target, raised=True)
    if saying.has_verb("POPS") and target.form is Form.TEXT and target.noun in ("", Role.TEXT):
        target = replace(target, noun=Role.NOTICE)
    offered = saying.has_verb("OFFERS") and not quantity_of(target.name)
    if offered and target.form is Form.TEXT and not target.noun:
        target = replace(target, noun=Role.ITEM)
    if entries := saying.listed(target):
        return model.Counted(entries, Comparison.AT_LEAST, 1)
    if page := as_a_page(saying, target):
        if saying.sentence.is_a("VIEW", saying.body.first("NOUN")) and _is_indefinite(saying):
            raise NotUnderstoodError(f'"{target.literal}" describes a part of a page')
        return on_page(page)
    if target.noun == Role.LIST and not saying.sentence.is_a("LIST_NOUN", saying.body):
        a_label = not saying.sentence.is_chinese and saying.thing.end - saying.thing.start == 1
        named = target.form is Form.TEXT and target.wording is not Wording.DESCRIPTION
        if (
            saying.negated
            or saying.says.first("HIDDEN")
            or a_label
            or named
            or saying.has_verb("PROMPTS")
        ):
            raise NotUnderstoodError("the pre-check cannot tell what a list is a list of")
        entries = element(Role.ITEM, sort=saying.sentence.words(saying.body))
        return model.Counted(replace(entries, places=target.places), Comparison.AT_LEAST, 1)
    alone = len(saying.clause.every("thing")) == 1 and not target.places
    as_such = saying.says.first("AS")
    if target.noun == Role.TAB and target.form is Form.TEXT and alone and not as_such:
        now = saying.sentence.is_a("NOW", saying.clause.first("NOW", "ADVERB"))
        if saying.has_verb("SHOWING") or (saying.has_verb("DISPLAYS") and now):
            return model.InState(target, Control.TAB, State.SELECTED)
        if saying.has_verb("DISPLAYS"):
            return on_page(target, may_mean_present=True)
    named_so = saying.sentence.is_a("HOLDS_PART", saying.body.first("NAMED"))
    contains = saying.has_verb("HOLDS_PART") or saying.body.first("CONTAINS")
    if named_so or (saying.negated and contains):
        target = replace(
            target, partial=target.form is Form.TEXT and target.noun in ("", Role.TEXT)
        )
    prompts = saying.clause.first("PROMPTS") or saying.has_verb("PROMPTS")
    if prompts and InArea("input field") in target.places:
        return model.Present(replace(saying.visible(target), sort=HINT))
    if prompts and target.form is Form.TEXT and target.noun in ("", Role.TEXT):
        return model.Present(replace(saying.visible(target), noun=Role.NOTICE))
    return shown_reading(target) or model.Present(saying.visible(target))


def _is_indefinite(saying: Saying) -> bool:
    return saying.sentence.is_a("INDEFINITE", saying.thing.first("DET"))


def _is_raised(saying: Saying, target: Subject) -> bool:
    warns = lexicon().ending("WARNS", target.literal or target.name) is not None
    bare = target.wording is not Wording.QUOTED
    return bare and (saying.has_verb("POPS") or (warns and target.noun == Role.NOTICE))
