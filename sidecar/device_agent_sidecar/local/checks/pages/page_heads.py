"""Finds the texts that head a page, and passes a page whose name they give in other words."""

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_column
from device_agent_sidecar.local.checks.pages.headlines import (
    FIRST_ROW,
    headlines_of,
    uncovered_texts,
)
from device_agent_sidecar.local.checks.pages.page_topics import PageName
from device_agent_sidecar.local.checks.pages.title_check import title_chance
from device_agent_sidecar.local.checks.structure.field_search import find_fields
from device_agent_sidecar.local.checks.structure.lists import (
    lists_of,
    looks_like_a_list,
    tab_bars_of,
)
from device_agent_sidecar.local.checks.structure.page_signs import has_few_texts
from device_agent_sidecar.local.reading.flaws import flaw_of
from device_agent_sidecar.local.screen.passages import Passage
from device_agent_sidecar.local.screen.player import may_have_a_player
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Kind, Layer, Role


def may_head(scene: Scene, text: Passage) -> bool:
    """Tell whether a text is at all like a page's name: a heading, a tab, or among the first."""
    first = text.first
    named = first.chance(Role.TITLE, Role.HEADING) > POSSIBLE or first.chance(Bar.NONE) < LEANING
    return named or text.box.bottom < FIRST_ROW * scene.frame.height


def heads_of(scene: Scene) -> list[Passage]:
    """Return the sure title with its subtitle, the selected tabs, and the leading heading."""
    page, texts = scene.page, uncovered_texts(scene)
    titles = [one for one in texts if title_chance(page, one.first) > FAIR]
    subtitles = [one for one in texts if titles and _is_a_subtitle(one, titles[0])]
    tabs = [tab for bar in tab_bars_of(page) for tab in bar]
    chosen = [t for t in texts if t.first in tabs and selection_at(scene, t.first)[0] > FAIR]
    return list(dict.fromkeys([*titles, *subtitles, *chosen, *headlines_of(scene)]))


def by_its_heads(scene: Scene, name: PageName) -> Finding | None:
    """Pass a page whose heads have the words of its name, and no other that matters."""
    wanted = name.spelt.loosely()
    heads = [one for one in heads_of(scene) if _says_no_more(one, name)]
    said = gist_of(" . ".join(one.text for one in heads)).loosely()
    if not (heads and wanted.words) or said.lacks(wanted) or wanted.moods:
        return None
    if {*said.without("IN_A_HEADING").tenses} != {*wanted.tenses}:
        return None
    if not said.has_in_order(wanted) or not all(_holds(scene, said, it) for it in name.holds):
        return None
    if any(flaw_of(scene, scene.text.read(one.first.box)) for one in heads):
        return None
    seen = " and ".join(dict.fromkeys(f'"{one.text}"' for one in heads))
    boxes = tuple(one.box for one in heads)
    return Finding(truth=GOOD, seen=f"the page is headed {seen}", boxes=boxes)


def _says_no_more(head: Passage, name: PageName) -> bool:
    """Tell whether a heading adds nothing to a page's name.

    "Choose your language" heads the language page, but "Keyboard language" may not.
    """
    wanted, said = name.spelt.loosely(), head.gist.loosely()
    held = [w for w in said.words if lexicon().meaning("PAGE_WITH", w.written) in name.holds]
    spare = [word for word in wanted.lacks(said) if word not in held]
    harmless = all(lexicon().has("IN_A_HEADING", word.written) for word in spare)
    plain = head.gist.moods <= {"question", "need"}
    # "Screen lock" is not "Lock screen".
    mine = [word.written for word in said.words if word not in spare]
    turned = len(mine) > 1 and mine[::-1] == [word.written for word in wanted.words]
    return harmless and plain and not turned and len(spare) < len(head.gist.words)


def _holds(scene: Scene, said: Gist, what: str) -> bool:
    spelt = (lexicon().meaning("PAGE_WITH", word.written) for word in said.words)
    asked = (lexicon().meaning("PAGE_FOR", word.written) for word in said.words)
    # "What's your email?" heads a field or a choice that the screen model may have missed.
    asks = what in ("entry", "choice") and "question" in said.moods
    return asks or what in (*spelt, *asked) or page_holds(scene, what)


def page_holds(scene: Scene, what: str | None) -> bool:
    """Tell whether a page has controls, a list or a field. A player may be headed "Radio" too."""
    page = scene.page
    if what == "controls":
        in_a_menu = any(bar[0].bar is Bar.SIDE for bar in tab_bars_of(page))
        settable = in_a_menu or page.of_kind(Kind.SLIDER) or page.of_kind(Kind.FIELD)
        return bool(page.of_kind(*TOGGLES) or (settable and not may_have_a_player(scene)))
    if what in ("list", "choice"):
        # The fields of a form stand in a column too.
        hints = [one for one in page.of_kind(Kind.TEXT) if one.role is Role.HINT]
        lists = (rows for rows in lists_of(page) if looks_like_a_list(rows))
        plain = (it for it in lists if not any(hint.box.top > it[0].box.top for hint in hints))
        return any(plain) and page.opened[Layer.KEYBOARD] < UNCLEAR
    if what == "entry":
        return any(one.probability >= GOOD for one in find_fields(scene, "").sightings)
    if what == "words":
        return has_few_texts(scene) and not page.of_kind(*TOGGLES, Kind.SLIDER, Kind.FIELD)
    return what == "anything"


def _is_a_subtitle(text: Passage, title: Passage) -> bool:
    under = (
        same_column(text.box, title.box) and 0 <= text.box.top - title.box.bottom < title.box.height
    )
    return under and text.first.bar is Bar.APP and text.first.role is Role.DETAIL
