"""What `lint` says of a claim: how it reads, and wording that would need no model."""

from collections.abc import Iterator

from device_agent_protos.v1.judge_pb2 import LintResponse
from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.model import (
    Form,
    Near,
    Subject,
    Unchecked,
    Unparsed,
    Wording,
)
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.claims.tokens import Shape, has_han, tokenise
from device_agent_sidecar.local.checks.dispatch import kind_of


def advise(text: str, names: Names) -> LintResponse.Advice:
    claim = parse(text, names)
    if isinstance(claim, Unparsed):
        return LintResponse.Advice(reading=claim.why, suggestions=_rewordings(text, claim))
    statements = list(model.statements_in(claim))
    obstacles = [note for statement in statements for note in _obstacles(statement, names)]
    return LintResponse.Advice(
        local=not obstacles,
        kind=kind_of(claim),
        reading=str(claim),
        suggestions=dict.fromkeys([*obstacles, *(n for s in statements for n in _hints(s))]),
    )


def _rewordings(text: str, claim: Unparsed) -> Iterator[str]:
    if claim.remedy:
        yield claim.remedy
    chinese = has_han(text)
    quoted = [
        token.text for token in tokenise(text) if token.shape is Shape.QUOTATION and token.text
    ]
    if chinese:
        form = "页面上没有“{}”" if claim.negative else "页面显示“{}”"
    else:
        form = '"{}" is not visible' if claim.negative else '"{}" is visible'
    if quoted:
        yield f"if the text is what matters: {form.format(quoted[0])}"
    elif not claim.remedy:
        yield f"quote a text that shows it: {form.format('…' if chinese else '...')}"


def _target_of(statement: model.Statement) -> Subject | None:
    return (
        statement.label
        if isinstance(statement, model.HasValue)
        else getattr(statement, "target", None)
    )


def _obstacles(statement: model.Statement, names: Names) -> Iterator[str]:
    """What bars a local pass on any screen."""
    target = _target_of(statement)
    places = (
        statement.places
        if isinstance(statement, model.Showing)
        else target.places
        if target
        else ()
    )
    for place in places:
        if isinstance(place, Unchecked):
            yield f'leave out "{place.words}", or make that place a region of the profile'
    if isinstance(statement, model.MatchesBaseline) and statement.name not in names.references:
        yield f'make the baseline "{statement.name}" with `device_agent reference approve`'


def _hints(statement: model.Statement) -> Iterator[str]:
    """What bars one on some screens."""
    target = statement.about if isinstance(statement, model.Showing) else _target_of(statement)
    if target is None or target.form is not Form.TEXT:
        return
    if target.wording is Wording.DESCRIPTION and not getattr(statement, "gauge", ""):
        yield f"if {target.called} is a text, quote it: bare, its absence proves nothing"
    for place in target.places:
        if isinstance(place, Near) and place.anchor.wording is Wording.DESCRIPTION:
            yield f"a pass needs the text {place.anchor.called} on the screen too"
