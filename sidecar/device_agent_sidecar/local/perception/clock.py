"""Finds the clock in the status bar."""

import re

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind

_TIME = re.compile(r"(上午|下午)? ?[012]?\d[:：][0-5]\d([:：][0-5]\d)? ?([AP]\.?M\.?)?", re.I)


def status_clock(scene: Scene) -> list[Box]:
    """Return the place of the bar's time of day. Of two times, either may be something else."""
    texts = (text for text in scene.page.of_kind(Kind.TEXT) if text.has_digit > UNCLEAR)
    in_bar = [text.box for text in texts if text.chance(Bar.STATUS) > LEANING]
    times = [box for box in in_bar if _TIME.fullmatch(scene.text.read(box).text.strip())]
    # Room for wider digits, and too little for an icon.
    return [box.grown(box.height // 2, box.height // 4) for box in times if len(times) == 1]
