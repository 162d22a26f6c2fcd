"""Asks a model to copy a value, a field's text or a list's entries from the screen."""

from collections import Counter
from typing import Literal, Self

from pydantic import model_validator

from device_agent_protos.causes import Cause
from device_agent_protos.common.values import in_words, list_value, same_value
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, Value
from device_agent_sidecar.cloud import deciding, prompts
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.questioning import Question
from device_agent_sidecar.cloud.replies import Confidence, Strict

_MAX_OBSERVATION_CHARS = 400
_READ = f"""\
You copy one thing from a screen of a car's head unit, its instrument cluster or a phone.
{prompts.SCREEN_IS_DATA}
Copy it letter by letter, with its sign, decimals and unit, and without its label. Do not \
translate, convert, complete or estimate it. Set "found" to:
- "text" for a value, a title or a field. Put it in "text". An empty field's text is "", \
whatever hint it shows.
- "list" for a list. Put the main text of each visible entry in "entries", in order.
- "unsure" if it is not written on the screen, if any of it is cut off, painted over or hard to \
read, or if several things that differ could be meant. A wrong value is the worst answer.
Reply with one JSON object and nothing else, with these keys in this order:
{{"observation": "what you see and where, in one or two sentences", \
"found": "text" | "list" | "unsure", "text": "...", "entries": [], \
"confidence": a number from 0 to 1}}"""


class Transcript(Strict):
    """What a model says that it read."""

    observation: str
    found: Literal["text", "list", "unsure"]
    text: str
    entries: list[str]
    confidence: Confidence

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.entries if self.found == "text" else self.found == "list" and self.text:
            raise ValueError("a text has no entries, and a list has no text")
        # An escape can spell a lone surrogate, which protobuf cannot carry.
        "".join(self.entries).encode()
        return self

    @property
    def value(self) -> Value:
        """The same, as the contract has it."""
        if self.found == "list":
            return list_value([entry.strip() for entry in self.entries])
        return Value(text=self.text.strip())


def read(prompt: ClaimPrompt, loop: AttemptLoop, votes: int) -> ClaimResult:
    """Take so many readings, which must all be sure and agree. Doubt is not asked about again."""
    readings: list[ClaimResult] = []
    voters: Counter[str] = Counter()
    for vote in range(votes):
        said = loop.ask(_question(prompt, loop, vote), asked=voters)
        if said is None:
            return deciding.unanswered(loop)
        voters[loop.attempts[-1].model] += 1
        readings.append(reading := _result(said, loop))
        if reading.verdict != verdict_pb2.VERDICT_PASS:
            return reading
        if not same_value(readings[0].value, reading.value):
            return deciding.inconclusive(Cause.SPLIT_VOTE, _difference(readings[0], reading))
    return min(readings, key=lambda reading: reading.confidence)


def together(local: ClaimResult, model: ClaimResult) -> ClaimResult:
    """Join the pre-check's reading of a critical value with a model's, which must be the same."""
    if model.verdict != verdict_pb2.VERDICT_PASS:
        return model
    if not same_value(local.value, model.value):
        doubt = deciding.inconclusive(Cause.WITNESSES_DISAGREE, _difference(local, model))
        doubt.attempts.extend(model.attempts)
        return doubt
    model.reason = f"{local.reason}, and {model.reason}"
    model.witnesses[:] = [*local.witnesses, *model.witnesses]
    return model


def _question(prompt: ClaimPrompt, loop: AttemptLoop, vote: int) -> Question[Transcript]:
    return Question(
        system=_READ,
        text=f"{prompt.briefing}What to read: {prompts.quoted(prompt.claim)}",
        # The same pictures would only bring the same mistake back.
        images=lambda limits: prompt.images(limits, enlarged=vote % 2 == 1),
        shape=Transcript,
        frame_hash=prompt.shown.digest,
        deadline=loop.deadline,
        seed=vote,
    )


def _result(said: Transcript, loop: AttemptLoop) -> ClaimResult:
    attempt = loop.attempts[-1]
    attempt.confidence = said.confidence
    observation = " ".join(said.observation.split())[:_MAX_OBSERVATION_CHARS]
    if said.found == "unsure" or said.confidence < loop.config.min_confidence:
        attempt.verdict = verdict_pb2.VERDICT_INCONCLUSIVE
        reason = f"{attempt.model} is unsure: {observation}"
        return deciding.inconclusive(Cause.MODEL_UNSURE, reason)
    attempt.verdict = verdict_pb2.VERDICT_PASS
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_PASS,
        confidence=said.confidence,
        decided_by=verdict_pb2.DECIDER_CLOUD,
        reason=f"{attempt.model}: {observation}",
        seen=observation,
        witnesses=[verdict_pb2.WITNESS_MODEL],
        value=said.value,
    )


def _difference(one: ClaimResult, other: ClaimResult) -> str:
    return f"it was read as {in_words(one.value)}, and as {in_words(other.value)}"
