"""Reads what the words on a screen say about its tell-tales."""

from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.local.reading.wrapping import paragraphs_in
from device_agent_sidecar.local.screen.scene import Scene


@dataclass(frozen=True)
class Words:
    """A line, or a few lines that stand close above each other."""

    text: str
    box: Box
    confidence: float
    # The lamps that it names, and the families of its units, such as "speed".
    lamps: frozenset[str]
    units: frozenset[str]


def words_of(scene: Scene) -> list[Words]:
    """Read the whole screen. A small plate wraps its words, so lines are read in paragraphs."""
    return scene.memo("lamp words", lambda: _words(scene))


def _words(scene: Scene) -> list[Words]:
    lines = {line.box: line for line in scene.text.lines()}
    paragraphs = [list(boxes) for boxes in paragraphs_in(list(lines))]
    wrapped = {box for boxes in paragraphs for box in boxes}
    found = []
    for boxes in paragraphs + [[box] for box in lines if box not in wrapped]:
        text = " ".join(lines[box].text for box in boxes)
        tokens = tokenise(text)
        phrases = [p for at in range(len(tokens)) for p in lexicon().phrases_at(tokens, at)]
        words = Words(
            text=text,
            box=Box.around(boxes),
            confidence=min(lines[box].confidence for box in boxes),
            lamps=frozenset(meaning for _, kind, meaning in phrases if kind == "LAMP"),
            units=frozenset(meaning.split()[0] for _, kind, meaning in phrases if kind == "UNIT"),
        )
        found.append(words)
    return found
