"""Claims that give the sense of a message or of a dialog, and not its very words."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, POSSIBLE
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.passages import (
    ANY_KNOWN_WORD,
    Passage,
    all_that_is_said,
    can_spell,
    mentions,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Layer, Role

_BAD_NEWS = frozenset({"denial", "failure"})
# How many more words than the claim gives a sentence may have, and still say no more than that.
_SPARE_WORDS = 2


def sentences_that_say(scene: Scene, words: str, *, asks: bool) -> list[str]:
    """List the sentences on a screen that are some words, in another order or language."""
    wanted = _content_of(words)
    passages = [one for one in passages_of(scene) if _may_be_a_message(scene, one)]
    if asks or _wants_a_permission(words) or not wanted.words:
        return sentences_about(words, [p for p in passages if p.first.layer is not Layer.PAGE])
    sentences = (sentence for passage in passages for sentence in passage.sentences)
    return [sentence for sentence in sentences if _says(gist_of(sentence), wanted)]


def sentences_about(words: str, passages: list[Passage]) -> list[str]:
    """List the sentences of an overlay that show it to be about a topic."""
    topic, permission = _content_of(words), _wants_a_permission(words)
    heads = [p for p in passages if p is passages[0] or p.first.role is Role.TITLE]
    # One word may stand in a dialog's body by the way.
    told = passages if permission or len(topic.words) > 1 else heads
    sentences = [s for p in told if p.first.role is not Role.BUTTON for s in p.sentences]
    alike = [s for s in sentences if gist_of(s).moods & _BAD_NEWS == topic.moods & _BAD_NEWS]
    if permission:
        return [sentence for sentence in alike if _asks_for(sentence, topic)]
    # With no topic but "an error", the sentence must report one and not merely foresee it.
    alike = [s for s in alike if topic.words or gist_of(s).moods == topic.moods]
    named = topic.words or topic.moods & _BAD_NEWS
    return [sentence for sentence in alike if named and not gist_of(sentence).lacks(topic)]


def unsaid(scene: Scene, words: str) -> Finding | None:
    """Fail a message or a dialog of whose sense nothing on the screen speaks."""
    if absence_doubt(scene, scene.region) or scene.photographed:
        return None
    wanted, said = _content_of(words), all_that_is_said(scene)
    # A cluster may give a warning as a picture.
    if is_cluster(scene) or not (lack := _lack(scene, words, wanted, said)):
        return None
    seen = f"nothing on the screen speaks of {lack}"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _lack(scene: Scene, words: str, wanted: Gist, said: Gist) -> str:
    """Name what a screen would have to say for a message to be on it, and does not."""
    legible = can_spell(said, [ANY_KNOWN_WORD])
    if legible and wanted.moods & _BAD_NEWS and not _has_bad_news(scene, wanted, said):
        return "that failing or lacking"
    if legible and "success" in wanted.moods and not lexicon().occurs("GOOD_NEWS", said.text):
        return "a success"
    if legible and _wants_a_permission(words) and not lexicon().occurs("PERMISSION", said.text):
        return "a permission"
    comparable = [word for word in wanted.without("PAGE_SORT").words if can_spell(said, [word])]
    missing = [word for word in comparable if not mentions(said, word)]
    telling = [word for word in missing if lexicon().phrases("SPELT_AS", word.sense)]
    if telling or len(missing) == len(wanted.words) > 1:
        return " or ".join(f'"{word.written}"' for word in telling or missing)
    return ""


def _has_bad_news(scene: Scene, wanted: Gist, said: Gist) -> bool:
    """Many a page says "not", as in "Not now" and "Don't have an account?"."""
    if "failure" in said.moods or lexicon().occurs("COMPLAINS", said.text):
        return True
    gists = (gist_of(sentence) for one in passages_of(scene) for sentence in one.sentences)
    denials = [gist for gist in gists if "denial" in gist.moods and "question" not in gist.moods]
    return any(
        not wanted.words
        or not can_spell(said, wanted.words)
        or any(mentions(gist, word) for word in wanted.words)
        for gist in denials
    )


def _content_of(words: str) -> Gist:
    return gist_of(words).without("ASKING", "PERMISSION")


def _wants_a_permission(words: str) -> bool:
    return lexicon().occurs("PERMISSION", words) and not gist_of(words).moods & _BAD_NEWS


def _asks_for(sentence: str, topic: Gist) -> bool:
    """Android asks to "take pictures", where a tester speaks of the camera."""
    said = gist_of(sentence)
    worded = {gist.sense for gist in topic.words if _is_permitted(sentence, gist.sense)}
    rest = replace(topic, words=tuple(word for word in topic.words if word.sense not in worded))
    asks = "question" in said.moods or lexicon().occurs("NEEDS", sentence)
    return asks and lexicon().occurs("PERMISSION", sentence) and not said.lacks(rest)


def _is_permitted(sentence: str, sense: str) -> bool:
    phrases = lexicon().phrases("PERMITS", sense)
    return any(not gist_of(sentence).lacks(gist_of(phrase)) for phrase in phrases)


def _says(said: Gist, wanted: Gist) -> bool:
    enough = len(wanted.words) + len(wanted.moods) > 1 and bool(wanted.words)
    same = said.moods == wanted.moods and not said.lacks(wanted)
    spare = wanted.lacks(said.without("ASKING"))
    return enough and same and len(spare) <= _SPARE_WORDS and _is_as_far_on(said, wanted)


def _is_as_far_on(said: Gist, wanted: Gist) -> bool:
    """Neither "Save" nor "Saving" says that something was saved."""
    finished = _has_aspect(said, "FINISHED", "ed") or bool(said.moods & _BAD_NEWS)
    same = _has_aspect(said, "ONGOING", "ing") == _has_aspect(wanted, "ONGOING", "ing")
    return same and (finished or not _has_aspect(wanted, "FINISHED", "ed"))


def _has_aspect(gist: Gist, word_class: str, ending: str) -> bool:
    inflected = any(word.written.endswith(ending) for word in gist.words)
    return inflected or lexicon().occurs(word_class, gist.text)


def _may_be_a_message(scene: Scene, passage: Passage) -> bool:
    """A button, a heading or the label of a switch may have the words of a message."""
    text = passage.first
    controls = (one for one, _ in scene.page.belongings(text) if one.kind in TOGGLES)
    on_the_page = text.layer is Layer.PAGE and text.role is Role.HEADING and not passage.gist.moods
    return text.chance(Role.BUTTON, Role.OPTION) < 1 - POSSIBLE and not (
        on_the_page or any(controls)
    )
