"""Splits the name of a value into its gauge, its side and the words that must label it."""

from dataclasses import replace
from enum import StrEnum

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InArea, Readout, Subject, Wording
from device_agent_sidecar.claims.tokens import Token, tokenise
from device_agent_sidecar.claims.vocabulary import Gauge, Side

_Span = tuple[int, int, str]
_SIDES = (InArea(Side.LEFT), InArea(Side.RIGHT))


class Part(StrEnum):
    """Values that a player or a navigation screen shows by their place, with no label."""

    PLAYBACK = "playback"
    TRACK = "track"
    ARTIST = "artist"
    ELAPSED = "elapsed"
    TRACK_LENGTH = "track length"
    DISTANCE_LEFT = "distance left"
    TIME_LEFT = "time left"
    ARRIVAL = "arrival"
    NEXT_TURN = "next turn"
    SPEED_LIMIT = "speed limit"


def readout_of(label: Subject) -> Readout:
    """Read "the left cabin temperature" as a temperature on the left. A quotation stays whole."""
    if label.form is not Form.TEXT or label.wording is Wording.QUOTED:
        return Readout(label=label)
    name = lexicon().trimmed(label.literal or label.name, before="NOW_ADJECTIVE", after="")
    if part := lexicon().meaning("PLACED_VALUE", name) or lexicon().meaning(
        "PLACED_VALUE", label.name
    ):
        return Readout(label=label, gauge=part)
    tokens = tokenise(label.name)
    trailing = _covered(_spans(tokens, "AFTER_GAUGE"))
    heads = [s for s in _spans(tokens, "GAUGE") if trailing >= set(range(s[1], len(tokens)))]
    if not heads:
        return Readout(label=label)
    gauge = max(heads, key=_length)
    tokens = tokens[: gauge[0]]
    sides = _spans(tokens, "SIDE")
    side = max(sides, key=_length, default=None)
    if side and _covered(sides) != _covered([side]):
        return Readout(label=label)
    spare = _covered([*_spans(tokens, "BEFORE_GAUGE"), *filter(None, [side])])
    readout = Readout(label=label, gauge=gauge[2], side=Side(side[2]) if side else None)
    readout = _with_side_from_place(readout)
    if readout.side and readout.gauge == Gauge.TEMPERATURE:
        spare |= _covered(_spans(tokens, "CLIMATE"))
    left = [token for at, token in enumerate(tokens) if at not in spare]
    return replace(readout, qualifier=label.name[left[0].start : left[-1].end] if left else "")


def _with_side_from_place(readout: Readout) -> Readout:
    """Of two temperatures in the middle of a bar, one is still "on the left"."""
    label = readout.label
    place = next((place for place in _SIDES if place in label.places), None)
    if place is None or readout.side or readout.gauge != Gauge.TEMPERATURE:
        return readout
    others = tuple(other for other in label.places if other != place)
    whole = replace(label, name=label.literal or f"{place.name} {label.name}", places=others)
    return replace(
        readout, label=replace(whole, wording=Wording.DESCRIPTION), side=Side(place.name)
    )


def _spans(tokens: list[Token], word_class: str) -> list[_Span]:
    return [
        (start, end, meaning)
        for start in range(len(tokens))
        for end, found, meaning in lexicon().phrases_at(tokens, start)
        if found == word_class
    ]


def _covered(spans: list[_Span]) -> set[int]:
    return {at for start, end, _ in spans for at in range(start, end)}


def _length(span: _Span) -> int:
    return span[1] - span[0]
