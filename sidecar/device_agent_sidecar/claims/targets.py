"""From the grammar's phrases to the things that they name."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.icons import as_picture
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Near, Showing, Subject, Wording
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Control, Overlay, Relation, Role
from device_agent_sidecar.claims.wording import is_a_name

CONTROLS = {
    "switch": Control.SWITCH,
    "checkbox": Control.CHECKBOX,
    "radio": Control.RADIO,
    "button": Control.BUTTON,
    "tab": Control.TAB,
    "item": Control.ITEM,
}
TOGGLES = ("switch", "checkbox", "radio")
# The sorts of a notice that asks for something, and of one that is named by its topic.
REQUEST, TOPIC = "request", "topic"
# The sort of a button that a claim picks out by its look or place, and not by its text.
DRAWN = "drawn"
# The sorts of a text that is the hint of a field, and of one that is the main line of an entry.
HINT, LEADING = "hint", "main line"
DIAL = "dial"
_SORT_WORDS = ("SORT_WORD", "GENERIC", "ENTRY")
# With no name beside them, these nouns pick out nothing that can be looked for.
_NEED_A_NAME = ("", Role.TEXT, Role.VALUE, Role.PAGE, Role.LAMP)


def text_target(sentence: Sentence, name: Phrase, *, noun: str = "") -> Subject:
    """The text that a QUOTE or BARE phrase gives."""
    words = sentence.words(name)
    if name.name == "QUOTE":
        return Subject(name=words, noun=noun)
    wording = Wording.NAME if is_a_name(sentence, name, noun) else Wording.DESCRIPTION
    return Subject(name=words, noun=noun, wording=wording)


def element(role: str, *, sort: str = "") -> Subject:
    """Make the subject that is known by its role alone."""
    if role == "search field":
        return Subject(name="search", wording=Wording.DESCRIPTION, noun=Role.FIELD, icon="search")
    if role == "address field":
        return Subject(name="url", wording=Wording.DESCRIPTION, noun=Role.FIELD)
    if role in TOGGLES:
        return Subject(form=Form.CONTROL, name=CONTROLS[role].value, noun=role, sort=sort)
    return Subject(form=Form.ELEMENT, name=role, noun=role, sort=sort)


def as_label(sentence: Sentence, body: Phrase) -> Subject:
    """Take all of a phrase's words, its noun among them, as one label."""
    if body.first("QUOTE"):
        raise NotUnderstoodError(f"the pre-check cannot tell that of {sentence.words(body)}")
    return text_target(sentence, Phrase("BARE", body.start, body.end))


def target_of(sentence: Sentence, body: Phrase, *, shared_noun: str = "") -> Subject:
    """Make the subject that a noun phrase names, leaving out what stands before and after it."""
    if reference := body.meaning_of("REFERENCE"):
        return Subject(form=Form.PICTURE, name=reference)
    if role := body.meaning_of("ELEMENT") or (body.first("DOT") and Role.PAGE_DOT):
        return element(role)
    if body.first("ENTRY_MEASURE"):
        return element(Role.ITEM)
    if message := body.first("MESSAGE", "sense"):
        sort = REQUEST if body.first("ASKS", "IS_ASKED") else TOPIC * (message.name == "sense")
        words = sentence.words(message)
        return Subject(name=words, wording=Wording.DESCRIPTION, noun=Role.NOTICE, sort=sort)
    noun = _noun_of(body) or shared_noun
    name = body.first("QUOTE", "BARE")
    if name is None:
        if noun in _NEED_A_NAME:
            raise NotUnderstoodError(f'"{sentence.words(body)}" does not say which one')
        return element(noun)
    target = replace(text_target(sentence, name, noun=noun), exact=bool(body.first("EXACT")))
    picked_out = body.first("DE") and sentence.is_a("TRAIT", name)
    if body.first("NOUN", "GENERIC") and (picked_out or _is_named_by_a_state(target)):
        raise NotUnderstoodError(f'"{target.name}" may be a state, and not a name', "quote a label")
    if name.name == "BARE" and body.first(
        "NOUN", "GENERIC", "LIST_NOUN", "SPEAKER", "ENTRY", "SORTS_A_NAME", "FUNCTION"
    ):
        target = replace(target, literal=sentence.words(body))
    if name.name == "BARE" and body.first("ASPECT") and (body.first("OF") or len(body.parts) == 2):
        target = replace(target, literal=sentence.words(body))
    if name.name == "BARE" and body.first("SPEAKER"):
        # "The Welcome message" need not say "Welcome".
        noun = Role.NOTICE if sentence.is_a("NOTICE", body.first("SPEAKER")) else Role.TEXT
        target = replace(
            target, wording=Wording.DESCRIPTION, noun=noun, sort=TOPIC * (noun == Role.NOTICE)
        )
    if noun == Role.BUTTON and body.first("READS", "BE"):
        target = replace(target, sort=DRAWN)
    if body.first("DRAWN_AS"):
        target = replace(target, noun=Role.ICON)
    if about := body.first("about"):
        target = replace(target, places=(sort_place(sentence, about),))
        if _says_more_than_a_sort(sentence.words(about)):
            raise NotUnderstoodError(f'"{sentence.words(body)}" is not a text to read')
    return as_picture(sentence, target, bare=name.name == "BARE")


