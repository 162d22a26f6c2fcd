"""Finds a media player by its buttons."""

from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Sighting
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.icons import find_icons
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes

# In heights of a button: how far its neighbours stand.
_BESIDE = 8
_BACK, _ONWARD = ("previous", "rewind"), ("next", "fast_forward")
_SKIPS = (*_BACK, *_ONWARD)


@dataclass(frozen=True)
class Player:
    """A play or pause button with a button for skipping beside it."""

    buttons: Box
    # The button offers the opposite of what is going on.
    playing: bool
    # That this is the one button of its kind, and was named rightly.
    sureness: float


def players_of(scene: Scene) -> list[Player]:
    """Return each row of playback buttons."""
    pauses, plays = (_icons(scene, name) for name in ("pause", "play"))
    skips = [one.box for name in _SKIPS for one in _icons(scene, name)]
    # The triangle of a skip button is no play button.
    plays = [one for one in plays if not any(map(one.box.overlaps, skips))]
    players = []
    for button in (*pauses, *plays):
        beside = [skip for skip in skips if _is_beside(skip, button.box)]
        rival = any(_is_beside(one.box, button.box) for one in (*pauses, *plays))
        if beside and button.probability > UNCLEAR and not (rival and len(beside) < 2):
            sureness = UNCLEAR if rival else button.probability
            players.append(Player(Box.around([button.box, *beside]), button in pauses, sureness))
    return players


def player_buttons(scene: Scene) -> list[Box]:
    """Return the box round each "previous" and the "next" in its row."""
    shapes = sorted(icon_shapes(scene, scene.frame), key=lambda box: -box.area)
    glyphs = name_boxes(scene, shapes[:MOST_SHAPES])
    back, onward = (
        [g.box for g in glyphs if g.chance(*names) > LEANING] for names in (_BACK, _ONWARD)
    )
    return [
        Box.around([one, other])
        for one in back
        for other in onward
        if one.right < other.left and one.top < other.centre[1] < one.bottom
    ]


def may_have_a_player(scene: Scene) -> bool:
    """Tell whether anything on the screen is at all like a playback button."""
    # A play button by itself opens a player, as in a launcher.
    return any(_icons(scene, name) for name in ("pause", *_SKIPS))


def _icons(scene: Scene, name: str) -> list[Sighting]:
    found = find_icons(scene, name, scene.region).sightings
    # A plain arrow is akin to a skip button, and is as often a stepper's.
    return [one for one in found if one.probability > (LEANING if name in _SKIPS else POSSIBLE)]


def _is_beside(box: Box, button: Box) -> bool:
    level = abs(box.centre[1] - button.centre[1]) < button.height / 3
    near = abs(box.centre[0] - button.centre[0]) < _BESIDE * button.height
    return level and near and not box.overlaps(button)
