"""`openai:NAME`: chat completions, at OpenAI or at any server that copies them."""

from collections.abc import Mapping, Set
from typing import Any, ClassVar

import openai
from openai.types.chat import ChatCompletion

from device_agent_protos.causes import Cause
from device_agent_sidecar.cloud.providers.base import Image, PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.failures import (
    connection_failed,
    failure_of_status,
    timed_out,
)
from device_agent_sidecar.cloud.providers.http import client_options
from device_agent_sidecar.cloud.providers.negotiation import NegotiatingProvider

_SERVERS = {
    ".openai.com": "openai",
    ".azure.com": "azure",
    ".aliyuncs.com": "dashscope",
    ".volces.com": "doubao",
}
_UNUSABLE = {"stop": None, "length": Cause.TRUNCATED, "content_filter": Cause.REFUSED}
_FORMAT_WORDS = r"response.format|json.schema|json.object|structured.output|guided"


class OpenAiChat(NegotiatingProvider):
    OPTIONAL: ClassVar[Mapping[str, str]] = {
        "json_schema": _FORMAT_WORDS,
        "json_object": _FORMAT_WORDS,
        "token_limit_name": r"max_(completion_)?tokens",
        "temperature": r"temperature",
        "seed": r"\bseed\b",
        "store": r"\bstore\b",
        "detail": r"image_url\W+detail",
        "system": r"\bsystem\b.{0,20}(role|message|prompt)|role.{0,40}\bsystem\b",
        "several_images": r"(at most 1|one|single) image|multiple images",
    }

    def __init__(self, endpoint: ProviderEndpoint) -> None:
        super().__init__()
        self._name = endpoint.name
        self._effort = endpoint.config.reasoning_effort
        by_host = (name for suffix, name in _SERVERS.items() if endpoint.host.endswith(suffix))
        guessed = next(by_host, "other")
        self._server = endpoint.config.server or guessed
        self._client = openai.OpenAI(
            # The SDK insists on a key, which a local server ignores.
            api_key=endpoint.key or "none",
            base_url=endpoint.url,
            max_retries=0,
            default_headers={"api-key": endpoint.key} if self._server == "azure" else None,
            http_client=openai.DefaultHttpxClient(**client_options(endpoint)),
        )
        # GPT-4o and 4.1 shrink the short side to 768 px.
        older = self._name.startswith("gpt-4")
        self.limits = PictureLimits(max_pixels=768 * 1366) if older else PictureLimits()

    def _send(self, prompt: Prompt, refused: Set[str], timeout_s: float) -> Reply:
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._name,
                messages=_messages(prompt, refused),
                timeout=timeout_s,
                **self._options(prompt, refused),
            )
        except openai.APIStatusError as error:
            raise failure_of_status(
                error.status_code,
                error.body,
                error.response.headers,
                quota_is_a_throttle=self._server == "dashscope",
            ) from error
        except openai.APITimeoutError as error:
            raise timed_out(timeout_s) from error
        except openai.APIConnectionError as error:
            raise connection_failed(error) from error
        return _reply(response.parse(), response.headers.get("x-request-id"))

    def _options(self, prompt: Prompt, refused: Set[str]) -> dict[str, Any]:
        wanted = {"temperature": 0, "seed": prompt.seed, "store": False}
        options: dict[str, Any] = {key: wanted[key] for key in wanted if key not in refused}
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        new_name = (self._server in ("openai", "azure")) != ("token_limit_name" in refused)
        options["max_completion_tokens" if new_name else "max_tokens"] = prompt.max_output_tokens
        if self._effort:
            options["reasoning_effort"] = self._effort
        if "json_schema" not in refused:
            schema = {"name": "answer", "strict": True, "schema": prompt.schema}
            options["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif "json_object" not in refused:
            options["response_format"] = {"type": "json_object"}
        return options


def _messages(prompt: Prompt, refused: Set[str]) -> list[Any]:
    images = prompt.images[:1] if "several_images" in refused else prompt.images
    parts = [part for image in images for part in (_text(image.caption), _image(image, refused))]
    parts.append(_text(prompt.text))
    if "system" in refused:
        return [{"role": "user", "content": [_text(prompt.system), *parts]}]
    return [{"role": "system", "content": prompt.system}, {"role": "user", "content": parts}]


def _text(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def _image(image: Image, refused: Set[str]) -> dict[str, Any]:
    url = {"url": f"data:{image.media_type};base64,{image.base64}"}
    detail = {} if "detail" in refused else {"detail": "high"}
    return {"type": "image_url", "image_url": url | detail}


def _reply(completion: ChatCompletion, request_id: str | None) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    refusal = choice.message.refusal
    return Reply(
        text=str(refusal or choice.message.content or ""),
        unusable=Cause.REFUSED if refusal else _UNUSABLE.get(choice.finish_reason, Cause.MALFORMED),
        finish_reason="refusal" if refusal else str(choice.finish_reason),
        served_model=str(completion.model or ""),
        fingerprint=str(completion.system_fingerprint or ""),
        request_id=str(request_id or completion.id or ""),
        input_tokens=int(usage.prompt_tokens or 0) if usage else 0,
        output_tokens=int(usage.completion_tokens or 0) if usage else 0,
    )
