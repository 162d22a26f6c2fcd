"""Fails a page where the screen is plainly another, though it has no title that says so."""

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.gist import Gist, Word, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.layouts import parts_of
from device_agent_sidecar.local.checks.pages.account_pages import takes_an_account
from device_agent_sidecar.local.checks.pages.opening_pages import gate_of
from device_agent_sidecar.local.checks.pages.page_heads import heads_of, may_head, page_holds
from device_agent_sidecar.local.checks.pages.page_links import EDGE, may_be_headed, only_linked
from device_agent_sidecar.local.checks.pages.page_topics import PageName
from device_agent_sidecar.local.checks.structure.lists import lists_of, looks_like_a_list
from device_agent_sidecar.local.checks.structure.page_signs import has_few_texts, lacking, says
from device_agent_sidecar.local.screen.passages import (
    ANY_KNOWN_WORD,
    Passage,
    all_that_is_said,
    can_spell,
    mentions,
    worded_texts,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Role
from device_agent_sidecar.local.screen.text_fields import drawn_fields

# What a form asks for, one thing to a page.
_ASKED_FOR = ("code", "password", "email", "phone_number", "name", "age", "gender", "birthday")
# Sorts and contents of the pages that may stand before an app's content.
_OPENING = {"login", "register", "welcome", "onboarding", "opening", "error", "splash"}
_STEPS = {"entry", "choice", "anything", "words"}
_SHORT = 3
# The fewest letters on a page of terms. A Chinese character counts as three.
_IN_A_DOCUMENT = 400


def another_page(scene: Scene, name: PageName) -> Finding | None:
    """Fail a page by what the screen lacks, or by what it is instead."""
    if absence_doubt(scene, scene.region) or scene.photographed:
        return None
    reasons = (
        _never_spoken_of,
        _asks_for_another,
        _lacks_its_part,
        only_linked,
        _before_it,
        _named_otherwise,
        _headed_by_a_fellow,
    )
    seen = next(filter(None, (reason(scene, name) for reason in reasons)), "")
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True) if seen else None


def _never_spoken_of(scene: Scene, name: PageName) -> str:
    """A page about some topics has one of a few words, as an inbox or a checkout has."""
    said = all_that_is_said(scene)
    with_switches = "settings" in _senses(name) and scene.page.of_kind(*TOGGLES)
    if with_switches or not can_spell(said, [ANY_KNOWN_WORD]):
        return ""
    if "success" in name.spelt.moods and not says(scene, "GOOD_NEWS"):
        return "nothing on the screen speaks of a success"
    topics = (word for word in name.spelt.words if lexicon().phrases("PAGE_ABOUT", word.sense))
    missing = next((word for word in topics if not _speaks_of(said, word)), None)
    return f'nothing on the screen speaks of "{missing.written}"' if missing else ""


def _senses(name: PageName) -> list[str]:
    return [word.sense for word in name.spelt.words]


def _speaks_of(said: Gist, topic: Word) -> bool:
    others = map(gist_of, lexicon().phrases("PAGE_ABOUT", topic.sense))
    return mentions(said, topic) or any(
        fold(other.text) in fold(said.text) or (other.words and not said.lacks(other))
        for other in others
    )


def _asks_for_another(scene: Scene, name: PageName) -> str:
    """A page that asks for an e-mail address may offer to send a code, but takes none."""
    # "The phone number login" is a login that asks for one.
    senses = [word.sense for word in (name.topic if name.sort == "login" else name.spelt).words]
    if len(senses) != 1 or senses[0] not in _ASKED_FOR:
        return ""
    labels = [one for one in worded_texts(scene) if _may_ask(scene, one)]
    fields = [one for one in labels if lexicon().ending("SENDS", one.text) is None]
    asked = {word.sense for one in fields for word in one.gist.words} & {*_ASKED_FOR, "phone"}
    asked |= {"phone_number"} if "phone" in asked else set()
    sent = senses == ["code"] and says(scene, "CODE_SENT")
    return "it asks for something else" if asked and senses[0] not in asked and not sent else ""