def _is_named_by_a_state(target: Subject) -> bool:
    """Tell "no empty field" and "no disabled button" from "the off button" and 清空按钮."""
    if target.wording is not Wording.DESCRIPTION:
        return False
    state = lexicon().meaning("STATE", target.name)
    unusable = state in ("not enabled", "not available")
    return unusable or (state == "empty" and target.noun == Role.FIELD)


def _says_more_than_a_sort(words: str) -> bool:
    """Tell "the border of the button" and "in red letters" from "the playlist name"."""
    part_of_it = has_han(words) and any(lexicon().occurs(k, words) for k in ("NOUN", "COLOUR"))
    return part_of_it or lexicon().ending("DEPICTED", words) is not None


def _noun_of(body: Phrase) -> str:
    nouns = [noun.meaning for noun in body.every("NOUN")] or [""]
    noun = nouns[0] if body.first("OF", "BESIDE") else nouns[-1]
    drawn = noun in (*TOGGLES, Role.SLIDER, Role.FIELD)
    if (body.first("BESIDE") and not drawn) or body.first("ASPECT"):
        return Role.VALUE
    return (
        Role.LIST if body.first("LIST_NOUN") else Role.FIELD if body.first("FOR_A_FIELD") else noun
    )


def overlay_of(sentence: Sentence, phrase: Phrase) -> Showing:
    about = phrase.first("about")
    title = text_target(sentence, about.parts[0], noun="title") if about else None
    if title and title.wording is Wording.NAME and not phrase.first("NAMED"):
        title = replace(title, wording=Wording.DESCRIPTION)
    word = phrase.every("OVERLAY")[0]
    flat = not word.meaning or sentence.is_a("MAY_BE_FLAT", word)
    return Showing(Overlay(word.meaning or Overlay.POPUP), title, may_be_flat=flat)


def as_a_dial(target: Subject) -> Subject | None:
    """Return the dial that bare words name, if they do: it is known by its unit."""
    bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED and not target.noun
    family = lexicon().meaning("DIAL", target.name) if bare else None
    return replace(element(DIAL, sort=family), places=target.places) if family else None


def heading_place(sentence: Sentence, phrase: Phrase) -> Near:
    """Under the heading that the phrase names, if the screen turns out to have one."""
    name = phrase.first("QUOTE", "BARE")
    assert name is not None
    return Near(Relation.WITH, replace(text_target(sentence, name), wording=Wording.DESCRIPTION))


def owner_of(sentence: Sentence, owner: Phrase) -> Subject:
    """Make the X of "X has Y": an icon if the words name one, and else a label."""
    name = owner.first("BARE")
    drawn = name and sentence.is_a("DRAWING", owner.first("NOUN"))
    icon = lexicon().meaning("ICON", sentence.words(name)) if name and drawn else None
    return Subject(form=Form.ICON, name=icon) if icon else heading_place(sentence, owner).anchor


def sort_place(sentence: Sentence, phrase: Phrase) -> Near:
    """Under the heading that says what sort of thing it is. A screen need not spell a plain one."""
    place = heading_place(sentence, phrase)
    plain = phrase.first("BARE") and lexicon().covers(place.anchor.name, *_SORT_WORDS)
    return replace(place, if_written=bool(plain))


def is_a_pronoun(words: str) -> bool:
    """Tell whether words name nothing. In capitals, "IT" and "WE" are labels."""
    shouted = len(words) > 1 and words.isupper()
    return not shouted and any(lexicon().has(kind, words) for kind in ("VIEWER", "PRONOUN"))


def is_depicted(target: Subject) -> bool:
    """Bare words for something that a screen shows without spelling it."""
    if target.form is not Form.TEXT or target.wording is not Wording.DESCRIPTION or target.noun:
        return False
    depicted = lexicon().ending("DEPICTED", target.name) is not None
    return (depicted and not _reads_as_a_label(target.name)) or lexicon().has(
        "CONTENT", target.name
    )


def _reads_as_a_label(words: str) -> bool:
    """Tell "Reset password" and 高德地图 from a password and a map."""
    commands = lexicon().trimmed(words, before="LABEL_VERB", after="") != words
    known = any(lexicon().has(kind, words) for kind in ("APP_NAME", "OPTION_OF"))
    return (commands or (known and not lexicon().has("DEPICTED", words))) and not words[0].islower()
