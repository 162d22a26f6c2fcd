"""Compares what a screen shows with the value that a claim wants."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.dates import date_of, dates_in, is_only_a_date, weekdays_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Wording
from device_agent_sidecar.claims.quantity import Quantity, plain_form, quantities_in, quantity_of
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING, STRONG, graded, weakened
from device_agent_sidecar.local.checks.basics.comparing import satisfies
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.labels import agreed
from device_agent_sidecar.local.checks.search.text_search import is_listed
from device_agent_sidecar.local.checks.values.worded_values import rules_out, spells
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

_LEAVE_THE_DIGITS = (
    Flaw.STRAY_MARK,
    Flaw.UNCLEAR_SIGN,
    Flaw.LOOKALIKE,
    Flaw.STRUCK_OUT,
    Flaw.CLIPPED,
    Flaw.MORE_DIGITS,
    Flaw.RAISED_DIGIT,
    Flaw.SEGMENTS,
)

_PLAYING_TIMES = (Part.ELAPSED, Part.TRACK_LENGTH)
_BOUND = re.compile(r"[<>≤≥~≈]=? ?[-+$€£¥]?[0-9]")
_RATE_IN_BRACKETS = re.compile(r"[(（][^()]*/[^()]*[)）]$")


def compare(scene: Scene, claim: HasValue, values: list[Shown]) -> Finding | None:
    """Judge a label's values. Return None where none of them is of the wanted sort."""
    answered = [
        (value, answer)
        for value in values
        for answer in _answers(scene, claim, value, alone=len(values) == 1)
    ]
    proper = [pair for pair in answered if pair[0].role is not Role.DETAIL]
    if not claim.amounts and any(answer for _, answer in answered):
        # Of a row with a value and a second line, either may be what the claim quotes.
        details = [pair for pair in answered if pair[0].role is Role.DETAIL and pair[1]]
        proper = [] if details and all(v.role is not Role.OPTION for v, _ in proper) else proper
        answered = details or answered
    findings = [finding_of(scene, claim, *pair) for pair in proper or answered]
    if not findings:
        return None
    sure = [
        f
        for f, (value, _) in zip(findings, proper or answered, strict=True)
        if value.belongs > LEANING
    ]
    finding = agreed(findings)
    if sure and finding.cause is None:
        finding = agreed(sure)
    # Which of two texts is the label's value, a model may well see.
    unsure = finding.cause is Cause.AMBIGUOUS
    return replace(finding, cause=Cause.LOW_CONFIDENCE) if unsure else finding


def finding_of(scene: Scene, claim: HasValue, value: Shown, answer: bool | None) -> Finding:
    """Word the answer about one value, and weigh it."""
    verb = "is empty, and hints" if value.role is Role.HINT else "reads"
    seen = f'{claim.label.called} {verb} "{value.text}" at {scene.where(value.box)}'
    if value.flaw and plainly_differs(value, claim):
        truth = weakened(1 - GOOD, value.belongs)
        return Finding(truth=truth, seen=seen, boxes=(value.box,), fails_only=True)
    if value.flaw:
        return Finding.doubt(Cause.UNREADABLE, f"{seen}, which is {value.flaw}", (value.box,))
    # "The alarm is Alarm 1" quotes the label with the value.
    whole = fold(claim.label.name + value.text) == fold(claim.value.name)
    if answer is None or (whole and not answer):
        seen = f"{seen}, which may or may not be that"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (value.box,))
    # Words are seldom misread as the very ones that a claim asks for.
    confidence = value.confidence if claim.amounts else max(value.confidence, STRONG)
    return Finding(
        truth=weakened(graded(answer, confidence), value.belongs),
        seen=seen,
        boxes=(value.box,),
        by_hierarchy=is_listed(scene, value.text, value.box),
        # The second line of a row may be a remark, with the value shown in some other way.
        fails_only=not answer and value.role is Role.DETAIL and not claim.amounts,
        steps=(f'"{value.text}": read {value.confidence:.3f}, its value {value.belongs:.3f}',),
    )


