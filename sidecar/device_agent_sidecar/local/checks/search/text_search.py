"""From what the recogniser read to how likely it is that a text is on the screen."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import CRITICAL_PASS_THRESHOLD, PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import Sighting
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    CONFIRMED,
    GOOD,
    NEVER,
    POSSIBLE,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.search import script_rules, text_marks, text_rules
from device_agent_sidecar.local.checks.search.reframing import reframed
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.match import TextMatch
from device_agent_sidecar.local.reading.script_text import ScriptText
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

_LEGIBLE = 0.85


@dataclass(frozen=True, kw_only=True)
class TextSighting(Sighting):
    match: TextMatch
    # Nothing else is in the text element, bar an icon that was read as a character.
    whole: bool
    # That the characters are the wanted ones, whatever stands round them.
    spelling: float
    # Why it may not count; empty for a plain match or a plainly different text.
    remark: str = ""


_Sight = Callable[..., TextSighting]


def find_text(
    scene: Scene,
    wanted: str,
    area: Box,
    *,
    exact: bool = False,
    thorough: bool = True,
    anywhere: bool = False,
) -> Iterator[TextSighting]:
    """Matches and near misses, likely places first. Only a thorough search shows absence.

    With `anywhere`, a part of a word counts too.
    """
    wanted = wanted if exact else text_rules.without_edge_marks(wanted)
    if other := scene.in_script_of(wanted):
        for match in () if other.lack else other.find(area):
            yield _sighting_in_a_script(scene, other, match, wanted, exact=exact)
        return
    sight = partial(_sighting, scene, wanted=wanted, exact=exact, anywhere=anywhere)
    sure: list[Box] = []
    left_open = False
    for match in scene.first_look.find(wanted, area, every=not thorough):
        if (found := _at_first_sight(scene, match, sight)) is None:
            left_open = True
        elif found.probability >= PASS_THRESHOLD:
            sure.append(match.line.box)
            yield found
    if sure and not left_open and not thorough:
        return
    for found in _second_look(scene, wanted, area, sight, thorough=thorough):
        if not any(box.contains(*found.box.centre) for box in sure):
            yield found


def _at_first_sight(scene: Scene, match: TextMatch, sight: _Sight) -> TextSighting | None:
    """Return a sighting that is plainly the text or plainly another, and None for the rest."""
    look = scene.first_look
    if match.edits:
        found = sight(match, near=[])
        return found if found.probability < 1 - PASS_THRESHOLD else None
    if not match.whole or not look.is_whole_line(match):
        return None
    if (near := look.lines_near(match.line.box)) is None:
        return None
    found = sight(match, near=near)
    return found if found.probability >= CRITICAL_PASS_THRESHOLD else None


def _second_look(
    scene: Scene, wanted: str, area: Box, sight: _Sight, *, thorough: bool
) -> Iterator[TextSighting]:
    search = scene.text.find if thorough else scene.text.find_likely
    yield from (sight(reframed(scene, match, wanted)) for match in search(wanted, area))
    if not thorough:
        return
    yield from map(sight, text_marks.matches_by_ink(scene, wanted, area))
    for match in text_marks.unread_displays(scene, wanted, area):
        yield TextSighting(
            box=match.box,
            probability=UNCLEAR,
            name="a display",
            match=match,
            spelling=UNCLEAR,
            whole=True,
            remark=f"perhaps {Flaw.SEGMENTS}",
        )


def _sighting(
    scene: Scene,
    match: TextMatch,
    *,
    wanted: str,
    exact: bool,
    anywhere: bool,
    near: list[Box] | None = None,
) -> TextSighting:
    """`near` has the lines round the match, where they are known without the text detector."""
    probability = _spelling(match, wanted)
    standing, remark = text_rules.standing(match.before, match.text, match.after, anywhere=anywhere)
    if probability > UNCLEAR and standing == CERTAIN:
        standing, remark = _standing_on_the_screen(scene, match, near, exact=exact)
    if exact and probability > UNCLEAR and (casing := _exactness(match, wanted)) < CERTAIN:
        standing, remark = min(standing, casing), "in another case or spacing"
    if match.edits and standing == NEVER and not _is_legible(match.line):
        standing = UNCLEAR
    if (
        match.edits
        and len(match.line.text.strip()) == 1
        and near is None
        and _is_an_icon(scene, match)
    ):
        standing = NEVER
    if match.edits and _is_cut_short(match, wanted):
        probability, standing, remark = UNCLEAR, CERTAIN, "cut short"
    return TextSighting(
        box=match.box,
        probability=probability * standing,
        name=f'"{match.line.text}"',
        by_hierarchy=is_listed(scene, wanted, match.box),
        match=match,
        spelling=probability,
        whole=_is_whole(match),
        remark=remark if probability >= UNCLEAR else "",
    )


def _sighting_in_a_script(
    scene: Scene, text: ScriptText, match: TextMatch, wanted: str, *, exact: bool
) -> TextSighting:
    """Tesseract's reading is enough for a pass, but never for a critical one or for a fail."""
    listed = is_listed(scene, wanted, match.line.box)
    remark = script_rules.objection_to(scene, text, match, listed=listed)
    if not remark and _joins_unlike_rows(scene, match):
        remark = "perhaps two texts, one above the other"
    if not remark and exact and _exactness(match, wanted) < CERTAIN:
        remark = "perhaps in another case or spacing"
    remark = remark or text_rules.standing(match.before, match.text, match.after)[1]
    return TextSighting(
        box=match.line.box,
        probability=UNCLEAR if remark else GOOD,
        name=f'"{match.line.text}"',
        by_hierarchy=listed,
        match=match,
        spelling=UNCLEAR if match.edits else GOOD,
        whole=match.whole,
        remark=remark,
    )


