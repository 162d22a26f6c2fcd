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
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.choices import options_of
from device_agent_sidecar.local.checks.overlays.messages import content_of, sentences_about
from device_agent_sidecar.local.checks.overlays.overlay_signs import signs_of
from device_agent_sidecar.local.checks.overlays.paraphrases import BAD_NEWS
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.search.text_search import find_text
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.zones import overlay_zone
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
    topic, is_a_choice = _topic_of(words)
    own = texts_of(scene, parts)
    if signs := signs_of(topic, own, to_choose=is_a_choice):
        return Finding(truth=GOOD, seen="it has " + " and ".join(f'"{it}"' for it in signs[:2]))
    figures = any(character.isdigit() for one in own for character in one.text)
    if is_a_choice and own and lexicon().has("PICKED_IN_FIGURES", topic) and not figures:
        lacking = Finding(
            truth=1 - FAIR, seen="it has no number", from_absence=True, fails_only=True
        )
        return absence_doubt(scene, scene.region) or lacking
    if is_a_choice and not _offers_a_choice(scene, parts):
        return doubt
    if is_a_choice and not topic:
        return Finding(truth=STRONG, seen="it offers a choice")
    for sentence in _sentences_on(scene, topic, own):
        if any(one.probability >= SURE for one in find_text(scene, sentence, scene.region)):
            return Finding(truth=GOOD, seen=f'it says "{sentence}"')
    told, wanted = gist_of(" . ".join(one.text for one in own)), content_of(topic)
    if wanted.words and not told.loosely().lacks(wanted.loosely()):
        # That is enough to fail "the dialog is gone".
        return Finding(truth=FAIR, seen=f'it speaks of "{topic}"', fails_only=True)
    return doubt


def _topic_of(words: str) -> tuple[str, bool]:
    """Cut the words for a sort of dialog from its topic, and say whether it is for choosing."""
    if lexicon().covers(words, "DIALOG_SORT", "TO_CHOOSE_FROM"):
        return "", True
    # With a capital, "Choose" is a word of the title.
    topic, before, verb = words, "", "" if words[0].isupper() else "FOR_CHOOSING"
    while topic != before:
        before, topic = topic, lexicon().trimmed(topic, before=verb, after="DIALOG_SORT")
    is_a_choice = topic != words
    topic = lexicon().trimmed(topic, before="DET", after="TO_CHOOSE_FROM" if is_a_choice else "")
    if lexicon().ending("PAGE_WITH", topic) in ("controls", "anything", "entry", "more"):
        topic = lexicon().trimmed(topic, before="", after="PAGE_WITH")
    return topic, is_a_choice


def _sentences_on(scene: Scene, topic: str, own: list[Passage]) -> list[str]:
    """List what shows an overlay's topic: its title or message, its options, or its main button."""
    wanted = gist_of(topic)
    toggled = [one for one in own if toggles_at(scene, one.first)]
    # One option among others is not what a dialog is about.
    told_by = [one for one in own if one is own[0] or one not in toggled]
    # "Light theme" and "Dark theme" make it a theme dialog with no title.
    options = [one.text for one in toggled if not one.gist.lacks(wanted)][1:]
    # A message may list countries too.
    if not (options or any(one.first.role is Role.BODY or one.gist.moods for one in own)):
        options = [one.text for one in options_of(topic, own)][1:]
    naming = [one for one in told_by if wanted.words and not one.gist.lacks(wanted)]
    plain = not wanted.moods and not any(one.gist.moods & BAD_NEWS for one in naming)
    titled = any(one.first.role is Role.TITLE for one in naming)
    acts = plain and titled and any(one.first.role is Role.BUTTON for one in naming)
    return sentences_about(topic, told_by) or options or [one.text for one in naming if acts]


def _offers_a_choice(scene: Scene, parts: list[Element]) -> bool:
    rows = (one for one in page_lists(scene) if one.is_a_column and len(one.cells) > 2)
    rows = (one for one in rows if all(it.role is not Role.BODY for it in one.members))
    listed = any(set(one.members) <= set(parts) for one in rows)
    return listed or sum(bool(as_toggle(scene, part)) for part in parts) > 1


def _heads(parts: list[Element]) -> list[Element]:
    """Return an overlay's title, and its first text, which serves as one."""
    texts = [part for part in parts if part.kind is Kind.TEXT]
    return [text for text in texts if text is texts[0] or text.role is Role.TITLE]
