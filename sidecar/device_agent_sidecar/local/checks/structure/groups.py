"""Finds the entries of the one list or tab bar that a claim speaks of."""

from statistics import median

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import LISTS, InArea, Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import in_reading_order
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.false_lists import (
    are_all_entries,
    are_no_entries,
    overlooked,
)
from device_agent_sidecar.local.checks.structure.lists import (
    cohesion,
    lists_of,
    looks_like_a_list,
    names_entries,
    open_tab_about,
    tab_bars_of,
)
from device_agent_sidecar.local.checks.structure.numbering import numbered_entries
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.cells import bottom_bar_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Kind, Layer, Tie

_AT_THE_BOTTOM = (InArea("bottom bar"), InArea("navigation bar"), InArea("bottom"))


def find_entries(scene: Scene, target: Subject, zones: list[Zone]) -> Search:
    """Find the tabs, or the rows. Where the places leave several lists, none is sure."""
    page = scene.page
    if icons := _of_the_bottom_bar(scene, target):
        found = (
            Sighting(box=one.box, probability=GOOD, name=f"one {target.name}") for one in icons
        )
        return Search(sightings=tuple(found), thoroughness=GOOD)
    if target.name == Noun.ICON:
        return Search(sightings=(), thoroughness=LEANING)
    groups = tab_bars_of(page) if target.name == Noun.TAB else lists_of(page)
    groups = [
        group
        for group in groups
        if all(median(zone.admits(one.box) for one in group) > UNCLEAR for zone in zones)
    ]
    groups = [group for group in groups if group[0].layer is not Layer.KEYBOARD]
    if target.name == Noun.TAB and not zones:
        # Beside a strip of words, a rail of icons is not "the tabs".
        groups = [it for it in groups if not all(map(is_a_symbol, it))] or groups
    in_front = [group for group in groups if group[0].layer is not Layer.PAGE]
    # "The apps" may be those behind an open menu.
    groups = in_front if in_front and not target.sort else groups
    # A few buttons or chips beside a long list do not make it unclear which list is meant.
    longest = max(map(len, groups), default=0)
    groups = [group for group in groups if len(group) > 2 or longest <= 2]
    sure = len(groups) == 1 and not overlooked(scene, groups[0])
    if sure and target.name == Noun.TAB:
        sure = _is_a_tab_bar(scene, groups[0])
    elif sure:
        unnamed = not target.sort and set(target.places) <= LISTS
        sure = are_all_entries(page, groups[0]) and (looks_like_a_list(groups[0]) or not unnamed)
        sure = sure and not are_no_entries(scene, groups[0])
        sure = sure and not _may_mean_another(scene, target, groups[0])
    if not sure and target.name == Noun.ITEM and (rows := numbered_list(scene, target.sort)):
        found = (Sighting(box=one.box, probability=STRONG, name="one item") for one in rows)
        return Search(sightings=tuple(found), thoroughness=GOOD)
    sightings = [
        Sighting(box=one.box, probability=chance, name=f"one {target.name}")
        for group in groups
        for chance in [cohesion(page, group) if sure else UNCLEAR]
        for one in in_order(page, group)
    ]
    return Search(sightings=tuple(sightings), thoroughness=GOOD if sure else LEANING)


def numbered_list(scene: Scene, sort: str) -> list[Element]:
    """Return the entries of a list that numbers them, if the page has no other list."""
    if not (entries := numbered_entries(scene, from_any=True)) or (
        sort and not names_entries(sort)
    ):
        return []
    box = Box.around(one.box for one in entries)
    tab = open_tab_about(scene, sort)
    rivals = (one for one in page_lists(scene) if len(one.cells) > 2 and tab not in one.members)
    return entries if all(one.box.overlaps(box) for one in rivals) else []


def _of_the_bottom_bar(scene: Scene, target: Subject) -> list[Element]:
    """Return the icons of the bottom bar, if a claim is about what that bar has."""
    if target.sort or len(target.places) != 1 or target.places[0] not in _AT_THE_BOTTOM:
        return []
    icons = bottom_bar_of(scene.page, scene.frame)
    inside = all(scene.region.contains(*one.box.centre) for one in icons)
    return (
        icons
        if icons and inside and (target.name != Noun.TAB or _is_one_chosen(scene, icons))
        else []
    )


def _is_one_chosen(scene: Scene, icons: list[Element]) -> bool:
    """A row of buttons has like cells too, but the open tab stands out."""
    return any(selection_at(scene, one)[0] > LEANING for one in icons)


def _may_mean_another(scene: Scene, target: Subject, members: list[Element]) -> bool:
    """An open menu does not list "the files", and "the menu" may be the one at the side."""
    if target.sort:
        generic = any(lexicon().has(kind, target.sort) for kind in ("GENERIC", "NOUN"))
        return members[0].layer is Layer.MENU and not generic
    menus = [bar for bar in tab_bars_of(scene.page) if looks_like_a_list(bar) and bar != members]
    worded = any(
        all(one.kind is Kind.TEXT and not is_a_symbol(one) for one in bar) for bar in menus
    )
    return worded and set(target.places) <= LISTS


def _is_a_tab_bar(scene: Scene, members: list[Element]) -> bool:
    """A dock, a gear selector and a clock beside a temperature stand in line too."""
    texts = [scene.text.read(one.box).text for one in members if one.kind is Kind.TEXT]
    words = sum(sum(map(str.isalpha, text)) > 1 for text in texts)
    page = scene.page
    # Words that each go with another text are the captions of readings.
    captions = sum(len(_texts_with(page, one)) > 1 for one in members)
    return (
        words == len(members) >= 2 * captions
        # An open menu may hide a tab.
        and page.opened[Layer.MENU] < UNCLEAR
        and all(one.chance(Bar.TABS, Bar.SIDE) > FAIR for one in members)
        and any(selection_at(scene, one)[0] > GOOD for one in members)
    )


def _texts_with(page: Page, member: Element) -> list[Element]:
    return [one for one in page.tied(member, Tie.ITEM) if one.kind is Kind.TEXT]


def in_order(page: Page, members: list[Element]) -> list[Element]:
    """Return elements in reading order. Rows on a mirrored page run from the right."""
    mirrored = page.mirrored > UNCLEAR
    by_box = {
        one.box._replace(left=-one.box.right, right=-one.box.left) if mirrored else one.box: one
        for one in members
    }
    return [by_box[box] for box in in_reading_order(by_box)]
