"""Knows a home screen and a grid of apps."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import FAIR, GOOD
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.structure.lists import lists_of
from device_agent_sidecar.local.checks.structure.page_signs import UNKNOWN, Sign
from device_agent_sidecar.local.screen.passages import Passage, worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Kind, Role

_KNOWN_APPS, _MANY_APPS, _MAIN_FUNCTIONS = 4, 12, 3
# The most labels on a home screen that no list of all apps has, and the most words in one.
_MOST_LABELS, _LONGEST_LABEL = 18, 3
_ON_WIDGETS = 2
# The share of the height above the dock, and the most that one colour covers of a wallpaper.
_OVER_THE_DOCK, _PLAINEST = 0.75, 0.4


def app_list(scene: Scene) -> Sign:
    """Know a grid of apps. On a phone, the home screen has a smaller one over its dock."""
    least = _MANY_APPS if scene.frame.width > scene.frame.height else 2 * _MANY_APPS
    captions = [one.first for one in worded_texts(scene) if _is_a_caption(scene, one)]
    grids = [*lists_of(scene.page), captions]
    for entries in () if _has_a_dock(scene) and least > _MANY_APPS else grids:
        names = [scene.text.read(one.box).text for one in entries if one.kind is Kind.TEXT]
        known = sum(lexicon().has("APP_NAME", name) for name in names)
        if len(names) >= least and known >= _KNOWN_APPS and not scene.page.of_kind(*TOGGLES):
            return GOOD, f"it lists {len(names)} apps"
    return UNKNOWN


def home_screen(scene: Scene) -> Sign:
    """Know a phone's home screen by the names of apps on a wallpaper, over a dock with none."""
    texts = worded_texts(scene)
    if scene.photographed:
        return UNKNOWN
    if scene.frame.width > scene.frame.height:
        return _car_home(scene, texts)
    named = any(lexicon().has("APP_NAME", one.text) and _is_a_caption(scene, one) for one in texts)
    wordy = sum(len(one.gist.words) > _LONGEST_LABEL for one in texts)
    an_app = any(one.first.role is Role.TITLE for one in texts[:1]) and wordy
    if not (named or _has_a_dock(scene)) and (an_app or not _has_a_wallpaper(scene)) and texts[1:]:
        return 1 - FAIR, "it has no dock and no app's icon"
    # A widget may have a longer text.
    labels = len(texts) <= _MOST_LABELS and wordy <= _ON_WIDGETS
    if named and labels and _has_a_dock(scene) and _has_a_wallpaper(scene):
        return GOOD, "it has apps on a wallpaper, and a dock"
    return UNKNOWN


def _car_home(scene: Scene, texts: list[Passage]) -> Sign:
    """Know a head unit's home screen by a few tiles for its main functions, across the page."""
    middle = scene.frame.grown(-scene.frame.width // 12, -scene.frame.height // 6)
    tiles = [one for one in texts if middle.contains(*one.box.centre)]
    names = {one: scene.text.read(one.first.box).text for one in tiles}
    tiles = [one for one in tiles if lexicon().has("CAR_FUNCTION", names[one])]
    if len({names[one] for one in tiles}) < _MAIN_FUNCTIONS or len(texts) > _MOST_LABELS:
        return UNKNOWN
    across = Box.around(one.box for one in tiles).width > scene.frame.width / 3
    named = any(one.first.role is Role.TITLE for one in texts) or app_list(scene)[0] >= GOOD
    # A picker of sources or shortcuts has such tiles too.
    asks = any(lexicon().occurs(it, one.text) for one in texts for it in ("CHOOSING", "BACK"))
    plain = not named and not asks and not scene.page.of_kind(*TOGGLES, Kind.SLIDER)
    return (GOOD, "it has tiles for the main functions") if across and plain else UNKNOWN


def _is_a_caption(scene: Scene, text: Passage) -> bool:
    x, over = text.box.centre[0], text.box.top - 2 * text.box.height
    return any(one.box.contains(x, over) for one in scene.page.of_kind(Kind.ICON, Kind.PICTURE))


def _has_a_dock(scene: Scene) -> bool:
    frame = scene.frame
    icons = [one.box for one in scene.page.of_kind(Kind.ICON, Kind.PICTURE)]
    low = [box for box in icons if box.top > _OVER_THE_DOCK * frame.height]
    large = [box for box in low if frame.width / 12 < box.height < frame.width / 5]
    bare = [box for box in large if not _is_captioned(scene, box)]
    return any(sum(same_row(one, other) for other in bare) > 1 for one in bare)


def _is_captioned(scene: Scene, icon: Box) -> bool:
    under = icon._replace(top=icon.bottom, bottom=icon.bottom + icon.height // 2)
    return any(one.box.overlaps(under) for one in worded_texts(scene))


def _has_a_wallpaper(scene: Scene) -> bool:
    colours = scene.pixels[::16, ::16].reshape(-1, 3) // 16
    counts = np.unique(colours, axis=0, return_counts=True)[1]
    return bool(counts.max() < _PLAINEST * len(colours))
