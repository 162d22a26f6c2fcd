"""Reads "3 songs" or "the first track" as the entries of a list, and not as a text."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import LISTS, Subject
from device_agent_sidecar.claims.saying_parts import SayingParts
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Role


def entries_in(saying: SayingParts) -> Subject | None:
    """Return the entries that counted or ranked words mean, if they do."""
    name, noun = saying.body.first("BARE"), saying.body.meaning_of("NOUN")
    plain = all(part.name in ("BARE", "DE", "NOUN") for part in saying.body.parts)
    if name is None or not plain or not saying.picks_from_several:
        return None
    words = saying.sentence.words(name)
    # "5 AHD formats" are entries, and "2 Devices" is a label.
    head = words.split()[-1] if saying.thing.first("COUNT") and not noun else words
    if head != head.lower() and not has_han(words):
        return None
    if noun:
        return _with_a_noun(saying, words, noun)
    an_entry = lexicon().ending("ENTRY", words) is not None or _is_listed(saying, words)
    return element(Role.ITEM, sort=words) if an_entry else None


def _with_a_noun(saying: SayingParts, words: str, noun: str) -> Subject | None:
    # "The 2 min option" counts nothing.
    counted = saying.thing.first("COUNT") and not saying.thing.first("DET")
    if counted or saying.says.first("MEASURE"):
        if noun in (Role.ITEM, Role.RADIO):
            return element(noun, sort=words)
        if noun in (Role.BUTTON, Role.ICON, Role.TAB) and lexicon().has("ANY_CONTROL", words):
            return element(noun)
    a_sort = any(lexicon().has(kind, words) for kind in ("ENTRY", "GENERIC", "NOUN"))
    return element(noun, sort=words) if noun == Role.ITEM and a_sort else None


def _is_listed(saying: SayingParts, words: str) -> bool:
    """Tell whether the verb, the place or the measure word makes any noun a list's entries."""
    if has_han(words) and lexicon().ending("DEPICTED", words) is not None:
        return False
    measure = saying.thing.first("MEASURE") or saying.says.first("MEASURE")
    # 一条连线 is "a line".
    if saying.thing.meaning_of("COUNT") != "1" and saying.sentence.is_a("LISTING_MEASURE", measure):
        return True
    by_verb = saying.has_verb("LISTS") or saying.has_verb("OFFERS")
    return (by_verb or not LISTS.isdisjoint(saying.places)) and bool(words.isascii() or measure)
