"""Shows how a claim is read and judged, and proposes claims about an element."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from device_agent._checking.sentences.vetting import advise
from device_agent._core.errors import UsageError
from device_agent._core.result import Verdict
from device_agent._driving.flows.variables import substitute_in_claim
from device_agent._tools.studio.screen import Model, Screen, own_regions
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element

_MOST_PROPOSED = 6
_LABEL_AND_NUMBER = re.compile(r"(?P<name>\D+?):? (?P<number>[-−+]?\d.*)")
_PLACES = {
    "dialog": "the dialog",
    "status": "the status bar",
    "app": "the toolbar",
    "dock": "the bottom bar",
}


def try_claim(screen: Screen, claim: str) -> dict[str, Any]:
    """Judge a claim on the modelled screen. No model is asked, since each keystroke would cost."""
    checker, model = screen.checker, screen.model
    if model is None:
        raise UsageError("the screen has not been read yet")
    (result,) = checker.preview([claim], model.seen, screen.deadline())
    regions = list(model.seen.view.regions)
    (advice,) = advise([result.means or claim], regions, checker.settings, checker.sidecar)
    return {
        "verdict": result.verdict,
        "reason": result.reason,
        "local": advice.local,
        "reading": advice.reading,
        "hints": list(advice.suggestions) if result.verdict is Verdict.INCONCLUSIVE else [],
        "boxes": [Box(*box).mapped(model.seen.view.from_device) for box in result.boxes],
    }


def claims_about(screen: Screen, model: Model, index: int) -> list[dict[str, Any]]:
    """Return claims about an element that the pre-check has just passed."""
    if index >= len(model.elements):
        raise UsageError("there is no such element")
    element, seen = model.elements[index], model.seen
    words = {"it": element.label, "label": element.belongs_to, "said": element.description}
    if valued := _LABEL_AND_NUMBER.fullmatch(element.label):
        words |= valued.groupdict()
    claims = [substitute_in_claim(form, words) for form in _forms(element, model)]
    if not claims:
        return []
    results = screen.checker.preview(claims, seen, screen.deadline())
    from_pixels = screen.checker.preview(claims, replace(seen, hierarchy=None), screen.deadline())
    return [
        {"claim": result.claim, "needs_hierarchy": not alone}
        for result, alone in zip(results, from_pixels, strict=True)
        if result
    ][:_MOST_PROPOSED]


def _forms(element: Element, model: Model) -> Iterator[str]:
    """Yield what may be true of an element, the most telling first. The judge sorts them out."""
    if element.kind in ("map", "picture"):
        yield f"a {element.kind} is shown"
    elif element.label and element.kind == "icon":
        yield from _icon_forms(element)
    elif element.label and element.kind == "text":
        yield from _text_forms(element)
        yield from (f'"${{it}}" is in {place}' for place in _places(element, model))
    elif element.label:
        yield from _control_forms(element)
    if element.description and element.description != element.label:
        yield '"${said}" is visible'


def _icon_forms(element: Element) -> Iterator[str]:
    yield "the ${it} icon is visible"
    if element.belongs_to:
        yield 'a ${it} icon is in the same row as "${label}"'
    yield from (
        f"a ${{it}} icon is in {_PLACES[one]}" for one in element.containers if one in _PLACES
    )


def _text_forms(element: Element) -> Iterator[str]:
    if element.role == "title":
        yield f'the {"dialog " * ("dialog" in element.containers)}title is "${{it}}"'
    if element.belongs_to:
        yield '"${label}" is "${it}"'
    elif _LABEL_AND_NUMBER.fullmatch(element.label):
        yield '"${name}" is ${number}'
    elif element.role == "value":
        yield from ("the temperature is ${it}", "the speed is ${it}", "the clock shows ${it}")
    if element.role == "hint":
        yield 'the "${it}" field is empty'
    if "selected" in element.flags:
        yield '"${it}" is selected'
    if "toast" in element.containers:
        yield 'a toast says "${it}"'
    if element.role == "button":
        yield from ('the "${it}" button is enabled', 'the "${it}" button is disabled')
    if element.role == "label":
        yield from ('the "${it}" switch is on', 'the "${it}" switch is off')
    yield '"${it}" is visible'
    yield '"${it}" is not cut off'


def _control_forms(element: Element) -> Iterator[str]:
    if element.kind == "field":
        yield from ('the "${it}" field is empty', 'the "${it}" field is present')
    elif element.kind == "slider":
        yield 'there is a "${it}" slider'
    elif element.kind == "switch":
        yield from ('the "${it}" switch is on', 'the "${it}" switch is off')
    else:
        yield from ('"${it}" is checked', '"${it}" is unchecked')
    yield '"${it}" is visible'


def _places(element: Element, model: Model) -> Iterator[str]:
    yield from (_PLACES[one] for one in element.containers if one in _PLACES)
    centre = Box.from_wire(element.box).centre
    for name, box in own_regions(model.seen.view).items():
        if box.contains(*centre) and "$" not in name:
            yield f"the {name}"
