"""What `lint` says of a claim: how it reads, and wording that would need no model."""

from collections.abc import Iterator

from device_agent_protos.v1.judge_pb2 import LintResponse
from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.model import Form, Subject, Unchecked, Unparsed, Wording
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.claims.tokens import Shape, has_han, tokenise
from device_agent_sidecar.claims.vocabulary import Comparison, Role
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


def _obstacles(statement: model.Statement, names: Names) -> Iterator[str]:
    """Say what bars a local pass on any screen."""
    for part in model.parts_of(statement):
        if isinstance(part, model.Untold) or (isinstance(part, Unchecked) and not part.is_a_place):
            yield "it takes a model to pass this; without one it can only fail"
        elif isinstance(part, Unchecked):
            yield f'leave out "{part.words}", or make that place a region of the profile'
        if isinstance(part, Subject) and _can_only_fail(part, statement):
            yield f"it takes a model to see {part}; without one the claim can only fail"
    if isinstance(statement, model.MatchesBaseline) and statement.name not in names.references:
        yield f'make the baseline "{statement.name}" with `device_agent reference approve`'


def _can_only_fail(part: Subject, statement: model.Statement) -> bool:
    """Nothing shows what a picture is of, or that the rows of a list are "songs"."""
    some = isinstance(statement, model.Counted) and statement.comparison is not Comparison.EQUAL
    described = bool(part.sort) and (part.name == Role.PICTURE or (some and part.name == Role.ITEM))
    return part.form is Form.ELEMENT and (described or part.name == Role.CAMERA_VIEW)


def _hints(statement: model.Statement) -> Iterator[str]:
    """Say what bars one on some screens."""
    match statement:
        case model.HasValue(region=region) if region:
            pass
        case model.HasValue(qualifier=qualifier) if qualifier:
            yield _needs_label(f'"{qualifier}"')
        case model.HasValue(gauge=Part.ARTIST):
            yield 'with no label "Artist" on the screen, it can only fail'
        case model.HasValue(gauge=gauge) if gauge:
            yield f"with no label, the answer depends on there being one such {gauge} reading"
        case model.HasValue(label=label) | model.InState(target=label) if _is_bare_text(label):
            yield _needs_label(label.called)
        case model.OnPage(target):
            yield f"the answer depends on finding {target.called} as the title or a tab"
        case model.Showing(about=Subject() as about) if _is_bare_text(about):
            yield f"the answer depends on finding {about.called} in its title"
        case model.Present(target) if target.noun == Role.NOTICE and _is_bare_text(target):
            yield f"the answer depends on a message having the words of {target.called}"
        case model.Present(target) if (
            _is_bare_text(target) and target.wording is Wording.DESCRIPTION
        ):
            yield f"if {target.called} is a text, quote it: bare, its absence proves nothing"
    for part in model.parts_of(statement):
        landmark = getattr(part, "anchor", None) or getattr(part, "holder", None)
        if landmark and _is_bare_text(landmark):
            yield _needs_label(landmark.called)


def _is_bare_text(subject: Subject) -> bool:
    return subject.form is Form.TEXT and subject.wording is not Wording.QUOTED


def _needs_label(called: str) -> str:
    return f"the answer depends on finding the label {called} on the screen"
