"""Finds the values that a player or a navigation screen gives no label, by where they stand."""

import re
from collections.abc import Callable
from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.evidence.grades import GOOD, STRONG
from device_agent_sidecar.local.checks.basics.neighbours import gap_x, same_column, same_row
from device_agent_sidecar.local.checks.basics.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.basics.shown_values import ONLY_FAILS, Shown, shown_in
from device_agent_sidecar.local.screen.dials import road_signs
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.player import may_have_a_player, players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.track_lines import track_of

# In heights of the type: how far apart the figures of one summary stand.
_ONE_SUMMARY = 12
_CREDIT = re.compile(r"[Bb]y:? ?(?<=[: ])([^:]+)")


def parts_of(scene: Scene, part: Part) -> list[Shown]:
    """Return the texts that may be a part of a player or of a trip."""
    return _FINDERS[part](scene)


def _playback(scene: Scene) -> list[Shown]:
    return [
        Shown(text="playing" if one.playing else "paused", box=one.buttons, confidence=one.sureness)
        for one in players_of(scene)
    ]


def _track_line(scene: Scene, at: int) -> list[Shown]:
    lines = (line for one in players_of(scene) for line in track_of(scene, one)[at : at + 1])
    # The first line may be "No media".
    plain = (one for line in lines if not gist_of((one := shown_in(scene, line.box)).text).moods)
    return [replace(one, belongs=GOOD) for one in plain]


def _artist(scene: Scene) -> list[Shown]:
    """Return what follows "by", or else a track's second line, which may be its album."""
    credits = [
        replace(shown_in(scene, one.first.box), text=found[1], belongs=GOOD)
        for one in passages_of(scene)
        if (found := _CREDIT.fullmatch(one.text)) and may_have_a_player(scene)
    ]
    return credits or [replace(one, belongs=ONLY_FAILS) for one in _track_line(scene, 1)]


def _track_time(scene: Scene, at: int) -> list[Shown]:
    """A player shows the time that has passed, and to its right the whole length."""
    times = [n for n in numbers_of(scene) if n.quantity.family == "time" and not n.quantity.unit]
    rows = {tuple(it for it in times if same_row(it.element.box, n.element.box)): 0 for n in times}
    pairs = [sorted(row, key=lambda n: n.element.box.left) for row in rows if len(row) == 2]
    pairs = [p for p in pairs if p[0].quantity.amounts <= p[1].quantity.amounts]
    # Two times in a row may also be sunrise and sunset, but those are not written as a fraction.
    fractions = [
        p
        for p in pairs
        if p[0].element is p[1].element and "/" in scene.text.read(p[0].element.box).text
    ]
    bare = [pair for pair in pairs if not any(number.caption for number in pair)]
    found = fractions or (bare if bare and players_of(scene) else [])
    found = found if found and may_have_a_player(scene) else []
    return [replace(pair[at].shown, belongs=GOOD) for pair in found]


def _summaries(scene: Scene) -> list[list[Number]]:
    """Return the rows that give a trip's distance and its duration side by side."""
    numbers = [
        n
        for n in numbers_of(scene)
        if n.quantity.family in ("distance", "duration", "time") and _is_plain(n)
    ]
    rows = [
        [
            n
            for n in numbers
            if same_row(n.element.box, box)
            and gap_x(n.element.box, box) < _ONE_SUMMARY * box.height
        ]
        for box in (
            n.element.box for n in numbers if n.quantity.family == "duration" or _arrives(n)
        )
    ]
    rows = [row for row in rows if any(n.quantity.family == "distance" for n in row)]
    # A trip computer has such a row too, but no arrival and no turn.
    guiding = _turns(numbers, rows) or any(n.quantity.family == "time" for r in rows for n in r)
    return rows if guiding else []


def _is_plain(number: Number) -> bool:
    """Tell whether a number has no caption that makes it a delay, a range or the like."""
    # In "2.5 km | ETA 9:06" the word is the time's.
    by_an_arrival = (
        lexicon().occurs("ARRIVES", number.caption) and not gist_of(number.own_words).words
    )
    named = lexicon().has("GUIDANCE", number.caption) or _arrives(number)
    return not number.caption or named or by_an_arrival


def _arrives(number: Number) -> bool:
    names = (number.caption, number.own_words.strip(" :|·•"))
    return number.quantity.family == "time" and any(lexicon().has("ARRIVES", one) for one in names)


def _turns(numbers: list[Number], rows: list[list[Number]]) -> list[Number]:
    """Return the distance that is set larger than the rest, and above the summary."""
    distances = [n for n in numbers if n.quantity.family == "distance" and _is_plain(n)]
    tallest = max(distances, key=lambda number: number.element.box.height, default=None)
    above = (
        tallest and rows and all(tallest.element.box.bottom < r[0].element.box.top for r in rows)
    )
    return [tallest] if tallest and above else []


def _of_the_trip(scene: Scene, family: str) -> list[Shown]:
    """Return a figure of the summary, or the time that a word such as "ETA" goes with."""
    named = filter(_arrives, numbers_of(scene))
    found = (
        n for row in _summaries(scene) or [[*named]] for n in row if n.quantity.family == family
    )
    return [replace(number.shown, belongs=STRONG) for number in found]


def _next_turn(scene: Scene) -> list[Shown]:
    return [replace(n.shown, belongs=GOOD) for n in _turns(numbers_of(scene), _summaries(scene))]


def _speed_limit(scene: Scene) -> list[Shown]:
    """A limit stands in a red ring, or on a plate under the words "SPEED LIMIT"."""
    words = [one.box for one in passages_of(scene) if lexicon().has("LIMIT_SIGN", one.text)]
    plain = (n for n in numbers_of(scene) if not n.quantity.family and len(n.quantity.text) > 1)
    plated = [n.shown for n in plain if any(_is_on_its_plate(n.element.box, w) for w in words)]
    ringed = [
        shown_in(scene, box) for box in road_signs(scene) if scene.region.contains(*box.centre)
    ]
    return [replace(one, belongs=GOOD) for one in (*plated, *ringed) if one.text.isdigit()]


def _is_on_its_plate(number: Box, word: Box) -> bool:
    return same_column(number, word) and 0 <= number.top - word.bottom < number.height


_FINDERS: dict[Part, Callable[[Scene], list[Shown]]] = {
    Part.PLAYBACK: _playback,
    Part.TRACK: lambda scene: _track_line(scene, 0),
    Part.ARTIST: _artist,
    Part.ELAPSED: lambda scene: _track_time(scene, 0),
    Part.TRACK_LENGTH: lambda scene: _track_time(scene, 1),
    Part.DISTANCE_LEFT: lambda scene: _of_the_trip(scene, "distance"),
    Part.TIME_LEFT: lambda scene: _of_the_trip(scene, "duration"),
    Part.ARRIVAL: lambda scene: _of_the_trip(scene, "time"),
    Part.NEXT_TURN: _next_turn,
    Part.SPEED_LIMIT: _speed_limit,
}
