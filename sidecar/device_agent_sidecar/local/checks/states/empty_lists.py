"""Says whether a page lists nothing."""

from collections.abc import Sequence

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Subject
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import gap_y
from device_agent_sidecar.local.checks.overlays.paraphrases import FAILURES
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.lists import is_titled
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role

NOT_LISTED = (Role.TITLE, Role.HEADING, Role.BUTTON, Role.HINT, Role.KEY)
_NO_NOTICE = (Role.BUTTON, Role.HINT, Role.OPTION, Flag.COVERED, Layer.DIALOG, Layer.TOAST)
_ROUND_A_LIST = (Bar.STATUS, Bar.APP, Bar.TABS, Bar.SIDE, Bar.DOCK, Role.HINT, Layer.TOAST)
_ASIDE = (Layer.DIALOG, Layer.SHEET, Layer.TOAST, Bar.APP, Bar.TABS)
# In heights of a heading: the space that its first entry would be in.
_EMPTY = 6


def lists_nothing(scene: Scene, under: Sequence[Box] = (), sort: str = "") -> bool:
    """Tell whether a page, or the space under a heading, has only a message in the middle."""
    area = scene.frame
    for heading in under:
        area = area._replace(top=heading.bottom, bottom=heading.bottom + _EMPTY * heading.height)
    # An open menu has options, but no songs.
    listed = lexicon().has("ENTRY", sort) and not lexicon().has("MAY_FILL_A_MENU", sort)
    aside = (*_ASIDE, Layer.MENU) if listed else _ASIDE
    content = [it for it in scene.page.elements if it.box.overlaps(area) and area.top <= it.box.top]
    content = [it for it in content if it.chance(Bar.NONE) > POSSIBLE]
    content = [it for it in content if it.chance(*aside) < LEANING]
    texts = [one for one in content if one.kind is Kind.TEXT and one.chance(*NOT_LISTED) < UNCLEAR]
    pictures = [one for one in content if one.kind in (Kind.PICTURE, Kind.MAP)]
    columns = [one for one in arrays_of(scene) if one.is_a_column and one.box.overlaps(area)]
    columns = [it for it in columns if not (listed and it.members[0].layer is Layer.MENU)]
    rows = any(
        one.witness is Witness.NETWORK and len(one.cells) > 2 + len(under) for one in columns
    )
    texts = [one for one in texts if not (is_a_symbol(one) or _only_adds(scene, one))]
    if notice := empty_notice(scene):
        # It may have more lines that say what to do.
        texts = [
            one for one in texts if one.chance(Flag.LEAD) > UNCLEAR and one is not notice.first
        ]
    return (
        not rows
        and len(pictures) < 2 - len(under)
        and all(_is_a_message(scene, one) for one in texts)
    )


def _is_a_message(scene: Scene, text: Element) -> bool:
    centred = abs(text.box.centre[0] - scene.frame.centre[0]) < text.box.height
    return (centred or _is_the_only_prose(scene, text)) and text.chance(Flag.LEAD) < LEANING


def _is_the_only_prose(scene: Scene, text: Element) -> bool:
    """Several lines of prose may be tips or steps, which are listed too."""
    prose = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(Role.BODY) > LEANING]
    return prose == [text]


def _only_adds(scene: Scene, text: Element) -> bool:
    """An empty list may have a row that offers to add the first entry."""
    words = scene.text.read(text.box).text
    return lexicon().trimmed(words, before="ADDS_ONE", after="") != words


def empty_notice(scene: Scene) -> Passage | None:
    """Return the text that stands in for an empty list's entries: "No messages yet"."""
    texts = (one for one in passages_of(scene) if one.first.chance(*_NO_NOTICE) < UNCLEAR)
    return next((one for one in texts if any(map(_says_none, one.sentences))), None)


def _says_none(sentence: str) -> bool:
    words = sentence.strip(" .!。！~")
    what = lexicon().trimmed(words, before="NONE_OF", after="SO_FAR")
    begins = lexicon().trimmed(words, before="NONE_OF", after="") != words
    entries = any(lexicon().ending(kind, what) is not None for kind in ("ENTRY", "ANY_ENTRY"))
    ends = (words, lexicon().trimmed(words, before="", after="SO_FAR"))
    return (begins and entries) or any(
        lexicon().ending("SAYS_EMPTY", it) is not None for it in ends
    )


def says_there_is_no(scene: Scene, sort: str) -> str:
    """Return a sentence such as "We couldn't find any apps", unless the page has a list."""
    wanted = gist_of(sort).words[-1:]
    texts = (it for one in passages_of(scene) for it in one.sentences if one.first.bar is Bar.NONE)
    denials = (it for it in texts if wanted and lexicon().occurs("FINDS_NONE", it))
    found = next((it for it in denials if gist_of(it).hints_at(wanted[0])), "")
    lists = (one for one in page_lists(scene) if one.members[0].role is not Role.BODY)
    listed = any(one.box.left < scene.frame.centre[0] for one in lists)
    return "" if listed else found


def check_empty_list(scene: Scene, target: Subject) -> Finding | None:
    """Pass "the list is empty" where a notice says so, and the page has nothing but that."""
    if target.places or absence_doubt(scene, scene.region) or not (notice := empty_notice(scene)):
        return None
    named = target.form is Form.ELEMENT or (
        is_titled(scene, target.name) and not _names_a_sort(notice)
    )
    named = named or not notice.gist.lacks(gist_of(target.name))
    if any(map(_tells_of_a_hitch, passages_of(scene))):
        return None
    content = [one for one in passages_of(scene) if one.first.chance(*_ROUND_A_LIST) < LEANING]
    others = [one for one in content if one != notice and not is_a_symbol(one.first)]
    alone = all(_goes_with(one, notice) for one in others)
    if not (named and alone and lists_nothing(scene)) or scene.photographed:
        return None
    return Finding(truth=GOOD, seen=f'the page has only "{notice.text}"', from_absence=True)


def _names_a_sort(notice: Passage) -> bool:
    """Under the title "Contacts", "No recent calls" is about another list."""
    words = notice.gist.without("ANY_ENTRY").words
    return any(lexicon().occurs("ENTRY", word.written) for word in words)


def _tells_of_a_hitch(text: Passage) -> bool:
    """A list that could not be fetched, or has not been yet, may have entries."""
    # "Couldn't find any songs" reports no failure.
    rests = (lexicon().trimmed(one, before="NONE_OF", after="") for one in text.sentences)
    return any(gist_of(it).moods & FAILURES or lexicon().occurs("HITCH", it) for it in rests)


def _goes_with(text: Passage, notice: Passage) -> bool:
    near = gap_y(text.box, notice.box) < _EMPTY * notice.first.box.height
    centred = abs(text.box.centre[0] - notice.box.centre[0]) < notice.first.box.height
    return near and centred and text.box.top > notice.box.top
