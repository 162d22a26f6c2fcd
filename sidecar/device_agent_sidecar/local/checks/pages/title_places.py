"""Knows a title by where it stands, for pages on which the screen model finds none."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.panels import is_an_answer, is_inset
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie

# Type of less than this share of a title's height is not taken for it.
LESSER = 0.85
# Shares of the height, within which a title bar ends and a page's heading begins.
_TOP_BAND, UPPER_PART = 0.15, 0.35


def is_placed_as_a_title(scene: Scene, text: Element) -> bool:
    """Tell whether a text stands where only a title does, and does not read as a button."""
    on_the_page = text.layer is Layer.PAGE and scene.page.opened[Layer.PAGE] > UNCLEAR
    first = is_alone_at_the_top(scene, text) and _is_nothing_else(scene, text)
    placed = on_the_page and (first or _is_centred_at_the_top(scene, text))
    if text.chance(Flag.COVERED) > UNCLEAR or not (placed or _follows_a_back_button(scene, text)):
        return False
    acts = reads_as_an_action(scene.text.read(text.box).text)
    # A cluster has its drive mode there.
    return not (acts or is_an_answer(scene, text) or is_cluster(scene))


def reads_as_an_action(words: str) -> bool:
    """Tell whether words are those of a button that stands where a title may."""
    return any(lexicon().has(kind, words) for kind in ("LEADS_ON", "BACK", "IN_A_TITLE_BAR"))


def _is_nothing_else(scene: Scene, text: Element) -> bool:
    """Tell whether a page's first text is no entry, tab, hint or button."""
    page = scene.page
    mates = [one for one in page.tied(text, Tie.SIBLING) if one is not text]
    flush = (one for one in mates if abs(one.box.left - text.box.left) < text.box.height / 2)
    in_a_set = any(flush) or any(same_row(one.box, text.box) for one in mates)
    owns = any(one.kind is not Kind.ICON for one, _ in page.belongings(text))
    rivals = any(one.chance(Role.TITLE) > UNCLEAR for one in other_texts(page, text))
    larger = any(LESSER * one.box.height > text.box.height for one in other_texts(page, text)[:1])
    typed = text.chance(Role.HINT, Role.ENTRY, Role.BODY, Bar.STATUS) > UNCLEAR
    # Beside a clock it may be a carrier's name.
    owns = owns or any(
        one.has_digit > UNCLEAR and same_row(one.box, text.box) for one in page.of_kind(Kind.TEXT)
    )
    plated = any(is_inset(scene, one.box) for one in surfaces_under(scene, text.box))
    return not (in_a_set or owns or rivals or larger or typed or plated or text.has_digit > UNCLEAR)


def _follows_a_back_button(scene: Scene, text: Element) -> bool:
    """Tell whether a text shares a row high on the page with only the word "Back" before it."""
    row = [one for one in other_texts(scene.page, text) if same_row(one.box, text.box)]
    before = [one for one in row if one.box.right < text.box.left and one.has_digit < UNCLEAR]
    words = [scene.text.read(one.box).text.strip("<‹ ") for one in before[-1:]]
    middle = abs(text.box.centre[0] - scene.frame.centre[0]) < scene.frame.width / 8
    alone = not any(one.box.left > text.box.right for one in row)
    clear = text.chance(Flag.COVERED, Role.HINT, Role.ENTRY) < UNCLEAR
    high = text.box.bottom < UPPER_PART * scene.frame.height
    return middle and alone and clear and high and any(lexicon().has("BACK", it) for it in words)


def _is_centred_at_the_top(scene: Scene, text: Element) -> bool:
    """Tell whether a text is in the middle of the first row, where no tab stands alone."""
    others, frame = other_texts(scene.page, text), scene.frame
    level = [one for one in others if one.box.top < text.box.bottom]
    centred = abs(text.box.centre[0] - frame.centre[0]) < text.box.height
    at_the_ends = all(
        same_row(one.box, text.box) and abs(one.box.centre[0] - frame.centre[0]) > frame.width / 3
        for one in level
    )
    plain = text.chance(Role.HINT, Role.ENTRY, Role.BODY) < UNCLEAR and text.has_digit < UNCLEAR
    rivals = any(one.chance(Role.TITLE) > UNCLEAR for one in others)
    high = text.box.bottom < _TOP_BAND * frame.height
    return centred and high and at_the_ends and plain and len(level) < 2 and not rivals


def is_alone_at_the_top(scene: Scene, text: Element) -> bool:
    """Tell whether a text begins the first row, and no other word is in that row."""
    level = (one for one in other_texts(scene.page, text) if one.box.top < text.box.bottom)
    worded = any(one.box.width > 2 * one.box.height and one.has_digit < UNCLEAR for one in level)
    # An action or a menu stands at the far end of the row.
    leads = text.box.left < scene.frame.width / 3
    return text.box.bottom < _TOP_BAND * scene.frame.height and leads and not worded


def other_texts(page: Page, text: Element) -> list[Element]:
    """Return the other texts of a text's layer, without those of the status bar."""
    others = [one for one in page.of_kind(Kind.TEXT) if one not in page.lines_of(text)]
    mates = others if is_flat(page) else [one for one in others if one.layer is text.layer]
    return [one for one in mates if one.bar is not Bar.STATUS]


def is_flat(page: Page) -> bool:
    """Tell whether nothing is covered. The network takes a card on such a page for a dialog."""
    return all(
        one.chance(Flag.COVERED, Layer.MENU, Layer.DRAWER) < UNCLEAR for one in page.elements
    )