def _may_ask(scene: Scene, text: Passage) -> bool:
    if text.first.role is Role.BUTTON:
        return False
    label = len(text.gist.words) <= _SHORT and not lexicon().occurs("INSTEAD", text.text)
    return label or may_head(scene, text) or lexicon().occurs("ENTERING", text.text)


def _lacks_its_part(scene: Scene, name: PageName) -> str:
    page = scene.page
    if name.sort in ("login", "register") and "entry" in name.holds and not takes_an_account(scene):
        return lacking(scene, "it has no field")[1]
    if may_be_headed(scene, name):
        return ""
    if lexicon().ending("DOCUMENT", name.spelt.text) is not None and not name.holds - {"more"}:
        words = sum(len(one.text) * (1 + 2 * has_han(one.text)) for one in worded_texts(scene))
        return lacking(scene, "it has little text")[1] if words < _IN_A_DOCUMENT else ""
    if "list" not in name.holds or name.sort == "player":
        return ""
    listed = any(map(looks_like_a_list, lists_of(page))) or not has_few_texts(scene)
    # A list may be empty, or have one entry.
    said, topic = all_that_is_said(scene), name.spelt.words
    may_be_short = "denial" in said.moods or says(scene, "NONE_OF") or not can_spell(said, topic)
    may_be_short = (
        may_be_short or bool(lists_of(page)) or any(_speaks_of(said, word) for word in topic)
    )
    taken = parts_of(scene, Part.ELAPSED) or (
        len(drawn_fields(scene)) > 1 and page_holds(scene, "entry")
    )
    return "it has no list" if not listed and (taken or not may_be_short) else ""


def _before_it(scene: Scene, name: PageName) -> str:
    """A login form, a tour or a request for consent is not the content that lies behind it."""
    opening = name.sort in _OPENING or name.holds & _STEPS or name.spelt.moods
    if opening or lexicon().occurs("OPENS_AN_APP", name.spelt.text) or may_be_headed(scene, name):
        return ""
    content = name.sort or name.holds or lexicon().occurs("CONTENT_PAGE", name.spelt.text)
    return gate_of(scene) if content else ""


def _named_otherwise(scene: Scene, name: PageName) -> str:
    """A page with a plain name of its own is not about what it never mentions."""
    heads = [one for one in heads_of(scene) if all(word.known for word in one.gist.words)]
    if "more" in name.holds:
        # The details of a thing open under any tab.
        heads = [one for one in heads if one.first.role is Role.TITLE]
    topic = name.spelt.without("PAGE_SORT", "VAGUE_TOPIC").words
    if name.sort or not (heads and topic):
        return ""
    said, main = all_that_is_said(scene), topic[-1]
    # A longer topic describes a page in the tester's words, and need not be the screen's.
    unknown = has_han(main.written) and not main.known
    if len(topic) > 1 or unknown or not can_spell(said, [main]) or _speaks_of(said, main):
        return ""
    return f'the page is "{heads[0].text}", and does not speak of "{main.written}"'


def _headed_by_a_fellow(scene: Scene, name: PageName) -> str:
    """Name a like page that heads the screen.

    "List template" at the top rules out a grid template that is nowhere spoken of.
    """
    words, said = name.spelt.words, all_that_is_said(scene)
    if len(words) != 2 or name.sort or not can_spell(said, words) or _speaks_of(said, words[0]):
        return ""
    high = (t for t in worded_texts(scene) if t.box.bottom < EDGE * scene.frame.height)
    pairs = (t for t in high if len(t.gist.words) == 2 and t.first.role is not Role.OPTION)
    fellow = next((t for t in pairs if t.gist.words[1].sense == words[1].sense), None)
    plain = fellow and words[0].known and fellow.gist.words[0].known
    return f'the page is "{fellow.text}"' if fellow and plain else ""
