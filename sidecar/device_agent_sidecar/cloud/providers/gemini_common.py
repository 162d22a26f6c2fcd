"""What Gemini's REST and gRPC APIs share. Their clients name a reply's fields alike."""

from typing import Any

from device_agent_protos.causes import Cause
from device_agent_sidecar.cloud.providers.base import Reply

GEMINI_OPTIONAL = {
    "json_schema": r"schema|json mode|response.?mime",
    "temperature": r"temperature|sampling",
    "seed": r"\bseed\b|sampling",
}
SHORTEST_DEADLINE_S = 11.0
"""Gemini is told the time-out, and refuses one under 10 s. `complete` keeps to the real limit."""
_REFUSALS = ("SAFETY", "IMAGE_SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII")
_UNUSABLE = {"STOP": None, "MAX_TOKENS": Cause.TRUNCATED} | dict.fromkeys(_REFUSALS, Cause.REFUSED)


def gemini_reply(response: Any) -> Reply:
    text, finish_reason, unusable = _outcome(response)
    usage = response.usage_metadata
    written = (usage.candidates_token_count, usage.thoughts_token_count) if usage else ()
    return Reply(
        text=text,
        unusable=unusable,
        finish_reason=finish_reason,
        served_model=response.model_version or "",
        request_id=response.response_id or "",
        input_tokens=(usage.prompt_token_count or 0) if usage else 0,
        output_tokens=sum(tokens or 0 for tokens in written),
    )


def _outcome(response: Any) -> tuple[str, str, Cause | None]:
    if not response.candidates:
        blocked = response.prompt_feedback and response.prompt_feedback.block_reason
        if blocked:
            return "", _name_of(blocked), Cause.REFUSED
        return "", "no candidates", Cause.MALFORMED
    candidate = response.candidates[0]
    parts = (candidate.content.parts or ()) if candidate.content else ()
    text = "".join(part.text or "" for part in parts if not part.thought)
    finish_reason = _name_of(candidate.finish_reason)
    return text, finish_reason, _UNUSABLE.get(finish_reason, Cause.MALFORMED)


def _name_of(value: Any) -> str:
    """A value newer than the client's enum arrives as a bare number."""
    return str(getattr(value, "name", value))
