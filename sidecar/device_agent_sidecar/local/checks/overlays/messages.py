"""Claims that give the sense of a message or of a dialog, and not its very words."""

import re
from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.targets import REQUEST, TOPIC
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.evidence.grades import GOOD, POSSIBLE
from device_agent_sidecar.local.checks.overlays.paraphrases import BAD_NEWS, says, treats
from device_agent_sidecar.local.screen.passages import (
    Passage,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Layer, Role
from device_agent_sidecar.local.screen.text_fields import drawn_fields

_LEAD_IN = re.compile(r"^[^:：?？]{1,20}[:：] ?(?=.*[?？]$)")
# The most words in a dialog that is about whatever it mentions.
_BRIEF = 40
_STEP_END = re.compile("[,，;；]")
_REPORTING = ("GOOD_NEWS", "WAS", "BE")
_TELLING = (Role.TITLE, Role.HEADING, Role.BODY, Role.DETAIL)
_CLAUSE_END = re.compile(r"[,，;；:：(（]| [-–—] | because ")


def sentences_that_say(scene: Scene, words: str, sort: str) -> list[str]:
    """List the sentences on a screen that say some words, ask for them, or have them as a topic."""
    wanted = content_of(words)
    passages = [one for one in passages_of(scene) if _may_be_a_message(scene, one)]
    raised = [one for one in passages if one.first.layer is not Layer.PAGE]
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    to_use = sort == REQUEST and lexicon().trimmed(words, before="ASKS_TO_USE", after="") != words
    asked = replace(wanted, moods=wanted.moods - {"need"})
    orders = [s for one in passages if one.first.role in _TELLING for s in one.sentences]
    orders = [sentence for sentence in orders if _orders(sentence, asked)]
    if wants_a_permission(words) or to_use:
        return [s for s in sentences if _asks_permission(s, wanted.without("ASKS_TO_USE"))]
    if sort == REQUEST:
        told = (
            one
            for one in raised[:2]
            if one is raised[0] or len(one.sentences) > 1 or one.first.role is Role.BODY
        )
        bids = [s for one in told for s in one.sentences if _bids(scene, s, wanted)]
        return bids + orders + [s for s in sentences if _asks(_LEAD_IN.sub("", s), wanted)]
    same = [s for s in sentences if any(says(gist_of(part), wanted) for part in _parts(s))]
    same += orders if sort != TOPIC else []
    same += [s for s in sentences if _is_a_clause_of(words, s)]
    by_topic = sort == TOPIC and not wanted.moods and lexicon().ending("WARNS", words) is None
    return [*same, *sentences_about(words, raised)] if by_topic or not wanted.words else same


def sentences_about(words: str, passages: list[Passage]) -> list[str]:
    """List the sentences of an overlay that show it to be about a topic."""
    topic, permission = content_of(words), wants_a_permission(words)
    heads = [p for p in passages if p is passages[0] or p.first.role is Role.TITLE]
    # One word may stand in a dialog's body by the way, and several in a long one.
    brief = sum(len(one.gist.words) for one in passages) <= _BRIEF
    told = passages if permission or (len(topic.words) > 1 and brief) else heads
    sentences = [s for p in told if p.first.role is not Role.BUTTON for s in p.sentences]
    if permission:
        return [sentence for sentence in sentences if _asks_permission(sentence, topic)]
    if lexicon().occurs("CONFIRMS", words):
        return [sentence for sentence in sentences if _asks(sentence, topic)]
    found = [sentence for sentence in sentences if treats(gist_of(sentence), topic)]
    titles = (content_of(p.text) for p in heads if not p.gist.moods)
    titled = any(title.words and not topic.lacks(title) for title in titles)
    # Under a title with only words of the topic, the text may give the others in any order.
    alike = (s for s in sentences if titled and not gist_of(s).moods & (BAD_NEWS | {"condition"}))
    rest = replace(topic, words=tuple(heads[0].gist.lacks(topic))) if titled else topic
    return found or [
        s for s in alike if rest.words and not topic.moods and treats(gist_of(s), rest)
    ]


def is_a_statement(sentence: str) -> bool:
    """Tell a sentence that can only be a message from words that may also be a label."""
    return bool(gist_of(sentence).moods) or sentence.endswith((".", "!", "。", "！"))


def content_of(words: str) -> Gist:
    """Reduce a claim's words to those that the screen must have."""
    return gist_of(words).without("ASKING", *["PERMISSION"] * wants_a_permission(words))


def wants_a_permission(words: str) -> bool:
    """Tell whether words are about a request for a permission, and not about its outcome."""
    gist = gist_of(words)
    answered = any(lexicon().occurs(it, words) for it in ("UNDOES", "FINISHED", "GRANTED"))
    answered = answered or any(word.sense == "deny" for word in gist.loosely().words)
    return lexicon().occurs("PERMISSION", words) and not (answered or gist.moods & BAD_NEWS)


def _parts(sentence: str) -> list[str]:
    """List a sentence, and each beginning or clause of it that holds without the rest.

    Bad news stays bad whatever follows. Good news may be put off: "complete in 5 minutes".
    """
    whole = gist_of(sentence).moods
    joints = ("ADDS_WHERE", *["ADDS_MORE"] * bool(whole & BAD_NEWS))
    cuts = (t.start for t in tokenise(sentence)[1:] if any(lexicon().has(j, t.key) for j in joints))
    beginnings = [part for cut in cuts if gist_of(part := sentence[:cut]).moods == whole]
    if not whole & BAD_NEWS and lexicon().occurs("PUTS_OFF", sentence):
        beginnings = []
    clauses = _CLAUSE_END.split(sentence) if whole <= BAD_NEWS | {"need"} else []
    return [sentence, *beginnings, *(part for part in clauses if gist_of(part).moods & BAD_NEWS)]


def _is_a_clause_of(words: str, sentence: str) -> bool:
    """Tell whether words are copied from the end of a report: "Failed, please try again"."""
    first, *rest = _CLAUSE_END.split(sentence)
    reports = gist_of(first).moods & BAD_NEWS and "condition" not in gist_of(sentence).moods
    return bool(reports) and fold(words) in (fold(it.strip(" .!。！")) for it in rest)


def _bids(scene: Scene, sentence: str, wanted: Gist) -> bool:
    """Tell whether a sentence is the very thing to do: "Sign in to continue", "Enter a name"."""
    takes_text = any(one.chance >= GOOD for one in drawn_fields(scene))
    parts = (gist_of(part).without("GOING_ON") for part in _parts(sentence))
    whole = gist_of(sentence)
    if _is_for_an_answer(whole) and not (whole.moods or whole.tenses):
        # To choose a password is not to enter one.
        verbs = ("ENTERING", "CHOOSING")
        crossed = any(
            lexicon().occurs(one, sentence) and lexicon().occurs(other, wanted.text)
            for one, other in (verbs, verbs[::-1])
        )
        return not crossed and any(_senses(part) == _senses(wanted) for part in parts)
    same = any(said.says_the_same(replace(wanted, text=said.text)) for said in parts)
    return same and (len(wanted.words) > 1 or takes_text)


def _orders(sentence: str, wanted: Gist) -> bool:
    """Tell whether a sentence has a claim's very command, with at most a purpose or a place."""
    senses = [word.sense for word in wanted.without("URGES").loosely().words]
    for clause in _STEP_END.split(sentence):
        if gist_of(clause).moods or any(lexicon().occurs(it, clause) for it in _REPORTING):
            return False
        cuts = (t.start for t in tokenise(clause)[1:] if lexicon().has("AFTER_AN_ORDER", t.key))
        for said in (gist_of(clause[:cut]).without("URGES") for cut in (None, *cuts)):
            same = [word.sense for word in said.loosely().words] == senses and len(senses) > 1
            if same and lexicon().has("ORDERS", said.words[0].written) and not wanted.moods:
                return _is_all_that_is_asked(said.loosely(), wanted.loosely())
    return False


def _is_for_an_answer(said: Gist) -> bool:
    return bool(said.words) and lexicon().has("BIDS_TO_ANSWER", said.words[0].written)


def _senses(gist: Gist) -> set[str]:
    return {word.sense for word in gist.loosely().without("BIDS_TO_ANSWER").words}


def _asks(sentence: str, wanted: Gist) -> bool:
    """Tell whether a sentence asks for something. Its first word, the verb, must be wanted."""
    said, wanted = (
        gist_of(sentence).without("ASKING", "OPENS_A_REQUEST").loosely(),
        wanted.loosely(),
    )
    if not (_is_a_request(sentence) and said.words and wanted.has(said.words[0])):
        return False
    return _is_all_that_is_asked(said, wanted)


def _is_all_that_is_asked(said: Gist, wanted: Gist) -> bool:
    spare = wanted.lacks(said)
    turns = any(lexicon().has(kind, word.written) for word in spare for kind in ("STATE", "UNDOES"))
    one_language = said.text.isascii() and wanted.text.isascii()
    related = not one_language or set(wanted.relating) <= set(said.relating)
    return (
        related and not turns and treats(said, replace(wanted, moods=wanted.moods - {"question"}))
    )


def _asks_permission(sentence: str, topic: Gist) -> bool:
    """Tell whether a sentence asks for a permission, by its name or in Android's words for it."""
    asked = gist_of(_without_the_app(sentence))
    phrases = {w: lexicon().phrases("PERMITS", w.sense) for w in asked.lacks(topic)}
    named = all(any(not asked.lacks(gist_of(p)) for p in ways) for ways in phrases.values())
    against = asked.moods & BAD_NEWS or lexicon().occurs("REVOKES", sentence)
    return (
        named
        and not against
        and _is_a_request(sentence)
        and lexicon().occurs("PERMISSION", sentence)
    )


def _without_the_app(sentence: str) -> str:
    """Cut "Allow Camera" from "Allow Camera to record audio?"."""
    tokens = tokenise(sentence)
    verbs = (
        at
        for at in range(len(tokens))
        for _, kind, _ in lexicon().phrases_at(tokens, at)
        if kind == "GRANTS"
    )
    at = next(verbs, 0) if lexicon().occurs("ALLOWS", sentence) else 0
    return sentence[tokens[at].start :]


def _is_a_request(sentence: str) -> bool:
    return bool(gist_of(sentence).moods & {"question", "need"}) or lexicon().occurs(
        "NEEDS", sentence
    )


def _may_be_a_message(scene: Scene, passage: Passage) -> bool:
    """Tell whether a text is no button, hint, heading or label of a switch."""
    text = passage.first
    controls = (one for one, _ in scene.page.belongings(text) if one.kind in TOGGLES)
    on_the_page = (
        text.layer is Layer.PAGE and text.role is Role.HEADING and not is_a_statement(passage.text)
    )
    return text.chance(Role.BUTTON, Role.OPTION, Role.HINT) < 1 - POSSIBLE and not (
        on_the_page or any(controls)
    )
