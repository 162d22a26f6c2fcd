"""From the recogniser's steps to a line with a place for each character."""

from itertools import groupby, pairwise

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.line import Glyph, Line, Step

_LETTERS = {"℃": "C", "℉": "F"}


def decode(steps: tuple[Step, ...], crop: Box, ink: Box) -> Line:
    """`steps` divide the width of `crop`, inside which the text fills `ink`."""
    steps = _with_one_degree_sign(steps)
    runs = _best_runs(steps)
    step_px = crop.width / len(steps)
    centres = [crop.left + (first + last + 1) / 2 * step_px for _, first, last in runs]
    edges = [ink.left, *(round((a + b) / 2) for a, b in pairwise(centres)), ink.right]
    glyphs = tuple(
        Glyph(text, _certainty(text, steps[first : last + 1]), first, last, *sides, round(centre))
        for (text, first, last), sides, centre in zip(runs, pairwise(edges), centres, strict=False)
    )
    return Line(ink, glyphs, steps, "".join(glyph.character for glyph in glyphs))


def _with_one_degree_sign(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The recogniser may write the ring of °C by itself, and then again in ℃."""
    mended: list[Step] = []
    previous = ""
    for step in steps:
        best = max(step, key=step.__getitem__, default="")
        if previous == "°" and best in _LETTERS:
            letter = _LETTERS[best]
            rest = {character: p for character, p in step.items() if character != best}
            mended.append(rest | {letter: step[best] + step.get(letter, 0.0)})
        else:
            mended.append(step)
            previous = best or previous
    return tuple(mended)


def _best_runs(steps: tuple[Step, ...]) -> list[tuple[str, int, int]]:
    best = [max(step, key=step.__getitem__, default="") for step in steps]
    runs = []
    for character, group in groupby(range(len(best)), best.__getitem__):
        indices = list(group)
        if character:
            runs.append((character, indices[0], indices[-1]))
    written = [at for at, run in enumerate(runs) if not run[0].isspace()]
    return runs[written[0] : written[-1] + 1] if written else []


def _certainty(character: str, steps: tuple[Step, ...]) -> float:
    """Doubt between the two cases of a letter is no doubt about the letter."""
    return max(sum(step.get(c, 0.0) for c in {character, character.swapcase()}) for step in steps)
