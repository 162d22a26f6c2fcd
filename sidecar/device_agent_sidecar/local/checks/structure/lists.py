"""Finds the lists and tab bars of a page."""

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Near, Subject
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.evidence.calibration import GROUPS, calibrated
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.choices import options_of
from device_agent_sidecar.local.checks.basics.neighbours import aligned, same_row
from device_agent_sidecar.local.screen import terms
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Tie
from device_agent_sidecar.local.screen.text_fields import drawn_fields


def tab_bars_of(page: Page) -> list[list[Element]]:
    """Return the tabs of each tab bar or side navigation."""
    return [g for g in page.groups() if len(g) > 1 and _mean(g, Bar.TABS, Bar.SIDE) > UNCLEAR]


def lists_of(page: Page) -> list[list[Element]]:
    """Return the rows or tiles of each list or grid."""
    groups = [group for group in page.groups() if len(group) > 1]
    menus = [g for g in groups if g[0].kind is Kind.TEXT and _is_a_column(g)]
    return [g for g in groups if _mean(g, terms.Role.LABEL) > UNCLEAR] or menus


def looks_like_a_list(members: list[Element]) -> bool:
    """Two labels may be a form or a pair of buttons, and a single row a bar."""
    return len(members) > 2 and not all(same_row(one.box, members[0].box) for one in members)


def list_under(page: Page, heading: Element) -> list[Element]:
    """Return the rows of the list that a title or heading names, or none."""
    lists = [rows for rows in lists_of(page) if rows[0].box.top >= heading.box.bottom]
    lists = [rows for rows in lists if rows[0].layer is heading.layer]
    if not lists or heading.chance(terms.Role.HEADING, terms.Role.TITLE) < LEANING:
        return []
    between = (
        one
        for one in page.of_kind(Kind.TEXT)
        if heading.box.bottom <= one.box.top < lists[0][0].box.top
    )
    return [] if any(one.role is terms.Role.HEADING for one in between) else lists[0]


def cohesion(page: Page, members: list[Element]) -> float:
    """Return the chance that a group has exactly these members."""
    doubts = []
    for one in page.elements:
        others = [page.tie(one, Tie.SIBLING, member) for member in members if member is not one]
        inside = max(others, default=0.0) if one in members else sum(others) / len(others)
        doubts.append(1 - inside if one in members else min(inside, one.chance(Flag.LEAD)))
    return calibrated(GROUPS, 1 - max(doubts))


def _is_a_column(group: list[Element]) -> bool:
    stacked = all(aligned(one.box, group[0].box) for one in group)
    return stacked and len(group) > 2 and _mean(group, terms.Role.BUTTON) < UNCLEAR


def _mean(group: list[Element], *wanted: Bar | terms.Role) -> float:
    return sum(one.chance(*wanted) for one in group) / len(group)


def names_entries(sort: str) -> bool:
    """Tell whether a word is one for the entries of any list, and not for some of them."""
    return any(lexicon().has(kind, sort) for kind in ("ENTRY", "GENERIC", "NOUN"))


def names_all(scene: Scene, sort: str) -> bool:
    """Tell whether a word is one for all of a page's entries, as its title may show."""
    first = lexicon().trimmed(sort, before="", after="ENTRY")
    return names_entries(sort) or any(shows_what_it_lists(scene, it) for it in {sort, first})


def may_be_only_some(scene: Scene, target: Subject) -> bool:
    """Tell whether a count may be of a part of a list, as of the "colours" among four rows.

    One word for what is under a heading is for all of that.
    """
    headed = any(isinstance(it, Near) and it.relation is Relation.WITH for it in target.places)
    whole = headed and len(gist_of(target.sort).words) == 1
    return bool(target.sort) and not whole and not names_all(scene, target.sort)


def shows_what_it_lists(scene: Scene, sort: str) -> bool:
    """Tell whether a page's title, its open tab or its search field shows what its entries are."""
    searched = lexicon().has("FOUND_BY_SEARCHING", sort) and any(
        one.input.text and one.chance >= GOOD and one.input.box.bottom < scene.frame.height / 5
        for one in drawn_fields(scene)
    )
    sort = lexicon().trimmed(sort, before="", after="KINDS_OF")
    texts, sign = passages_of(scene), lexicon().meaning("LISTED_WITH", sort)
    heads = [one.gist for one in texts if one.first.role is terms.Role.HEADING]
    headed = len(heads) == 1 and bool(gist_of(sort).words) and not heads[0].lacks(gist_of(sort))
    signed = bool(sign) and any(lexicon().occurs(sign or "", one.text) for one in texts)
    named = headed or is_titled(scene, sort) or open_tab_about(scene, sort) is not None
    return searched or named or signed or len(options_of(sort, texts)) > 1


def open_tab_about(scene: Scene, sort: str) -> Element | None:
    """Return the selected tab or entry of the side menu, if it has some words."""
    wanted = gist_of(sort)
    tabs = (one for one in passages_of(scene) if one.first.chance(Bar.TABS, Bar.SIDE) > UNCLEAR)
    named = (one.first for one in tabs if wanted.words and not one.gist.lacks(wanted))
    return next((one for one in named if selection_at(scene, one)[0] > LEANING), None)


def is_titled(scene: Scene, words: str) -> bool:
    """Tell whether a page's title has some words."""
    wanted = gist_of(words)
    titles = (one.gist for one in passages_of(scene) if one.first.role is terms.Role.TITLE)
    return any(wanted.words and not it.lacks(wanted) for it in titles)
