"""Fails a message or a dialog of whose sense a screen says nothing."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.overlays.messages import (
    content_of,
    wants_a_permission,
)
from device_agent_sidecar.local.checks.overlays.paraphrases import BAD_NEWS, FAILURES
from device_agent_sidecar.local.screen.lamps import find_lamps, is_cluster
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import (
    ANY_KNOWN_WORD,
    Passage,
    all_that_is_said,
    can_spell,
    mentions,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

# In words. A screen with no sentence this long may say things with pictures.
_FEWEST_IN_A_SENTENCE = 3
_RAISED = (Overlay.POPUP, Overlay.TOAST, Overlay.KEYBOARD, Overlay.DRAWER)
_REPORTS = ("GOOD_NEWS", "COMPLAINS", "WAS", "FINISHED")


def unsaid(scene: Scene, words: str, *, own: list[Passage] | None = None) -> Finding | None:
    """Fail a message of which the screen does not speak, or an overlay with its `own` texts."""
    if absence_doubt(scene, scene.region) or scene.photographed:
        return None
    wanted, said = content_of(words), all_that_is_said(scene)
    lack = _lack(scene, words, wanted, said) or (
        own and _lack_in_an_overlay(wanted, words, said, own)
    )
    if not lack or _may_be_a_lamp(scene, words):
        return None
    seen = f"nothing on the screen speaks of {lack}"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def not_raised(scene: Scene, words: str) -> Finding | None:
    """Fail a message that pops up, where nothing is over the page and no text has its words."""
    if absence_doubt(scene, scene.region) or scene.photographed or _is_a_lit_lamp(scene, words):
        return None
    if any(showing(scene, kind).truth > 1 - FAIR for kind in _RAISED):
        return None
    sentences = [one for one in passages_of(scene) if _is_worded(one)]
    said, wanted = all_that_is_said(scene), content_of(words).words
    legible = can_spell(said, wanted)
    if (sentences and not legible) or any(
        mentions(one.gist, w) for one in sentences for w in wanted
    ):
        return None
    seen = "nothing is open over the page, and no text on it says so"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _is_worded(text: Passage) -> bool:
    return len(re.findall(r"[^\W\d]{4,}|[\u4e00-\u9fff]", text.text)) > 1


def _lack(scene: Scene, words: str, wanted: Gist, said: Gist) -> str:
    """Name what a screen would have to say for a message to be on it, and does not."""
    legible = can_spell(said, [ANY_KNOWN_WORD])
    if legible and wanted.moods & BAD_NEWS and not _has_bad_news(scene, wanted, said):
        return "that failing or lacking"
    if legible and "success" in wanted.moods and not lexicon().occurs("GOOD_NEWS", said.text):
        return "a success"
    if legible and wants_a_permission(words) and not lexicon().occurs("PERMISSION", said.text):
        return "a permission"
    if legible and (_is_not_reported(wanted, said) or _is_still_to_do(wanted, said)):
        return "that having been done"
    names = {word.casefold() for word in words.split()[1:] if word.istitle() and word != "I"}
    wanted, said = (
        wanted.without("DIALOG_SORT", "COLOUR"),
        replace(said, words=said.words + said.loosely().words),
    )
    comparable = [word for word in wanted.without("PAGE_SORT").words if can_spell(said, [word])]
    missing = [word for word in comparable if not mentions(said, word)]
    telling = [word for word in missing if lexicon().phrases("SPELT_AS", word.sense)]
    if len(missing) == 1 < len(wanted.words) - 1 and missing[0].written in names:
        # All the rest is said, but of another.
        telling = missing
    wordy = any(len(one.gist.words) >= _FEWEST_IN_A_SENTENCE for one in passages_of(scene))
    if telling or (wordy and len(missing) == len(wanted.words) > 1):
        return " or ".join(f'"{word.written}"' for word in telling or missing)
    return ""


def _lack_in_an_overlay(wanted: Gist, words: str, said: Gist, own: list[Passage]) -> str:
    """Name a verb or a capitalised name that an overlay lacks, whatever is behind it."""
    told = gist_of(" . ".join(one.text for one in own))
    names = {word.casefold() for word in words.split() if word.istitle()}
    titled = own[0].first.role is Role.TITLE
    for word in wanted.words:
        telling = lexicon().phrases("SPELT_AS", word.sense) or (titled and word.written in names)
        if telling and can_spell(said, [word]) and not mentions(told, word):
            return f'"{word.written}", but for the page behind'
    return ""


def is_hinted_at(scene: Scene, words: str) -> bool:
    """Tell whether one text has all of a message's words, or cannot be compared with them."""
    wanted = content_of(words).words
    counts = (
        sum(mentions(one.gist, word) for word in wanted)
        for one in passages_of(scene)
        if len(one.gist.words) > 1 and one.gist.moods >= content_of(words).moods & BAD_NEWS
        # "Save the wallpaper" does not say that it was saved.
        if not _is_not_reported(content_of(words), one.gist)
    )
    return not can_spell(all_that_is_said(scene), wanted) or any(
        count == len(wanted) for count in counts
    )


