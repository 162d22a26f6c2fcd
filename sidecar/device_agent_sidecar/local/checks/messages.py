"""Claims that give the sense of a message or of a dialog, and not its very words."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.targets import REQUEST, TOPIC
from device_agent_sidecar.evidence.grades import POSSIBLE
from device_agent_sidecar.local.screen.passages import (
    Passage,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Layer, Role

BAD_NEWS = frozenset({"denial", "failure"})
# How many more words than the claim gives a sentence may have, and still say no more than that.
_SPARE_WORDS = 2
# The most words that a sentence has for each word of its topic.
_WORDS_A_TOPIC = 5


def sentences_that_say(scene: Scene, words: str, sort: str) -> list[str]:
    """List the sentences on a screen that say some words, ask for them, or have them as a topic."""
    wanted = content_of(words)
    passages = [one for one in passages_of(scene) if _may_be_a_message(scene, one)]
    raised = [one for one in passages if one.first.layer is not Layer.PAGE]
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    if sort == REQUEST or wants_a_permission(words):
        questions = [one for one in passages if "question" in one.gist.moods and one not in raised]
        return [
            s
            for group in (raised, *([q] for q in questions))
            for s in sentences_about(words, group)
        ]
    if not wanted.words:
        return sentences_about(words, raised)
    same = [sentence for sentence in sentences if _says(gist_of(sentence), wanted)]
    if sort != TOPIC or wanted.moods - BAD_NEWS:
        return same
    if wanted.moods or lexicon().ending("WARNS", words) is not None:
        return [*same, *(s for s in sentences if _complains_of(gist_of(s), wanted))]
    return [*same, *sentences_about(words, raised)]


def is_a_statement(sentence: str) -> bool:
    """Tell a sentence that can only be a message from words that may also be a label."""
    return bool(gist_of(sentence).moods) or sentence.endswith((".", "!", "。", "！"))


def sentences_about(words: str, passages: list[Passage]) -> list[str]:
    """List the sentences of an overlay that show it to be about a topic."""
    topic, permission = content_of(words), wants_a_permission(words)
    heads = [p for p in passages if p is passages[0] or p.first.role is Role.TITLE]
    # One word may stand in a dialog's body by the way.
    told = passages if permission or len(topic.words) > 1 else heads
    sentences = [s for p in told if p.first.role is not Role.BUTTON for s in p.sentences]
    alike = [s for s in sentences if gist_of(s).moods & BAD_NEWS == topic.moods & BAD_NEWS]
    if permission:
        return [sentence for sentence in alike if _asks_for(sentence, topic)]
    # With no topic but "an error", the sentence must report one and not merely foresee it.
    alike = [s for s in alike if topic.words or gist_of(s).moods == topic.moods]
    named = topic.words or topic.moods & BAD_NEWS
    return [sentence for sentence in alike if named and _treats(gist_of(sentence), topic)]


def content_of(words: str) -> Gist:
    """Reduce a claim's words to those that the screen must have."""
    return gist_of(words).without("ASKING", "PERMISSION")


def wants_a_permission(words: str) -> bool:
    """Tell whether words are about a request for a permission, and not about its refusal."""
    return lexicon().occurs("PERMISSION", words) and not gist_of(words).moods & BAD_NEWS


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


def _treats(said: Gist, topic: Gist) -> bool:
    """A word in a long sentence, or in "if you …", is no topic."""
    short = len(said.words) <= _WORDS_A_TOPIC * max(1, len(topic.words))
    plain = ("condition" in said.moods) == ("condition" in topic.moods)
    return short and plain and not said.lacks(topic) and said.has_in_order(topic)


def _complains_of(said: Gist, topic: Gist) -> bool:
    """ "A connection error" is any sentence that says that connecting failed."""
    spare = topic.lacks(said.without("ASKING"))
    same = said.moods == (topic.moods or {"failure"})
    return same and not said.lacks(topic) and len(spare) <= _SPARE_WORDS


def _says(said: Gist, wanted: Gist) -> bool:
    enough = len(wanted.words) + len(wanted.moods) > 1 and bool(wanted.words)
    same = said.moods == wanted.moods and not said.lacks(wanted)
    spare = wanted.lacks(said.without("ASKING"))
    reverses = any(lexicon().has(kind, w.written) for w in spare for kind in ("STATE", "UNDOES"))
    adds_little = len(spare) <= _SPARE_WORDS and not reverses
    return (
        enough
        and same
        and adds_little
        and said.has_in_order(wanted)
        and _is_as_far_on(said, wanted)
    )


def _is_as_far_on(said: Gist, wanted: Gist) -> bool:
    """Neither "Save" nor "Saving" says that something was saved."""
    ongoing = _has_aspect(said, "ONGOING", "ing") == _has_aspect(wanted, "ONGOING", "ing")
    finished = _has_aspect(said, "FINISHED", "ed") == _has_aspect(wanted, "FINISHED", "ed")
    return ongoing and (finished or bool(said.moods & BAD_NEWS))


def _has_aspect(gist: Gist, word_class: str, ending: str) -> bool:
    inflected = any(word.written.endswith(ending) for word in gist.words)
    return inflected or lexicon().occurs(word_class, gist.text)


def _may_be_a_message(scene: Scene, passage: Passage) -> bool:
    """A button, a heading or the label of a switch may have the words of a message."""
    text = passage.first
    controls = (one for one, _ in scene.page.belongings(text) if one.kind in TOGGLES)
    on_the_page = (
        text.layer is Layer.PAGE and text.role is Role.HEADING and not is_a_statement(passage.text)
    )
    return text.chance(Role.BUTTON, Role.OPTION) < 1 - POSSIBLE and not (
        on_the_page or any(controls)
    )
