"""Checks a number by the words that go with it, where a claim names it in other words."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, Word, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.neighbours import (
    overhead,
    same_row,
    to_the_left,
)
from device_agent_sidecar.local.checks.basics.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.finding.labels import agreed
from device_agent_sidecar.local.checks.structure.columns import is_out_of_step
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.number_settings import is_of_another_day
from device_agent_sidecar.local.checks.values.pairs import Label, adjoining, make_a_pair
from device_agent_sidecar.local.checks.values.value_names import (
    is_spelt_in,
    tie_of,
    whole_name,
)
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

_GENERAL = ("OF_A_VALUE", "AFTER_GAUGE")


def by_its_caption(scene: Scene, claim: HasValue) -> Finding | None:
    """Check "the lowest temperature" on the 27° of "High 34° Low 27°"."""
    name, label = gist_of(whole_name(claim)), claim.label
    if not (claim.amounts and name.words) or claim.tally or label.rank or label.every:
        return None
    families = claim.amounts[-1].family or lexicon().ending("MEASURED_IN", label.name)
    findings = [
        compare(scene, claim, [replace(number.shown, belongs=min(tie, number.shown.belongs))])
        for number in numbers_of(scene)
        if not families or number.quantity.family in ("", *families.split())
        if (tie := _named(scene, number, name))
    ]
    if not findings or None in findings or covering(scene, scene.region):
        return None
    return agreed([finding for finding in findings if finding])


def _named(scene: Scene, number: Number, name: Gist) -> float:
    """Return the chance that a number goes by a name: in its line, cell, row or tile."""
    in_the_name = any(word.written == number.quantity.text for word in name.words)
    current = any(lexicon().has("NOW_ADJECTIVE", word.written) for word in name.words)
    if current and is_of_another_day(scene, number.element.box):
        return 0
    if in_the_name or _is_qualified(number.own_words.strip() or number.caption, name):
        return 0
    if (own := gist_of(number.own_words)).words:
        return CERTAIN * _accounts_for(scene, number, own, name)
    if _heads_of_its_cell(scene, number, name):
        return GOOD
    for one in passages_of(scene):
        label, text = Label(one.first, one.box), number.element
        if one.first is not text and _accounts_for(scene, number, one.gist, name):
            if adjoining(scene, label) == [text] and make_a_pair(scene, label, text):
                return GOOD
            free = not number.caption or not name.lacks(gist_of(number.caption))
            in_step = same_row(one.box, text.box) or not is_out_of_step(scene.page, one.first)
            if free and in_step and (tie := tie_of(scene, text, one)) > LEANING:
                return tie
    return 0


def _heads_of_its_cell(scene: Scene, number: Number, name: Gist) -> bool:
    """Tell whether a name is made of the heads of a number's row and column in a table."""
    box, texts = number.element.box, {one.box: one for one in passages_of(scene)}
    row = [texts[b] for b in to_the_left(box, texts) if texts[b].first.has_digit < UNCLEAR][:1]
    column = [texts[b] for b in overhead(box, texts) if texts[b].first.has_digit < UNCLEAR][:1]
    if not (row and column and sum(same_row(one, column[0].box) for one in texts) > 1):
        return False
    heads = gist_of(f"{row[0].text} . {column[0].text}")
    return not name.lacks(heads) and not _telling(heads.lacks(name), number)


def _accounts_for(scene: Scene, number: Number, caption: Gist, name: Gist) -> bool:
    """Tell whether a caption says no more than a name, and the screen bears out the rest of it."""
    if not (caption.words and caption.moods == name.moods and is_spelt_in(caption, name)):
        return False
    rest = _telling(caption.lacks(name), number)
    return all(_is_written_with(scene, number, word, name) for word in rest)


def _telling(words: list[Word], number: Number) -> list[Word]:
    """Leave out the words that say no more than a number's unit, as "speed" does of 50 km/h."""
    family = number.quantity.family
    # The current time of a song is not its length.
    general = (*_GENERAL, *["NOW_ADJECTIVE"] * (family != "time"))
    return [
        word
        for word in words
        if family not in (lexicon().meaning("TOLD_BY_ITS_UNIT", word.written) or "").split()
        and not any(lexicon().has(sort, word.written) for sort in general)
    ]


def _is_qualified(caption: str, name: Gist) -> bool:
    """A gist drops the small words that make "was $9" and "from $5" no price."""
    spare = {one.key for one in tokenise(caption)} - {one.key for one in tokenise(name.text)}
    return any(lexicon().has("QUALIFIES_A_VALUE", word) for word in spare)


def _is_written_with(scene: Scene, number: Number, word: Word, name: Gist) -> bool:
    """Tell whether a word is in the page's title, or in the label of a number's row or tile."""
    return any(
        one.first.chance(Role.TITLE) > LEANING or tie_of(scene, number.element, one) > FAIR
        for one in passages_of(scene)
        if one.gist.has(word) and not name.lacks(one.gist) and one.first is not number.element
    )
