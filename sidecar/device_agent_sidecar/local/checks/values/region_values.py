"""Reads the value that stands in a region of the profile."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.claims.quantity import plain_form, quantities_in
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.numbers import texts_of
from device_agent_sidecar.local.checks.basics.shown_values import Shown, shown_by
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Layer, Role


def check_region_value(scene: Scene, claim: HasValue) -> Finding:
    """Check the value in the region that a claim names."""
    value = value_in(scene, claim.region)
    if isinstance(value, Finding):
        return value
    seen = f'the region "{claim.region}" reads "{value.text}", which may or may not be that'
    return compare(scene, claim, [value]) or Finding.doubt(Cause.LOW_CONFIDENCE, seen, (value.box,))


def value_in(scene: Scene, name: str) -> Shown | Finding:
    """Return the region's one text, apart from its unit and its own name, or else the doubt."""
    region = scene.regions[name]
    if hidden := covering(scene, region):
        return hidden
    inside = (text for text in texts_of(scene) if region.contains(*text.box.centre))
    texts = dict.fromkeys(scene.page.lines_of(text)[0] for text in inside)
    found = [_read(scene, text, region, name) for text in texts]
    values = [one for one in found if not _only_explains(one, name, found)]
    if len(values) == 1:
        return values[0]
    if not values:
        seen = f'no value was made out in the region "{name}"'
        return Finding.doubt(Cause.TARGET_NOT_FOUND, seen, (region,))
    listed = ", ".join(f'"{one.text}"' for one in values[:4])
    seen = f'the region "{name}" holds several texts: {listed}; draw it round the value alone'
    return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (region,))


def _read(scene: Scene, text: Element, region: Box, name: str) -> Shown:
    shown = _without_label(shown_by(scene, text), name)
    if share_inside(text.box, region) < LEANING:
        shown = replace(shown, flaw=shown.flaw or "partly outside the region")
    if text.role is Role.HINT:
        shown = replace(shown, flaw=shown.flaw or "only a hint")
    # What a dialog or a toast writes there is not the region's value.
    return replace(shown, belongs=min(text.chance(Layer.PAGE), 1 - text.chance(Flag.COVERED)))


def _without_label(shown: Shown, name: str) -> Shown:
    """Read "Cabin 21°C" as 21°C in a region called "cabin temperature". "Limit 50" stays whole."""
    numbers = list(quantities_in(shown.text))
    if len(numbers) == 1 and _is_in_name(plain_form(shown.text).replace(numbers[0].text, ""), name):
        return replace(shown, text=numbers[0].text)
    return shown


def _only_explains(one: Shown, name: str, found: list[Shown]) -> bool:
    """Tell whether a text is the region's label, or a unit that a number has taken in."""
    taken_in = any(other is not one and other.text.endswith(f" {one.text}") for other in found)
    return _is_in_name(one.text, name) or (taken_in and lexicon().has("UNIT", one.text))


def _is_in_name(words: str, name: str) -> bool:
    written = set(map(fold, words.strip(" :：").split()))
    known = {fold(word) for word in (name, *name.replace("_", " ").replace("-", " ").split())}
    return bool(written) and written <= known and not any(map(str.isdigit, words))
