"""Knows a toast by its plate, since the network takes many a toast for a button or a label."""

import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import have_one_ground, ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Layer, Role

_EDGE_CONTRAST = 8
# A toast begins below this share of the height, and reaches under so many lines beyond its text.
_LOW, _PLATE = 0.6, 2
# In lines: the most that its plate reaches beyond each end of the text. A button's may reach far.
_PADDING = 3
# Levels between the channels of a ground that is still called grey.
_TINT = 30
# In words. A shorter text is a label, unless it ends as a sentence does.
_SENTENCE = 3
_ENDS = (".", "!", "…", "。", "！")


def toast_by_its_plate(scene: Scene) -> Finding | None:
    """Check the texts on low, grey plates. Return None if there is none."""
    page, findings = scene.page, []
    for text in page.of_kind(Kind.TEXT):
        # The network may join a toast to the paragraph that it covers.
        lines = [it for it in page.lines_of(text) if have_one_ground(scene, it.box, text.box)]
        box = Box.around(line.box for line in lines)
        if (
            text is lines[0]
            and text.bar is Bar.NONE
            and _is_on_a_low_plate(scene, box, text.box.height)
        ):
            findings.append(_as_a_toast(scene, text, box))
    return max(findings, key=lambda finding: finding.truth, default=None)


def _as_a_toast(scene: Scene, text: Element, box: Box) -> Finding:
    """Check whether one text on a plate is a toast.

    A toast hugs its words and lies over the page. A button has a place of its own.
    """
    words, line = scene.text.read(text.box).text, text.box.height
    plate, where = _hugging_plate(scene, box, line), scene.where(box)
    centred = abs(box.centre[0] - scene.frame.centre[0]) < line / 2
    hugged, tells = plate is not None and centred, box.height > 2 * line or _is_a_sentence(words)
    sure = hugged and tells and text.chance(Role.BUTTON) < UNCLEAR and not reads_as_a_button(words)
    seconded = plate and text.chance(Layer.TOAST) > POSSIBLE and _is_filled(scene, plate, box)
    if plate and sure and (seconded or _cuts_the_page(scene, plate, box)):
        return Finding(truth=GOOD, seen=f"a toast is showing at {where}", boxes=(plate,))
    if hugged or (tells and text.chance(Role.BUTTON) < LEANING):
        seen = f"the text on a plate at {where} may be a toast"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (box,))
    seen = f"no toast is showing, but for what seems to be a label at {where}"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def reads_as_a_button(words: str) -> bool:
    """Tell whether words are a command with no full stop: "Continue as a guest"."""
    bids = lexicon().trimmed(words, before="OPENS_A_BUTTON", after="") != words
    return bids and not words.endswith(_ENDS)


def _is_a_sentence(words: str) -> bool:
    gist = gist_of(words)
    worded = sum(word.written.isalpha() for word in gist.words) + len(gist.moods)
    return worded >= _SENTENCE or words.endswith(_ENDS)


def _hugging_plate(scene: Scene, box: Box, line: int) -> Box | None:
    """Return the plate under a text, if it ends soon after the text on both sides."""
    ground, reach = ink_and_ground(scene, box)[1], _PADDING * line
    row = abs(scene.pixels[box.top - max(2, line // 4)] - ground).max(axis=1) > _EDGE_CONTRAST
    left, right = row[: box.left][::-1][:reach], row[box.right :][:reach]
    if not (left.any() and right.any()):
        return None
    plate = box.grown(0, line)._replace(
        left=box.left - int(left.argmax()), right=box.right + int(right.argmax())
    )
    return plate.intersection(scene.frame)


def _is_filled(scene: Scene, plate: Box, text: Box) -> bool:
    """Tell whether a plate has a ground of its own.

    An outlined button has the page's own ground.
    """
    beside = scene.pixels[text.centre[1], max(0, plate.left - plate.height // 2)]
    return bool(abs(beside - ink_and_ground(scene, text)[1]).max() > _EDGE_CONTRAST)


def _cuts_the_page(scene: Scene, plate: Box, text: Box) -> bool:
    """Tell whether a plate hides a part of another text or of an edge."""
    others = (
        one.box for one in scene.page.of_kind(Kind.TEXT) if not text.contains(*one.box.centre)
    )
    if crossed := [box for box in others if box.overlaps(plate)]:
        return not any(plate.contains(*box[:2]) and plate.contains(*box[2:]) for box in crossed)
    beside = plate.grown(plate.height // 4, 0).intersection(scene.frame)
    sides = scene.grey[beside.slices][:, [0, -1]].astype(int)
    return bool((abs(sides[2:] - sides[:-2]).max(axis=0) > 4 * _EDGE_CONTRAST).all())


def _is_on_a_low_plate(scene: Scene, box: Box, line: int) -> bool:
    """Tell whether a text is on a grey plate of its own, low in the middle of the screen."""
    frame, ground = scene.frame, ink_and_ground(scene, box)[1]
    if box.top < _LOW * frame.height or np.ptp(ground) > _TINT:
        return False
    middle, top = frame.centre[0], box.top - max(2, line // 4)
    column = scene.pixels[max(0, top - _PLATE * line) : box.bottom + _PLATE * line, middle]
    other = abs(column - ground).max(axis=1) > _EDGE_CONTRAST
    return (
        bool(other[0] and other[-1])
        and abs(scene.pixels[top, middle] - ground).max() <= _EDGE_CONTRAST
    )
