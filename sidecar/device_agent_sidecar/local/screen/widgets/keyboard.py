"""The on-screen keyboard: rows of lone letters at one pitch."""

import itertools
import math
from statistics import median

import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.widgets.survey import Survey

_SEARCH_PIXELS = 600_000
_KEYBOARD_PACKAGES = ("inputmethod", "keyboard", "honeyboard", "swiftkey", ".ime", "baidu.input")


def keyboard(survey: Survey) -> Finding:
    scene = survey.scene
    rows = _even_rows(_lone_marks(survey))
    listed = any(word in node.package for node in scene.nodes for word in _KEYBOARD_PACKAGES)
    for stack in (stacks := _stacks(rows)):
        keys = survey.classify(box for row in stack for box in row)
        letters = sum(key.chance("letter") > 0.5 for key in keys)
        if len(stack) >= 3 and max(map(len, stack)) >= 8 and letters >= 14:
            extent = Box.around(key.box for key in keys)
            extent = extent.grown(round(_pitch(stack[0]) / 2), extent.height // 4)
            seen = f"a keyboard is showing at {scene.where(extent)}"
            return Finding(truth=0.995, seen=seen, boxes=(extent,), by_hierarchy=listed)
    if listed:
        seen = "the hierarchy lists a keyboard, but no rows of letters are drawn"
        return Finding.doubt(Cause.WITNESSES_DISAGREE, seen)
    if any(_may_be_keys(survey, stack) for stack in stacks) or _has_nine_keys(survey):
        return Finding.doubt(Cause.LOW_CONFIDENCE, "there is a grid that may be a keypad")
    truth = 0.055 if scene.photographed else 0.015
    return Finding(truth=truth, seen="no keyboard is showing", from_absence=True)


def _lone_marks(survey: Survey) -> list[Box]:
    """Shapes the size of a character, with no other close on either side."""
    frame = survey.scene.frame
    scale = min(1.0, math.sqrt(_SEARCH_PIXELS / frame.area))
    largest = max(40, min(frame.width, frame.height) // 11)
    shapes = survey.shapes(frame, scale=scale, min_px=0, max_px=largest, passes=((60, 0),))
    if not shapes:
        return []
    left, top, right, bottom = np.array(shapes).T
    level = (top[:, None] < bottom) & (top < bottom[:, None])
    gap = np.maximum(left[:, None] - right, left - right[:, None])
    crowded = (level & (gap >= 0) & (gap < 0.6 * (bottom - top)[:, None])).any(axis=1)
    # The outline of a key holds its letter; the letter is what counts.
    holds = (level & (left[:, None] < left) & (right < right[:, None])).any(axis=1)
    return [box for box, drop in zip(shapes, crowded | holds, strict=True) if not drop]


def _even_rows(marks: list[Box]) -> list[list[Box]]:
    """Rows of three or more marks, most of them one pitch apart."""
    rows: list[list[Box]] = []
    for box in sorted(marks, key=lambda box: box.centre[1]):
        if rows and box.centre[1] - rows[-1][0].centre[1] <= 0.6 * max(
            box.height, rows[-1][0].height
        ):
            rows[-1].append(box)
        else:
            rows.append([box])
    even = []
    for row in (sorted(row) for row in rows if len(row) >= 3):
        pitch = _pitch(row)
        pairs = [
            (a, b)
            for a, b in itertools.pairwise(row)
            if abs(b.centre[0] - a.centre[0] - pitch) <= 0.2 * pitch
        ]
        if len(kept := sorted({box for pair in pairs for box in pair})) >= 3:
            even.append(kept)
    return even


def _stacks(rows: list[list[Box]]) -> list[list[list[Box]]]:
    """Runs of rows that share a pitch and lie close under one another."""
    stacks: list[list[list[Box]]] = []
    for row in rows:
        pitch, y = _pitch(row), row[0].centre[1]
        for stack in stacks:
            above = stack[-1]
            if abs(_pitch(above) - pitch) <= 0.15 * pitch and y - above[0].centre[1] <= 2.2 * pitch:
                stack.append(row)
                break
        else:
            stacks.append([row])
    return [stack for stack in stacks if len(stack) >= 2]


def _may_be_keys(survey: Survey, stack: list[list[Box]]) -> bool:
    """A number pad, or a keyboard in a script that the classifier does not know."""
    keys = survey.classify(box for row in stack for box in row)
    characters = sum(key.chance("letter", "digit") > 0.5 for key in keys)
    return characters >= 5 or sorted(map(len, stack))[-2] >= 7


def _has_nine_keys(survey: Survey) -> bool:
    """The pinyin pad (ABC, DEF, ...), whose keys are short words in a grid."""
    text = survey.scene.text
    words = [box for box in text.boxes() if 1.2 <= box.width / box.height <= 4.5]
    rows = _even_rows(words)
    middle_rows = [row for stack in _stacks(rows) for row in stack][-4:]
    read = {
        text.read(box).text.upper().strip("0123456789 ") for row in middle_rows for box in row[:3]
    }
    return bool(read & {"ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ"})


def _pitch(row: list[Box]) -> float:
    return max(1, median(b.centre[0] - a.centre[0] for a, b in itertools.pairwise(row)))
