"""Knows a set of options by what it offers: "Light" and "Dark" are a choice of theme."""

import re
from collections.abc import Iterable

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind, Tie


def is_an_option_of(scene: Scene, box: Box, name: str) -> bool:
    """Tell whether a text and another of its set are both options of what a name says."""
    text = scene.page.at(box, Kind.TEXT)
    if text is None or text.chance(Flag.COVERED) > UNCLEAR:
        return False
    offered = [one.first for one in options_of(name, passages_of(scene))]
    others = (one for one in offered if one is not text)
    return text in offered and any(scene.page.tie(text, Tie.SIBLING, it) > UNCLEAR for it in others)


def options_of(name: str, texts: Iterable[Passage]) -> list[Passage]:
    """Return the texts that are a usual option of a name, or end in it as "Dark theme" does."""
    sort, wanted = lexicon().meaning("CHOICE_OF", name), gist_of(name)
    return [
        one
        for one in texts
        if (sort and lexicon().meaning("OPTION_OF", _main_part(one.text)) == sort)
        or (
            len(one.gist.words) == len(wanted.words) + 1 > 1
            and one.gist.words[-1].sense == wanted.words[-1].sense
            and not one.gist.lacks(wanted)
        )
    ]


def _main_part(text: str) -> str:
    return re.split(r"[(（]", text)[0].strip() or text
