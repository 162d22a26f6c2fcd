"""Finds the title of the track that a player shows, and the line under it."""

from statistics import median

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.dates import weekdays_in
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import contrast_in
from device_agent_sidecar.local.screen.player import Player
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role

# In heights of a button: how far over the buttons, or to one side, the track is named.
_ABOVE, _ASIDE = 24, 6
# How much wider its characters, or stronger its ink, a title is than the other lines.
_LARGER, _STRONGER = 1.1, 1.15
_FEWEST_LETTERS, _MOST_LINES = 2, 3


def track_of(scene: Scene, player: Player) -> list[Element]:
    """Return a track's title, and the line under it if that is all. A title stands out."""
    lines = [one for one in scene.page.of_kind(Kind.TEXT) if _may_name_a_track(scene, one)]
    beside = _stacks([one for one in lines if _is_beside(one.box, player.buttons)])
    over = [one for one in lines if _is_over(one.box, player.buttons)]
    stacks = beside or _stacks(over)
    close = [one for one in over if player.buttons.top - one.box.bottom < player.buttons.height]
    if not stacks and len(over := close or over) == 1:
        # By itself, a word that any screen may have is the name of a source.
        named = any(not word.known for word in gist_of(scene.text.read(over[0].box).text).words)
        return over if named and over[0].role is not Role.TITLE else []
    # The words on a cover make a stack too, but one with no title.
    tracks = [
        # Of three lines, the artist and the album may be any two.
        stack if len(stack) == 2 else [title]
        for stack in stacks
        for title in stack[:-1]
        if all(_stands_out(scene, title, other) for other in stack if other is not title)
    ]
    return tracks[0] if len(tracks) == 1 and max(map(len, stacks)) <= _MOST_LINES else []


def _stacks(lines: list[Element]) -> list[list[Element]]:
    """Group lines, from top to bottom, that stand one under another."""
    stacks: list[list[Element]] = []
    for line in lines:
        if stack := next((it for it in stacks if _is_under(line.box, it[-1].box)), None):
            stack.append(line)
        else:
            stacks.append([line])
    return [stack for stack in stacks if len(stack) > 1]


def _may_name_a_track(scene: Scene, text: Element) -> bool:
    on_show = text.chance(Flag.COVERED, Bar.STATUS, Bar.SIDE, Bar.TABS) < LEANING
    if not on_show or not scene.region.contains(*text.box.centre):
        return False
    words = scene.text.read(text.box).text
    is_a_date = weekdays_in(words) and any(map(str.isdigit, words))
    return sum(map(str.isalpha, words)) >= _FEWEST_LETTERS and not is_a_date


def _is_over(box: Box, buttons: Box) -> bool:
    in_reach = buttons.top - _ABOVE * buttons.height < box.centre[1] < buttons.top
    return in_reach and box.left < buttons.right and buttons.left - buttons.width < box.right


def _is_beside(box: Box, buttons: Box) -> bool:
    return buttons.grown(_ASIDE * buttons.height, buttons.height // 2).overlaps(box) and (
        box.left > buttons.right or box.right < buttons.left
    )


def _is_under(lower: Box, upper: Box) -> bool:
    slack = min(lower.height, upper.height)
    flush = min(abs(lower.left - upper.left), abs(lower.centre[0] - upper.centre[0])) < slack / 2
    return flush and 0 <= lower.top - upper.bottom < 2 * slack


def _stands_out(scene: Scene, title: Element, other: Element) -> bool:
    size = _pitch(scene, title) / _pitch(scene, other)
    ink = contrast_in(scene, title.box) / max(1.0, contrast_in(scene, other.box))
    return size > _LARGER or (size > 1 / _LARGER and ink > _STRONGER)


def _pitch(scene: Scene, text: Element) -> float:
    """The height of a line depends on which letters it has, so their width is measured too."""
    line = scene.text.read(text.box)
    return median([line.box.height, 2 * line.box.width / max(1, len(line.text))])
