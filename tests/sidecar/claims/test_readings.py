"""Pins how several hundred sentences are read. Run this file to rewrite readings.txt."""

from pathlib import Path

import pytest

from device_agent_sidecar.claims.model import (
    Form,
    Subject,
    Unparsed,
    Wording,
    parts_of,
    statements_in,
)
from device_agent_sidecar.claims.parser import parse

SNAPSHOT = Path(__file__).with_name("readings.txt")
ARROW = " => "
LINES = SNAPSHOT.read_text(encoding="utf-8").splitlines()
PINNED = dict(line.split(ARROW) for line in LINES if ARROW in line)


def reading_of(text):
    """Print a claim, with ~tildes~ round the words that may only describe."""
    claim = parse(text)
    if isinstance(claim, Unparsed):
        return "refused"
    reading = str(claim)
    for part in (part for statement in statements_in(claim) for part in parts_of(statement)):
        bare = isinstance(part, Subject) and part.wording is Wording.DESCRIPTION
        if bare and part.form is Form.TEXT:
            reading = reading.replace(f'"{part.name}"', f"~{part.name}~")
    return reading


@pytest.mark.parametrize("text", PINNED)
def test_a_sentence_is_read_as_pinned(text):
    assert reading_of(text) == PINNED[text]


if __name__ == "__main__":
    texts = (line.partition(ARROW)[0] for line in LINES)
    lines = (f"{t}{ARROW}{reading_of(t)}" if t and t[0] != "#" else t for t in texts)
    SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8")
