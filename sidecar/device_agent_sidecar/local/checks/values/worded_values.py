"""Compares a value in words with the one that a claim wants."""

import re

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.glossary import translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject, Wording
from device_agent_sidecar.evidence.grades import STRONG
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.search import text_rules
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE, SURE
from device_agent_sidecar.local.checks.search.text_search import find_text
from device_agent_sidecar.local.screen.scene import Scene


def rules_out(wanted: Subject, value: Shown) -> bool:
    """Bare words such as "fine" may describe a value that is spelt otherwise."""
    one, other = (lexicon().meaning("OPPOSITES", words) for words in (wanted.name, value.text))
    if f"not {one}" == other or one == f"not {other}":
        return True
    if wanted.name.isascii() != value.text.isascii() and wanted.wording is not Wording.QUOTED:
        return False
    if wanted.wording is not Wording.DESCRIPTION or fold(wanted.name) in fold(value.text):
        return True
    forms = (re.sub(r"\d+", "0", fold(words)).rstrip("s") for words in (wanted.name, value.text))
    return len(set(forms)) == 1


def spells(scene: Scene, wanted: Subject, value: Shown) -> bool | None:
    """Return None where the value holds the words among others, or something very like them."""
    name, text = (text_rules.without_edge_marks(t.strip(" >›")) for t in (wanted.name, value.text))
    if fold(name, exact=wanted.exact) == fold(text, exact=wanted.exact):
        return True
    if wanted.wording is not Wording.QUOTED and fold(text) in map(fold, translations_of(name)):
        return True
    states = {lexicon().meaning("OPPOSITES", words) for words in (name, text)}
    if wanted.wording is not Wording.QUOTED and len(states) == 1 and None not in states:
        return True
    if not scene.text.can_read(wanted.name):
        return None
    if len(name) == len(text) == 1 and name.isalpha() and value.confidence >= STRONG:
        # The other gears stand close beside the engaged one.
        return None if text_rules.look_alike(name, text) else False
    area = value.box.grown(2, value.box.height)
    sightings = list(find_text(scene, wanted.name, area, exact=wanted.exact))
    sightings = [sighting for sighting in sightings if sighting.box.overlaps(value.box)]
    if any(s.probability >= SURE and (s.whole or wanted.partial) for s in sightings):
        return True
    return None if any(sighting.probability > NEGLIGIBLE for sighting in sightings) else False
