"""`anthropic:NAME`: the Messages API. It takes no temperature and no seed."""

import re
from collections.abc import Mapping, Set
from typing import Any, ClassVar

import anthropic
from anthropic.types import Message

from device_agent_protos.causes import Cause
from device_agent_sidecar.cloud.providers.base import PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.failures import (
    connection_failed,
    failure_of_status,
    timed_out,
)
from device_agent_sidecar.cloud.providers.http import client_options
from device_agent_sidecar.cloud.providers.negotiation import NegotiatingProvider

_UNUSABLE = {
    "end_turn": None,
    "max_tokens": Cause.TRUNCATED,
    "model_context_window_exceeded": Cause.TRUNCATED,
    "refusal": Cause.REFUSED,
}
_BEFORE_4_7 = re.compile(r"claude-3|claude-[a-z]+-4(-[0-6])?(-\d{8}|-latest|$)")


class AnthropicMessages(NegotiatingProvider):
    OPTIONAL: ClassVar[Mapping[str, str]] = {
        "json_schema": r"output_config|output.format|json.schema|structured.output"
    }

    def __init__(self, endpoint: ProviderEndpoint) -> None:
        super().__init__()
        self._name = endpoint.name
        self._effort = endpoint.config.reasoning_effort
        self._client = anthropic.Anthropic(
            api_key=endpoint.key or "none",
            base_url=endpoint.url,
            max_retries=0,
            http_client=anthropic.DefaultHttpxClient(**client_options(endpoint)),
        )
        older = _BEFORE_4_7.search(self._name)
        self.limits = PictureLimits(1568, 1_170_000) if older else PictureLimits(2576, 3_600_000)

    def _send(self, prompt: Prompt, refused: Set[str], timeout_s: float) -> Reply:
        output: Any = {"effort": self._effort} if self._effort else {}
        if "json_schema" not in refused:
            output["format"] = {"type": "json_schema", "schema": prompt.schema}
        try:
            response = self._client.messages.with_raw_response.create(
                model=self._name,
                max_tokens=prompt.max_output_tokens,
                system=prompt.system,
                messages=[{"role": "user", "content": _blocks(prompt)}],
                output_config=output or anthropic.omit,
                timeout=timeout_s,
            )
        except anthropic.APIStatusError as error:
            raise failure_of_status(
                error.status_code, error.body, error.response.headers
            ) from error
        except anthropic.APITimeoutError as error:
            raise timed_out(timeout_s) from error
        except anthropic.APIConnectionError as error:
            raise connection_failed(error) from error
        return _reply(response.parse(), response.headers.get("request-id"))


def _blocks(prompt: Prompt) -> list[Any]:
    blocks: list[Any] = []
    for image in prompt.images:
        source = {"type": "base64", "media_type": image.media_type, "data": image.base64}
        blocks += [{"type": "text", "text": image.caption}, {"type": "image", "source": source}]
    return [*blocks, {"type": "text", "text": prompt.text}]


def _reply(message: Message, request_id: str | None) -> Reply:
    usage = message.usage
    read = (usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens)
    return Reply(
        text="".join(block.text for block in message.content if block.type == "text"),
        unusable=_UNUSABLE.get(str(message.stop_reason), Cause.MALFORMED),
        finish_reason=str(message.stop_reason),
        served_model=str(message.model or ""),
        request_id=str(request_id or message.id or ""),
        input_tokens=sum(int(tokens or 0) for tokens in read),
        output_tokens=int(usage.output_tokens or 0),
    )
