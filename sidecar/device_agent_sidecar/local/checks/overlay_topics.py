"""Says whether an overlay has the title or the topic that a claim gives it."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    InOverlay,
    Showing,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, STRONG
from device_agent_sidecar.local.checks.agreement import page_lists
from device_agent_sidecar.local.checks.choices import options_of
from device_agent_sidecar.local.checks.messages import sentences_about
from device_agent_sidecar.local.checks.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.text_search import find_text
from device_agent_sidecar.local.checks.zones import overlay_zone
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.overlays import LAYERS, panel_of
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role
from device_agent_sidecar.local.screen.toggles import as_toggle, toggles_at


def parts_of(scene: Scene, kind: Overlay) -> list[Element]:
    if panel := panel_of(scene, kind):
        return [one for one in scene.page.elements if panel.contains(*one.box.centre)]
    return [one for one in scene.page.elements if one.layer in LAYERS.get(kind, ())]


def texts_of(scene: Scene, parts: list[Element]) -> list[Passage]:
    return [passage for passage in passages_of(scene) if passage.first in parts]


def is_about(scene: Scene, kind: Overlay, about: Subject, shown: Finding) -> Finding:
    parts = parts_of(scene, kind)
    if about.wording is Wording.DESCRIPTION:
        return _fits_description(scene, about.name, parts)
    placed = replace(about, places=(InOverlay(Showing(kind)),))
    search = TargetSearch(scene, placed, [overlay_zone(scene, kind, shown)])
    if not (title := search.first()):
        return search.not_found()
    if scene.page.at(title.box, Kind.TEXT) not in _heads(parts):
        seen = f"{search.account(title)}, which may not be its title"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen)
    return search.found(title)


def _fits_description(scene: Scene, words: str, parts: list[Element]) -> Finding:
    """A "theme selection" dialog has the word in its title, and offers a choice."""
    doubt = Finding.doubt(
        Cause.UNPARSED_CLAIM, f'the pre-check cannot tell if it is about "{words}"'
    )
    topic = lexicon().trimmed(words, before="", after="DIALOG_SORT")
    if lexicon().ending("PAGE_WITH", topic) in ("controls", "anything"):
        topic = lexicon().trimmed(topic, before="", after="PAGE_WITH")
    if lexicon().ending("DIALOG_SORT", words) is not None:
        if not _offers_a_choice(scene, parts):
            return doubt
        if topic == words:
            return Finding(truth=STRONG, seen="it offers a choice")
    own = texts_of(scene, parts)
    # "Light theme" and "Dark theme" make it a theme dialog with no title.
    options = [
        one.text
        for one in own
        if toggles_at(scene, one.first) and not one.gist.lacks(gist_of(topic))
    ]
    options = options[1:] or [one.text for one in options_of(topic, own)][1:]
    # One option among others is not what a dialog is about.
    told_by = [one for one in own if one is own[0] or not toggles_at(scene, one.first)]
    for sentence in sentences_about(topic, told_by) or options:
        if any(one.probability >= SURE for one in find_text(scene, sentence, scene.region)):
            return Finding(truth=GOOD, seen=f'it says "{sentence}"')
    told, wanted = gist_of(" . ".join(one.text for one in own)), gist_of(topic)
    if wanted.words and not told.lacks(wanted):
        # That is enough to fail "the dialog is gone".
        return Finding(truth=FAIR, seen=f'it speaks of "{topic}"', fails_only=True)
    return doubt


def _offers_a_choice(scene: Scene, parts: list[Element]) -> bool:
    rows = (one for one in page_lists(scene) if one.is_a_column and len(one.cells) > 2)
    rows = (one for one in rows if all(it.role is not Role.BODY for it in one.members))
    listed = any(set(one.members) <= set(parts) for one in rows)
    return listed or sum(bool(as_toggle(scene, part)) for part in parts) > 1


def _heads(parts: list[Element]) -> list[Element]:
    """Return an overlay's title, and its first text, which serves as one."""
    texts = [part for part in parts if part.kind is Kind.TEXT]
    return [text for text in texts if text is texts[0] or text.role is Role.TITLE]
