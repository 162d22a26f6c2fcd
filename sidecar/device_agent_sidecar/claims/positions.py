"""Makes the statements that say how far something has got: a slider, a song, a car, some slides."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    Claim,
    HasValue,
    InState,
    Place,
    Subject,
    Wording,
    join,
)
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.states import on_page
from device_agent_sidecar.claims.targets import element, text_target
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Gauge, Role, State

LEVEL = "level"


def at_level(saying: Saying) -> HasValue:
    """Make the statement that a slider is at an end, or on one side of its middle."""
    if saying.thing.first("COUNT") or saying.every:
        raise NotUnderstoodError("the pre-check reads one slider at a time")
    sign, _, mark = saying.says.meaning_of("LEVEL").partition(" ")
    return HasValue(
        label=saying.target(),
        gauge=LEVEL,
        comparison=Comparison(sign),
        value=_described(mark),
    )


def now_playing(sentence: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Read '"Belong" is playing' as the song that a player shows, and that it is not paused."""
    song = text_target(sentence, clause.every("song")[0].parts[0], noun=Role.VALUE)
    shown = HasValue(label=_described("track", places), gauge=Part.TRACK, value=song)
    going = HasValue(label=_described("music"), gauge=Part.PLAYBACK, value=_described("playing"))
    # "The song being played is …" is said of a paused player too.
    return join([shown, going], needs_all=True) if clause.first("PLAYING") else shown


def at_speed(sentence: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Read "the car is doing 60 mph" as its speed."""
    words = sentence.words(clause.every("travelling")[0])
    amount = quantity_of(words)
    if amount is None or amount.family != Gauge.SPEED:
        raise NotUnderstoodError(f'"{words}" is no speed')
    value = Subject(name=words, noun=Role.VALUE)
    return HasValue(
        label=_described("speed", places), gauge=Gauge.SPEED, value=value, amounts=(amount,)
    )


def on_slide(_: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Read "the third onboarding page" as such a page, with its third dot active."""
    dot = replace(element(Role.PAGE_DOT), rank=clause.meaning_of("RANK"), places=places)
    page = on_page(_described("onboarding"))
    return join([page, InState(dot, Control.UNNAMED, State.SELECTED)], needs_all=True)


def _described(words: str, places: tuple[Place, ...] = ()) -> Subject:
    return Subject(name=words, wording=Wording.DESCRIPTION, places=places)
