"""Makes the statements that count things."""

from dataclasses import replace

from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.model import Form, Statement, Subject, Wording
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.states import (
    STATE_WORDS,
    in_state,
    state_said,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.values import (
    tally,
)
from device_agent_sidecar.claims.vocabulary import Comparison

MORE_THAN_THERE = ("COLOUR", "BLINKS", "BLANK", "RANK", "value")
COUNTING = ("TIMES", "COUNT")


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
    if source is says:
        # A label "Custom options" does not show how many there are.
        target = replace(target, literal="")
    unmeasured = (
        source is not says and not saying.thing.first("MEASURE") and not says.first(*STATE_WORDS)
    )
    if source is not says and _is_tallied(saying, target):
        return tally(saying, target, comparison)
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
