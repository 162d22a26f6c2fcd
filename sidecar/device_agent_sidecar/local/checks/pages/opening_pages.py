"""Knows the pages that an app shows before its content: a welcome, a tour, a consent, an error."""

import re

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import GOOD
from device_agent_sidecar.local.checks.overlays.paraphrases import BAD_NEWS
from device_agent_sidecar.local.checks.pages.account_pages import account_page, takes_an_account
from device_agent_sidecar.local.checks.pages.page_heads import heads_of
from device_agent_sidecar.local.checks.search.dot_check import find_dots
from device_agent_sidecar.local.checks.structure.lists import tab_bars_of
from device_agent_sidecar.local.checks.structure.page_signs import (
    UNKNOWN,
    Sign,
    has_few_texts,
    labels_of_class,
    lacking,
    says,
)
from device_agent_sidecar.local.screen.page_dots import page_dots_of
from device_agent_sidecar.local.screen.passages import Passage, all_that_is_said, worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role

# A slide has at most so many texts, and a sentence of at least so many words.
_ON_A_SLIDE, _SENTENCE = 8, 3
# How many times as tall as any other text an app's name is.
_LOGO = 1.5


def welcome_page(scene: Scene) -> Sign:
    """Know a welcome page by its greeting, or by offering only to log in and to register."""
    texts, slide = worded_texts(scene), _slide_of(scene)
    greeting = next((one for one in texts[:_SENTENCE] if _greets(one)), None)
    asks = any("question" in one.gist.moods for one in texts[:2])
    if slide and slide[0] > 1 and not says(scene, "WELCOME"):
        return lacking(scene, f"it is page {slide[0]} of {slide[1]}, and has no greeting")
    if asks or tab_bars_of(scene.page) or not has_few_texts(scene):
        return UNKNOWN
    if greeting:
        return GOOD, f'it says "{greeting.sentences[0]}"'
    if _opens_with_its_name(scene, texts):
        return GOOD, f'it has "{texts[0].text}" over a button that leads on'
    short = [one for one in texts[1:] if len(one.gist.words) <= _SENTENCE]
    # "Join Acme" registers, where the page opens with that name.
    unnamed = {one: " ".join(w.written for w in texts[0].gist.lacks(one.gist)) for one in short}
    joins = [
        one
        for one in short
        if "register"
        in (lexicon().meaning("LEADS_ON", it) for it in (one.text.strip(" .!"), unnamed[one]))
    ]
    logs_in = (one for one in short if any(word.sense == "login" for word in one.gist.words))
    ways_in = any(one is not other for one in logs_in for other in joins)
    ways_in = ways_in and not says(scene, "LINKS_ELSEWHERE")
    if ways_in and len(texts) <= _ON_A_SLIDE and not takes_an_account(scene):
        return GOOD, "it only offers to log in or to register"
    return UNKNOWN


def _opens_with_its_name(scene: Scene, texts: list[Passage]) -> bool:
    """Tell whether an upright page has an app's name in its largest type, and a way on."""
    if not texts or scene.frame.width > scene.frame.height or takes_an_account(scene):
        return False
    name, *rest = texts
    large = all(_LOGO * one.first.box.height < name.first.box.height for one in rest)
    unknown = name.gist.words and not name.gist.words[0].known and not name.gist.moods
    free = name.first.bar is Bar.NONE and not says(scene, "PERMISSION")
    return bool(
        large and unknown and free and labels_of_class(scene, "LEADS_ON") & {"start", "next"}
    )


def onboarding_page(scene: Scene) -> Sign:
    """Know a page of a tour by few words, and by its dots or the buttons that lead on."""
    buttons, texts = labels_of_class(scene, "LEADS_ON"), worded_texts(scene)
    leads_on = "start" in buttons or buttons >= {"next", "skip"}
    slide = _slide_of(scene)
    if not (buttons or page_dots_of(scene) or has_few_texts(scene)) and tab_bars_of(scene.page):
        return lacking(scene, "it has tabs and many texts, and nothing that leads on")
    hints = any(one.role is Role.HINT for one in scene.page.elements)
    if hints or scene.page.of_kind(Kind.FIELD) or not has_few_texts(scene):
        return UNKNOWN
    if leads_on and (slide or not tab_bars_of(scene.page)):
        return GOOD, "it has few words, and a button that leads on"
    explains = any(len(one.gist.words) > _SENTENCE for one in texts)
    upright = scene.frame.height > scene.frame.width
    is_a_slide = slide and explains and upright and (buttons or len(texts) <= _ON_A_SLIDE)
    return (
        (GOOD, "it is one slide of several")
        if is_a_slide and not tab_bars_of(scene.page)
        else UNKNOWN
    )


def is_a_step(scene: Scene) -> bool:
    """Tell whether a page only explains one thing, over a button."""
    texts = worded_texts(scene)
    explains = any(len(one.gist.words) > _SENTENCE for one in texts)
    ends = any(one.first.role is Role.BUTTON for one in texts[-2:])
    return explains and ends and len(texts) <= _ON_A_SLIDE and not tab_bars_of(scene.page)


def first_pages(scene: Scene) -> Sign:
    """Know a page that is a welcome, or a part of a tour."""
    return max(welcome_page(scene), onboarding_page(scene))


def error_page(scene: Scene) -> Sign:
    """Know a page that is given over to a failure."""
    heads = [one for one in heads_of(scene) if one.gist.moods & {"failed"}]
    if heads and has_few_texts(scene):
        return GOOD, f'it says "{heads[0].text}"'
    said = all_that_is_said(scene)
    bad_news = said.moods & BAD_NEWS or says(scene, "COMPLAINS")
    return UNKNOWN if bad_news else lacking(scene, "it reports no failure")


def gate_of(scene: Scene) -> str:
    """Say how a screen stands before an app's content, or return "" if it may be content."""
    buttons = labels_of_class(scene, "LEADS_ON")
    signs = (account_page(scene, "login"), account_page(scene, "register"), error_page(scene))
    for truth, seen in (*signs, first_pages(scene)):
        if truth >= GOOD:
            return seen
    if tab_bars_of(scene.page) or len(worded_texts(scene)) > 3 * _ON_A_SLIDE:
        return ""
    headings = (one for one in worded_texts(scene) if one.first.role is Role.HEADING)
    if has_few_texts(scene) and any("failed" in one.gist.moods for one in headings):
        return "it reports a failure"
    if "agree" in buttons and says(scene, "TERMS"):
        return "it asks for consent"
    if "skip" in buttons and has_few_texts(scene):
        return "it offers to be skipped"
    asks = any(lexicon().occurs("PERMISSION", one.text) for one in heads_of(scene))
    return "it asks for a permission" if asks and len(worded_texts(scene)) <= _ON_A_SLIDE else ""


def _greets(text: Passage) -> bool:
    exclaimed = re.split("[!！]", text.text)[0].strip()
    return lexicon().occurs("GREETING", text.text) or lexicon().has("WELCOME", exclaimed)


def _slide_of(scene: Scene) -> tuple[int, int] | None:
    """Return the number of the open page, and how many there are."""
    dots = find_dots(scene)
    if dots.thoroughness < GOOD:
        return None
    row = page_dots_of(scene)[0]
    return row.dots.index(row.active) + 1, len(row.dots)
