"""Reads claims that a page has nothing on it yet: "no results", "the page is loading"."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    LISTS,
    Claim,
    InState,
    Joined,
    Place,
    Present,
    Showing,
    Subject,
    Wording,
    join,
)
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.vocabulary import Control, Overlay, Role, State


def no_entries(sentence: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Claim an empty list, or a text that says so. Rows prove nothing about "devices"."""
    none = clause.every("none")[0]
    in_a_list = not LISTS.isdisjoint(places)
    places = tuple(place for place in places if place not in LISTS)
    empty = InState(replace(element(Role.LIST), places=places), Control.UNNAMED, State.EMPTY)
    if not (
        none.first("ANY_ENTRIES") or in_a_list or sentence.is_a("LISTS", clause.first("VISIBLE"))
    ):
        # 无网络 is about no list.
        raise NotUnderstoodError(
            f'"{sentence.words(none)}" may be a text', "put a text in quotation marks"
        )
    wording = Wording.NAME if none.first("ANY_ENTRIES") else Wording.DESCRIPTION
    told = Subject(name=sentence.words(none), wording=wording, noun=Role.TITLE, places=places)
    if none.first("ANY_ENTRIES"):
        # A notice that was left standing beside rows proves nothing.
        return Joined((empty, Present(told)), needs_all=False, as_readings=True)
    return join([Present(told), empty], needs_all=False)


def loading(_: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Claim a spinner or the word. A page may load with neither, and be unfinished without them."""
    spinner = Showing(Overlay.SPINNER, places=places)
    if clause.first("LOADED"):
        raise NotUnderstoodError("one screen does not show that nothing more will come")
    word = Subject(name="loading", wording=Wording.DESCRIPTION, noun=Role.NOTICE, places=places)
    return join([spinner, Present(word)], needs_all=False)
