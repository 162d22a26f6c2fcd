"""Putting one question to one model, and recording the attempt."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Clock, Deadline
from device_agent_protos.retry import Trouble
from device_agent_protos.v1.cloud_pb2 import Attempt
from device_agent_protos.v1.verdict_pb2 import VERDICT_ERROR
from device_agent_sidecar.cloud.model import TYPICAL_INPUT_TOKENS, TYPICAL_OUTPUT_TOKENS, Model
from device_agent_sidecar.cloud.prompts import ONLY_JSON
from device_agent_sidecar.cloud.providers.base import (
    CallFailed,
    Image,
    PictureLimits,
    Prompt,
    Reply,
)
from device_agent_sidecar.cloud.replies import Shape, parse, schema_of

_MAX_RECORDED_CHARS = 8000
_schema_of = cache(schema_of)


@dataclass(kw_only=True)
class Question(Generic[Shape]):
    """A `Call` for an attempt loop, whose value is the model's parsed reply."""

    system: str
    text: str
    images: Callable[[PictureLimits], tuple[Image, ...]]
    shape: type[Shape]
    frame_hash: str
    deadline: Deadline
    seed: int = 0
    reminder: str = ONLY_JSON
    """Added after a malformed reply, which the same prompt would only bring back."""
    _was_malformed: bool = False
    _truncations: int = 0

    def __call__(self, model: Model, timeout_s: float, attempts: list[Attempt]) -> Shape:
        prompt = Prompt(
            system=self.system,
            images=self.images(model.limits),
            text=f"{self.text}\n{self.reminder}" if self._was_malformed else self.text,
            schema=_schema_of(self.shape),
            seed=self.seed,
            # Thinking can use up the whole allowance, and would do so again.
            max_output_tokens=model.endpoint.config.max_output_tokens * 2**self._truncations,
        )
        # Loading an SDK and encoding pictures took some of the time.
        timeout_s = min(timeout_s, self.deadline.remaining_s)
        if not timeout_s:
            raise CallFailed(Cause.DEADLINE, "no time was left")
        attempt = Attempt(
            started_unix_s=time.time(),
            model=model.name,
            prompt=f"{prompt.system}\n\n{prompt.text}",
            frame_hash=self.frame_hash,
        )
        attempts.append(attempt)
        try:
            reply = _timed(model, prompt, timeout_s, attempt, self.deadline.clock)
            _record(reply, model, attempt)
            return self._read(reply, model.endpoint.scrub(reply.text))
        except CallFailed as failure:
            record_failure(failure, model, attempt)
            raise

    def _read(self, reply: Reply, text: str) -> Shape:
        if reply.unusable:
            self._truncations += reply.unusable is Cause.TRUNCATED
            message = f"it finished with {reply.finish_reason!r}"
            if reply.unusable is Cause.REFUSED:
                raise CallFailed(Cause.REFUSED, message, should_retry=False)
            raise CallFailed(reply.unusable, message, Trouble.UNUSABLE_REPLY)
        try:
            return parse(text, self.shape)
        except ValueError as error:
            self._was_malformed = True
            raise CallFailed(Cause.MALFORMED, str(error), Trouble.UNUSABLE_REPLY) from None


def record_failure(failure: CallFailed, model: Model, attempt: Attempt) -> None:
    if failure.cause is Cause.BAD_KEY:
        failure.message = f"check {model.endpoint.key_source} ({failure.message})"
    attempt.verdict = VERDICT_ERROR
    attempt.cause = failure.cause.to_wire()
    attempt.detail = model.endpoint.scrub(failure.message)[:1000]
    attempt.request_id = attempt.request_id or model.endpoint.scrub(failure.request_id)


def _timed(model: Model, prompt: Prompt, timeout_s: float, attempt: Attempt, clock: Clock) -> Reply:
    started = clock.now()
    try:
        return model.provider.complete(prompt, timeout_s)
    finally:
        attempt.latency_ms = round((clock.now() - started) * 1000)


def _record(reply: Reply, model: Model, attempt: Attempt) -> None:
    scrub = model.endpoint.scrub
    attempt.reply = scrub(reply.text)[:_MAX_RECORDED_CHARS]
    attempt.served_model = scrub(reply.served_model)
    attempt.fingerprint = scrub(reply.fingerprint)
    attempt.request_id = scrub(reply.request_id)
    attempt.input_tokens, attempt.output_tokens = (
        min(max(tokens, 0), 2**31) for tokens in (reply.input_tokens, reply.output_tokens)
    )
    # A server that reports no usage must not slip under a cost limit.
    counted = (attempt.input_tokens, attempt.output_tokens)
    tokens = counted if any(counted) else (TYPICAL_INPUT_TOKENS, TYPICAL_OUTPUT_TOKENS)
    attempt.cost = model.last_cost = model.cost(*tokens)
