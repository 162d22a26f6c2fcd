"""Says what else a page may be called, and when a missing name rules a page out."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import synonyms_of, translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject, Wording
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, UNCLEAR
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.pages.page_heads import page_holds
from device_agent_sidecar.local.checks.pages.title_check import (
    title_chance,
    titles_of,
)
from device_agent_sidecar.local.checks.structure.lists import tab_bars_of
from device_agent_sidecar.local.screen.passages import (
    labels_like,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Flag, Kind


def other_names(scene: Scene, target: Subject) -> list[tuple[str, bool]]:
    """List what else a page may be called, each with whether such a title is enough to pass."""
    if target.wording is Wording.QUOTED:
        return []
    name = lexicon().trimmed(target.name, before="", after="PAGE_NOUN")
    short, rest = (
        lexicon().trimmed(name, before="", after="PAGE_WITH"),
        lexicon().ending("PAGE_WITH", name),
    )
    names = (
        {name: True}
        # A field of that name says nothing against a page for entering it.
        if short == name or rest == "entry"
        else {name: True, short: page_holds(scene, rest) or _is_of_settings(short, rest)}
    )
    others = {
        other: enough
        for name, enough in reversed(names.items())
        for other in (name, *translations_of(name), *labels_like(scene, name))
    }
    if rest in ("choice", "entry"):
        # Its title is a request: "Choose your language", "Enter your phone number".
        verb = "ENTERING" if rest == "entry" else "CHOOSING"
        asks = (
            p.text
            for p in passages_of(scene)
            if lexicon().occurs(verb, p.text) and not p.gist.lacks(gist_of(short))
        )
        others |= dict.fromkeys(asks, True)
    return [pair for pair in others.items() if fold(pair[0]) != fold(target.name)]


def _is_of_settings(name: str, rest: str | None) -> bool:
    return rest == "controls" and lexicon().has("ALWAYS_SETTINGS", name)


def names_shown(scene: Scene) -> list[str]:
    """Read the sure title, and the selected tabs."""
    tabs = [tab for bar in tab_bars_of(scene.page) for tab in bar if tab.kind is Kind.TEXT]
    chosen = [tab for tab in tabs if selection_at(scene, tab)[0] > FAIR]
    titles = [one for one in titles_of(scene.page) if title_chance(scene.page, one) > FAIR]
    titles = [title for title in titles if title.has_digit < UNCLEAR]
    return [scene.text.read(name.box).text for name in titles + chosen]


def not_named(finder: Finder, target: Subject, absent: Finding) -> Finding:
    """A page need not show its name, so its absence counts only where another name is shown."""
    scene = finder.scene
    # "The Grid Template screen" names a page, where "the login screen" describes one.
    name = lexicon().trimmed(target.name, before="", after="SETTINGS_OF")
    describes = lexicon().occurs("PAGE_SORT", name) and not name.istitle()
    describes = describes or lexicon().ending("KNOWN_PAGE", name) is not None
    # "Cover art for the track" has a capital only because it begins the sentence.
    known = name.istitle() or name.isupper() or lexicon().has("COMMON_LABEL", name)
    known = known or (name[0].isupper() and name.isascii() and len(name.split()) <= 2)
    if target.wording is not Wording.QUOTED and known and not describes:
        search = finder.search_for(replace(target, name=name, noun="", wording=Wording.NAME))
        absent = absent if search.first() else search.not_found()
    if absent.cause or absent.truth > 1 - FAIR or target.wording is Wording.QUOTED:
        return replace(absent, fails_only=True)
    words, names = names_shown(scene), [name, *synonyms_of(name)]
    names += [] if name.isascii() else re.findall("[A-Za-z][A-Za-z ]+", name)
    # "The vehicle settings" may be all the settings that there are.
    names += (
        ["setting", "设置"] if lexicon().has("VAGUE_TOPIC", name) and name != target.name else []
    )
    behind = [one for one in titles_of(scene.page) if one.chance(Flag.COVERED) > UNCLEAR]
    rivals = words + [scene.text.read(one.box).text for one in behind[:1]]
    if not words or any(_may_mean(word, names) for word in rivals):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"{absent.seen}, but it may be that page")
    return replace(absent, seen=f'{absent.seen}; the page is "{words[0]}"', fails_only=True)


def _may_mean(title: str, names: list[str]) -> bool:
    """Tell whether a title holds a name or is held by it, or is in a script that none is in."""
    comparable = [fold(name) for name in names if name.isascii() == title.isascii()]
    held = any(name in fold(title) or fold(title) in name for name in comparable)
    words = (word for name in names for word in gist_of(name).without("PAGE_SORT").loosely().words)
    translated = title.isascii() != names[0].isascii() and any(
        map(gist_of(title).loosely().has, words)
    )
    return not comparable or held or translated
