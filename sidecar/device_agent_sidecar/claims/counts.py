"""Makes the statements that count things."""

from dataclasses import replace

from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import Form, InArea, Statement, Subject, Unchecked, Wording
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.states import (
    STATE_WORDS,
    in_state,
    state_said,
)
from device_agent_sidecar.claims.targets import as_label, text_target
from device_agent_sidecar.claims.terminals import Names, NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.values import (
    tally,
)
from device_agent_sidecar.claims.vocabulary import Comparison, Role

MORE_THAN_THERE = ("COLOUR", "BLINKS", "BLANK", "RANK", "value")
COUNTING = ("TIMES", "COUNT")
# Nobody counts more than this by eye, so a larger number is written on the screen.
_MOST_ON_A_SCREEN = 60


def counted(saying: Saying, target: Subject) -> Statement:
    """Count things that are there or in a state, and say no more of them."""
    says = saying.says
    source = says if says.first(*COUNTING) else saying.thing
    count = int(source.meaning_of("TIMES") or source.meaning_of("COUNT"))
    comparison = Comparison(source.meaning_of("COMPARE") or "=")
    if says.first(*MORE_THAN_THERE, "HIDDEN", "OPEN") or target.every or target.rank:
        raise NotUnderstoodError("it counts things and also says more of them")
    if saying.negated and says is not source and says.first("NOT"):
        raise NotUnderstoodError('a count with "not" can be read in two ways')
    if saying.sentence.is_a("A_FEW", source.first("COUNT")):
        comparison = Comparison.AT_LEAST
    if kept := _kept_by_its_owner(saying):
        return kept
    if count > _MOST_ON_A_SCREEN and target.form is Form.ELEMENT and source is not says:
        label = replace(
            as_label(saying.sentence, saying.body), noun=Role.TEXT, places=target.places
        )
        return tally(saying, label, comparison, source.every("COUNT")[0])
    cards = saying.sentence.is_a("CARDS", saying.body.first("NOUN"))
    if cards and target.name == Role.ITEM and not target.sort:
        target = replace(target, sort="cards")
    if InArea("grid") in target.places and saying.sentence.is_a("ROWS", saying.body):
        target = replace(target, places=(*target.places, InArea("each column")))
    if target.sort and not _names_every_entry(target.sort):
        some_only = Unchecked(f"that are {target.sort}", is_a_place=False)
        target = replace(target, places=(*target.places, some_only))
    if source is says:
        # A label "Custom options" does not show how many there are.
        target = replace(target, literal="")
    unmeasured = (
        source is not says and not saying.thing.first("MEASURE") and not says.first(*STATE_WORDS)
    )
    if _is_tallied(saying, target) and (source is not says or says.first("MEASURE")):
        return tally(saying, target, comparison, source.every("COUNT")[0])
    if unmeasured and target.wording is Wording.NAME and not target.noun:
        # A heading "Message" does not show that "there is 1 Message".
        return model.Present(replace(target, name=target.literal, wording=Wording.DESCRIPTION))
    some = ("ARTICLE_ONE", "ONE") if source.first("OF_THEM") else ("ARTICLE_ONE",)
    only = saying.clause.first("ONLY_HAS") or source.first("ONLY", "EXACT")
    if (
        count == 1
        and not only
        and any(saying.sentence.is_a(k, source.first("COUNT")) for k in some)
    ):
        comparison = Comparison(source.meaning_of("COMPARE") or ">=")
    elif count == 1 and saying.negated and source is not says and not source.first("COMPARE"):
        raise NotUnderstoodError('"not one" may mean none, or more than one')
    if says.first(*STATE_WORDS) and state_said(saying) != ("offered", True):
        return counted_in_state(saying, target, comparison, count)
    return model.Counted(saying.visible(target), comparison, count)


def _names_every_entry(sort: str) -> bool:
    """Tell 设备 from 已连接设备, which may be only some of a list."""
    narrowing = ("STATE", "COLOUR", "NOT", "ADVERB", "MODAL", "OWNS")
    words = Sentence(sort, Names())
    narrowed = words.has_grammar(0, len(words.tokens), *narrowing) or words.is_negative
    return not (has_han(sort) and narrowed)


def _kept_by_its_owner(saying: Saying) -> Statement | None:
    """Read "Camera has 197 files" as the value in Camera's row."""
    owner = next(
        filter(None, (place.first("owner") for place in saying.clause.every("place"))), None
    )
    name = owner and owner.first("QUOTE", "BARE")
    if not name or not saying.sentence.is_a("KEPT", saying.body) or saying.thing.first("COMPARE"):
        return None
    label = text_target(saying.sentence, name, noun=Role.ITEM)
    if label.name.islower() or has_han(label.name):
        return None
    if saying.negated:
        raise NotUnderstoodError('a count with "not" can be read in two ways')
    words = f"{saying.thing.meaning_of('COUNT')} {saying.sentence.words(saying.body)}"
    return model.HasValue(label=label, value=Subject(name=words, wording=Wording.DESCRIPTION))


def _is_tallied(saying: Saying, target: Subject) -> bool:
    """Things that cannot be counted may have their number written beside their name."""
    described = target.form is Form.TEXT and target.wording is Wording.DESCRIPTION
    return described and not target.noun and not saying.says.first(*STATE_WORDS)


def counted_in_state(
    saying: Saying, target: Subject, comparison: Comparison, count: int
) -> Statement:
    """Count the things that are in the state which a saying gives."""
    word, affirmed = state_said(saying)
    statement, _ = in_state(saying, target, word)
    if not isinstance(statement, model.InState) or statement.target.form is Form.TEXT:
        raise NotUnderstoodError(f"the pre-check cannot count the states of {target.called}")
    return model.Counted(statement.target, comparison, count, statement.state, affirmed)


def count_written(saying: Saying) -> Statement:
    """Read "the number of words is 5" as a label and its value."""
    thing, says = saying.thing, saying.says
    first = (thing.first("NUMBER_OF") or saying.body).start
    last = (thing.first("NUMBER_OF_AFTER") or saying.body).end
    label = text_target(saying.sentence, Phrase("BARE", first, last))
    label = replace(label, wording=Wording.DESCRIPTION, places=saying.places)
    comparison = Comparison(says.meaning_of("COMPARE") or "=")
    return replace(tally(saying, label, comparison, says.every("COUNT")[0]), tally=False)