def _has_bad_news(scene: Scene, wanted: Gist, said: Gist) -> bool:
    """Tell whether a screen reports a failure or a lack that may be the wanted one."""
    if lexicon().occurs("COMPLAINS", said.text):
        return True
    gists = [gist_of(sentence) for one in passages_of(scene) for sentence in one.sentences]
    if said.moods & FAILURES and not any(gist.moods & FAILURES for gist in gists):
        return True
    reports = [gist for gist in gists if gist.moods & BAD_NEWS and "question" not in gist.moods]
    return any(_may_be_about(report, wanted, said) for report in reports)


def _may_be_about(report: Gist, wanted: Gist, said: Gist) -> bool:
    """Tell whether a report may be on the wanted topic.

    "Not now" denies no topic. A failure may be of anything, unless both name their topics.
    """
    if not wanted.words or not can_spell(said, wanted.words):
        return True
    if any(mentions(report, word) for word in wanted.words):
        return True
    telling = all(lexicon().phrases("SPELT_AS", word.sense) for word in wanted.words[:1])
    return bool(report.moods & FAILURES) and not (telling and len(report.words) > 1)


def _is_not_reported(wanted: Gist, said: Gist) -> bool:
    """Tell whether a claim says that a thing was done, and no word on the screen says so of any."""
    done = "ed" in wanted.tenses or lexicon().occurs("FINISHED", wanted.text)
    reported = "ed" in said.tenses or any(lexicon().occurs(c, said.text) for c in _REPORTS)
    return done and not (wanted.moods or reported) and lexicon().occurs("WAS", wanted.text)


def _is_still_to_do(wanted: Gist, said: Gist) -> bool:
    """Tell whether a claim says that a thing "was added", and the screen only has "add"."""
    done = [word for word in wanted.words if word.written.endswith("ed")]
    if not done or wanted.moods or not lexicon().occurs("WAS", wanted.text):
        return False
    forms = [own.written for own in said.words if own.sense == done[0].sense]
    bare = forms and all(form.isascii() and not form.endswith("ed") for form in forms)
    return bool(bare) and not lexicon().occurs("GOOD_NEWS", said.text)


def _may_be_a_lamp(scene: Scene, words: str) -> bool:
    """A cluster may give a warning as a picture, unless that is a known lamp which it lacks."""
    return is_cluster(scene) and (not _lamp_named(words) or _is_a_lit_lamp(scene, words, POSSIBLE))


def _is_a_lit_lamp(scene: Scene, words: str, least: float = UNCLEAR) -> bool:
    lamp = _lamp_named(words)
    found = find_lamps(scene, lamp, scene.region).sightings if lamp else ()
    return any(one.probability > least for one in found)


def _lamp_named(words: str) -> str | None:
    name = lexicon().trimmed(words, before="", after="NOTICE")
    return lexicon().meaning("LAMP", lexicon().trimmed(name, before="", after="LAMP_WORD"))
