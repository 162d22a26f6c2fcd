"""Checks a value in the row, the card or the table's cell of the thing that a claim names."""

import re
from collections import Counter
from dataclasses import replace

from device_agent_sidecar.claims.dates import dates_in
from device_agent_sidecar.claims.gist import Gist, Word, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue, Near, Place, Readout, Within
from device_agent_sidecar.claims.tokens import tokenise
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.neighbours import same_column, same_row
from device_agent_sidecar.local.checks.basics.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.finding.labels import agreed
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Tie

# In words: how much longer than its name the label of an item may be.
_MORE_WORDS = 2


def in_its_item(scene: Scene, claim: HasValue) -> Finding | None:
    """Check "the price of Blue Tulips" among the numbers that stand with "Blue Tulips"."""
    name = whole_name(claim)
    if not (claim.amounts and name) or claim.tally or claim.label.rank or claim.label.every:
        return None
    wanted = gist_of(name).without("OF_A_VALUE")
    anchors = _anchors(scene, wanted)
    findings = [_at_anchor(scene, claim, wanted, anchor) for anchor in anchors]
    if not findings or None in findings or covering(scene, scene.region):
        return None
    return agreed([finding for finding in findings if finding])


def whole_name(claim: Readout) -> str:
    """Join the label and what the claim puts it under. Any other place gives no name."""
    owners = [_owner(place) for place in claim.label.places]
    named = claim.label.form is Form.TEXT and all(owners)
    return " . ".join([*owners, claim.label.name]) if named else ""


def _owner(place: Place) -> str:
    if isinstance(place, Near) and place.relation is Relation.WITH:
        owner = place.anchor
    elif isinstance(place, Within):
        owner = place.holder
    else:
        return ""
    name = owner.literal if owner.rank else owner.name
    return name if owner.form is Form.TEXT and not owner.places else ""


def _anchors(scene: Scene, wanted: Gist) -> list[Passage]:
    """Return the labels that have the most of a name, and little else."""
    shares = {}
    for one in passages_of(scene):
        words = label_in(one.text).words
        spare = wanted.lacks(label_in(one.text))
        whole = not one.gist.lacks(wanted) and len(spare) <= _MORE_WORDS
        if words and (whole or not spare) and one.gist.moods == wanted.moods:
            shares[one] = len(wanted.words) - len(one.gist.lacks(wanted))
    # "Starts at" stands in every row, and the row's name in one.
    counts = Counter(label_in(one.text).words for one in shares)
    scores = {
        one: (-counts[label_in(one.text).words], share) for one, share in shares.items() if share
    }
    return [one for one, score in scores.items() if score == max(scores.values())]


def label_in(text: str) -> Gist:
    """Return a text's words before any number or bracket."""
    return gist_of(re.split(r"[(（:：]|(?<=\s)[-+$€£¥\s]*\d", text)[0])


def _at_anchor(scene: Scene, claim: HasValue, wanted: Gist, anchor: Passage) -> Finding | None:
    rest = anchor.gist.lacks(wanted)
    numbers = [n for n in numbers_of(scene) if _is_like(n, claim) and not _is_named(n, wanted)]
    head = [word for word in rest if not _is_its_measure(word, claim)] or rest
    cells = [n for n in numbers if head and _is_in_the_cell(scene, n, anchor, head)]
    own = [n for n in numbers if tie_of(scene, n.element, anchor) > LEANING]
    captioned = [n for n in own if rest and all(_captions(scene, n, word) for word in rest)]
    # What else the claim says of the value must be written with it, or follow from its unit.
    accounted = bool(cells or captioned) or all(_is_its_measure(word, claim) for word in rest)
    label = label_in(anchor.text)
    is_a_name = not any(word.known for word in label.words)
    values = cells or captioned or own
    findings = [found for n in values if (found := compare(scene, claim, [n.shown]))]
    if not values or len(findings) < len(values) or not (accounted or is_a_name):
        return None
    tied = bool(cells) or tie_of(scene, values[0].element, anchor) > FAIR
    plain = len(values) == 1 and _adds_nothing(values[0].caption, wanted)
    sure = accounted and tied and plain and is_spelt_in(label, wanted)
    finding = agreed(findings)
    return replace(finding, fails_only=finding.fails_only or not sure)


def _adds_nothing(caption: str, name: Gist) -> bool:
    """A gist drops the small words that make "was $9" and "from $5" no price."""
    spare = {one.key for one in tokenise(caption)} - {one.key for one in tokenise(name.text)}
    qualified = any(lexicon().has("QUALIFIES_A_VALUE", word) for word in spare)
    return not (qualified or name.lacks(gist_of(caption)))


def is_spelt_in(label: Gist, name: Gist) -> bool:
    """Tell whether a name has all the words of a label, in order.

    "Screen lock" is not in "lock screen timeout", nor "From phone" in "files to phone".
    """
    theirs = [word.written for word in name.words]
    places = [theirs.index(word.written) for word in label.words if word.written in theirs]
    alike = {*label.relating} <= {*name.relating, "at"} and {*label.tenses} <= {*name.tenses}
    return alike and places == sorted(places) and not name.lacks(label)


def _is_like(number: Number, claim: HasValue) -> bool:
    wanted = claim.amounts[-1]
    if wanted.family:
        return number.quantity.family == wanted.family
    return not number.quantity.family and not any(dates_in(number.caption))


def _is_named(number: Number, wanted: Gist) -> bool:
    return any(word.written == number.quantity.text for word in wanted.words)


def tie_of(scene: Scene, text: Element, anchor: Passage) -> float:
    """Return the chance that a text is in a label's line, row or tile."""
    page = scene.page
    if text in page.lines_of(anchor.first):
        return CERTAIN
    return max(page.belongs(text, anchor.first), page.tie(text, Tie.ITEM, anchor.first))


def _captions(scene: Scene, number: Number, word: Word) -> bool:
    return gist_of(scene.text.read(number.element.box).text).has(word)


def _is_its_measure(word: Word, claim: HasValue) -> bool:
    return claim.amounts[-1].family in (lexicon().meaning("MEASURE", word.written) or "").split()


def _is_in_the_cell(scene: Scene, number: Number, anchor: Passage, rest: list[Word]) -> bool:
    """Tell whether a number is in a table, where the label and the other words of a name cross."""
    box, texts = number.element.box, passages_of(scene)
    others = (t for t in texts if [w.sense for w in t.gist.words] == [w.sense for w in rest])
    for row, column in (pair for t in others for pair in ((anchor, t), (t, anchor))):
        if same_row(row.box, box) and row.box.right < box.left and same_column(column.box, box):
            between = [
                t
                for t in texts
                if same_column(t.box, column.box) and column.box.bottom <= t.box.top < box.top
            ]
            headed = any(same_row(t.box, column.box) and t is not column for t in texts)
            if (
                column.box.bottom < box.top
                and headed
                and all(t.first.has_digit > UNCLEAR for t in between)
            ):
                return True
    return False