def plainly_differs(value: Shown, claim: HasValue) -> bool:
    """Tell whether a flawed value is not the wanted one, whatever its sign, point or end is."""
    if value.flaw is Flaw.ELLIPSIS and not (claim.amounts or claim.value.partial):
        start, words = (fold(text).rstrip(".…") for text in (value.text, claim.value.name))
        comparable = (
            claim.value.wording is not Wording.DESCRIPTION and start.isascii() == words.isascii()
        )
        return comparable and words not in start and not words.startswith(start[:-1])
    if (
        value.flaw not in _LEAVE_THE_DIGITS
        or claim.comparison is not Comparison.EQUAL
        or not claim.amounts
    ):
        return False
    shown, wanted = quantity_of(value.text), claim.amounts[0]
    if (
        shown is None
        or shown.unit not in ("", wanted.unit)
        or (wanted.family == "time") != (shown.family == "time")
    ):
        return False
    if wanted.family == "time":
        # A time that is cut off, or has more digits, may be another.
        whole = value.flaw in (Flaw.LOOKALIKE, Flaw.STRAY_MARK)
        alike = shown.text.count(":") == wanted.text.count(":")
        return whole and alike and satisfies(shown, claim.comparison, claim.amounts) is False
    mine, theirs = (re.sub(r"\D", "", one.text).strip("0") for one in (shown, wanted))
    return mine not in theirs and theirs not in mine


def whole_quantity(text: str) -> Quantity | None:
    """Return the one number that a text is, but for a chevron or a rate in brackets."""
    return quantity_of(_RATE_IN_BRACKETS.sub("", text).strip(" >›"))


def _answers(scene: Scene, claim: HasValue, value: Shown, *, alone: bool) -> list[bool | None]:
    if value.role is Role.HINT:
        # A tester may mean the hint, so its own words are doubt.
        return [None if fold(claim.value.name) in fold(value.text) else False]
    if (
        not claim.value.exact
        and (date := date_of(claim.value.name))
        and (dates := [*dates_in(value.text)])
    ):
        quoted = claim.value.wording is Wording.QUOTED
        return [one.is_on(date) and (not quoted or one.text == date.text or None) for one in dates]
    if lexicon().has("WEEKDAY", claim.value.name) and len(days := weekdays_in(value.text)) == 1:
        misquoted = claim.value.wording is Wording.QUOTED and fold(claim.value.name) not in fold(
            value.text
        )
        same = days == weekdays_in(claim.value.name)
        return [same and (None if misquoted or not is_only_a_date(value.text) else True)]
    if not claim.amounts:
        answer = spells(scene, claim.value, value)
        return [answer] if answer is not False or rules_out(claim.value, value) else []
    text, wanted = plain_form(value.text).strip(), claim.amounts[-1]
    if claim.gauge in _PLAYING_TIMES and (time := quantity_of(text)) and not value.flaw:
        return [
            satisfies(_as_a_duration(time), claim.comparison, [*map(_as_a_duration, claim.amounts)])
        ]
    # "<50 km" is not 50 km, but "< 22° >" is a stepper.
    if value.flaw or (_BOUND.search(text) and not re.fullmatch(r"<[^<>]*>", text)):
        return [None]
    if whole := whole_quantity(text.strip("<> ")):
        # "Alarm 1" does not say when the alarm rings.
        if whole.family == wanted.family or (
            wanted.family != "time" and not (whole.family and wanted.family)
        ):
            return [satisfies(whole, claim.comparison, claim.amounts)]
        # A label whose one value is "15000 mL" does not show "76250 Wh".
        other = claim.comparison is Comparison.EQUAL and whole.amounts != wanted.amounts
        return [False] if alone and other and whole.family else []
    # A timer that is "Disabled" is not at 30 minutes.
    if alone and lexicon().meaning("SPELT_STATE", text) == "off" and any(wanted.amounts):
        return [False]
    found = list(quantities_in(text))
    for quantity in found:
        text = text.replace(quantity.text, "")
    alike = [quantity for quantity in found if wanted.family and quantity.family == wanted.family]
    answers = [satisfies(quantity, claim.comparison, claim.amounts) for quantity in alike]
    # Other words may make it another thing's number: "Limit 50 km/h".
    worded = sum(map(str.isalpha, text)) > 1
    return [] if worded and not (alone and set(answers) == {False}) else answers


def _as_a_duration(time: Quantity) -> Quantity:
    """Turn a playing time into seconds.

    A player's 3:54 and 00:03:54 are both 234 seconds.
    """
    seconds = time.amounts[0] / (60 if time.text.count(":") == 1 else 1)
    return Quantity(time.text, (seconds,), "duration", "s") if time.family == "time" else time
