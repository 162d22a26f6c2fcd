"""Finds a media player by its buttons, and the title and artist that go with them."""

from dataclasses import dataclass
from statistics import median

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Sighting
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.icons import find_icons
from device_agent_sidecar.local.screen.ink import contrast_in
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Flag

# In heights of a button: how far its neighbours stand, and how far above it the track is named.
_BESIDE, _ABOVE = 8, 14
# How much wider its characters, or stronger its ink, a title is than the artist's name.
_LARGER, _STRONGER = 1.1, 1.15
_FEWEST_LETTERS = 2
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


def track_of(scene: Scene, player: Player) -> list[Passage]:
    """Return a track's title, and the line under it if that is all. A title stands out."""
    buttons = player.buttons
    reach = buttons._replace(top=buttons.top - _ABOVE * buttons.height, bottom=buttons.top)
    near = [one for one in passages_of(scene) if _may_name_a_track(one, reach)]
    stacks = [[one, *(it for it in near if _is_under(it.box, one.box))] for one in near]
    stacks = [stack for stack in stacks if len(stack) == 2]
    # Under the title may stand the artist and the album, in either order.
    chain = len(stacks) == 2 and stacks[0][1] is stacks[1][0]
    if len(stacks) != 1 and not chain:
        return []
    title, artist = stacks[0]
    size = _pitch(scene, title) / _pitch(scene, artist)
    ink = contrast_in(scene, title.first.box) / max(1.0, contrast_in(scene, artist.first.box))
    stands_out = size > _LARGER or (size > 1 / _LARGER and ink > _STRONGER)
    return stacks[0][: 1 if chain else 2] if stands_out else []


def _icons(scene: Scene, name: str) -> list[Sighting]:
    found = find_icons(scene, name, scene.region).sightings
    # A plain arrow is akin to a skip button, and is as often a stepper's.
    return [one for one in found if one.probability > (LEANING if name in _SKIPS else POSSIBLE)]


def _is_beside(box: Box, button: Box) -> bool:
    level = abs(box.centre[1] - button.centre[1]) < button.height / 3
    near = abs(box.centre[0] - button.centre[0]) < _BESIDE * button.height
    return level and near and not box.overlaps(button)


def _may_name_a_track(passage: Passage, reach: Box) -> bool:
    text = passage.first
    worded = sum(map(str.isalpha, passage.text)) >= _FEWEST_LETTERS
    in_reach = reach.top < passage.box.centre[1] < reach.bottom
    in_line = passage.box.left < reach.right and reach.left - reach.width < passage.box.right
    on_show = text.chance(Flag.COVERED, Bar.STATUS, Bar.SIDE, Bar.TABS) < LEANING
    return worded and in_reach and in_line and on_show


def _is_under(lower: Box, upper: Box) -> bool:
    slack = min(lower.height, upper.height)
    flush = min(abs(lower.left - upper.left), abs(lower.centre[0] - upper.centre[0])) < slack / 2
    return flush and 0 <= lower.top - upper.bottom < 2 * slack


def _pitch(scene: Scene, passage: Passage) -> float:
    """The height of a line depends on which letters it has, so their width is measured too."""
    line = scene.text.read(passage.first.box)
    return median([line.box.height, 2 * line.box.width / max(1, len(line.text))])