def _standing_on_the_screen(
    scene: Scene, match: TextMatch, near: list[Box] | None, *, exact: bool
) -> tuple[float, str]:
    if _is_denied_nearby(scene, match, near):
        return UNCLEAR, "perhaps reversed by the line before it"
    if _joins_unlike_rows(scene, match):
        return UNCLEAR, "perhaps two texts, one above the other"
    standing, remark = text_marks.standing_by_ink(scene, match, exact=exact)
    return standing, "" if standing == CERTAIN else remark


def is_listed(scene: Scene, text: str, box: Box | None = None) -> bool:
    """Whether the hierarchy has the text, over a box if one is given."""
    wanted = fold(text)
    return any(
        wanted in listed and (box is None or bounds.contains(*box.centre))
        for bounds, listed in scene.listed
    )


def _spelling(match: TextMatch, wanted: str) -> float:
    """From the recogniser's probability of the wanted string against that of its best reading."""
    if not match.edits:
        return UNCLEAR if text_rules.respelt(wanted, match.text) else _confidence_of_reading(match)
    if text_rules.same_shapes(wanted, match.text):
        return GOOD
    if text_rules.look_alike(wanted, match.text):
        return UNCLEAR
    as_read = match.line.probability(match.text, match.start, match.end)
    odds = match.probability / max(as_read, 1e-9)
    # The recogniser is overconfident, so a rival spelling keeps more weight than it was given.
    floor = 0.004 if _is_legible(match.line) else 0.25 / match.edits
    return max(floor, min(0.8, math.sqrt(odds)))


def _confidence_of_reading(match: TextMatch) -> float:
    """A misreading seldom lands on the very word that a claim asks for; on its number it may."""
    glyphs = [g for g in match.line.glyphs[match.start : match.end] if g.character != " "]
    digits = [g.probability for g in glyphs if g.character.isdigit()]
    doubt = 1 - match.probability
    if len(glyphs) <= 2:
        # One or two characters may be an icon.
        return CONFIRMED - 0.15 * doubt - 0.5 * doubt**2
    return CONFIRMED - 0.04 * doubt**2 - 0.4 * (1 - min(digits, default=1.0)) ** 2


def _exactness(match: TextMatch, wanted: str) -> float:
    if fold(match.text, exact=True) == fold(wanted, exact=True):
        return CERTAIN
    one, other = ("".join(fold(text, exact=True).split()) for text in (match.text, wanted))
    # These letters have one shape in both cases, and spaces are read unreliably.
    telling = any(
        a != b and a.lower() not in "cosuvwxzkpil" for a, b in zip(one, other, strict=False)
    )
    return NEVER if telling else UNCLEAR


def _is_legible(line: Line) -> bool:
    chances = [glyph.probability for glyph in line.glyphs if glyph.character.isalnum()]
    return min(chances, default=0.0) > 0.5 and sum(chances) > _LEGIBLE * len(chances)


def _is_an_icon(scene: Scene, match: TextMatch) -> bool:
    """A ring or a triangle reads as one character, and is no misspelling of a short text."""
    icon = scene.page.at(match.line.box, Kind.ICON, Kind.RADIO, Kind.CHECKBOX)
    return icon is not None and icon.chance(Kind.TEXT) < POSSIBLE


def _is_cut_short(match: TextMatch, wanted: str) -> bool:
    line = match.line.text[match.start :].rstrip()
    return line.endswith(("..", "…")) and fold(wanted).startswith(fold(line.rstrip(".…"))[:-1])


def _is_whole(match: TextMatch) -> bool:
    glyphs = match.line.glyphs
    return _is_stray(match.line, range(match.start)) and _is_stray(
        match.line, range(match.end, len(glyphs))
    )


def _is_stray(line: Line, indices: range) -> bool:
    """No letter or digit, or a single shaky one, which is how an icon reads."""
    letters = [line.glyphs[i] for i in indices if line.glyphs[i].character.isalnum()]
    return not letters or (len(letters) == 1 and letters[0].probability < 0.7)


def _joins_unlike_rows(scene: Scene, match: TextMatch) -> bool:
    """A title and its subtitle are no wrapped text."""
    rows = pairwise(match.line.parts)
    unlike = (pair for pair in rows if not same_row(*pair) and differ_in_ink(scene, *pair))
    return any(not scene.text.read(lower).text[:1].islower() for _, lower in unlike)


def _is_denied_nearby(scene: Scene, match: TextMatch, near: list[Box] | None) -> bool:
    """Tell whether a text close by reverses a match.

    "Not" at the end of the row above, or split off to the left.
    """
    if match.before.strip():
        return False
    line = match.line.parts[0] if match.line.parts else match.line.box
    if near is None:
        near = scene.text.boxes(line.grown(6 * line.height, 2 * line.height))
    for box in near:
        above = (
            0 <= line.top - box.bottom < 0.7 * line.height
            and box.left < line.right
            and box.right > line.left
        )
        left = same_row(box, line) and 0 <= line.left - box.right < line.height
        alike = 0.6 < box.height / line.height < 1.6
        if alike and (above or left) and text_rules.denies_what_follows(scene.text.read(box).text):
            return True
    return False
