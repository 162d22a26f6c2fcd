"""`gemini:NAME`: generateContent over REST."""

import math
import os
from collections.abc import Set

import httpx2
from google import genai
from google.genai import errors, types

from device_agent_protos.cloud_config import GEMINI_VERSION_VARIABLE, ModelConfig
from device_agent_sidecar.cloud.providers.base import PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.failures import (
    connection_failed,
    failure_of_status,
    timed_out,
)
from device_agent_sidecar.cloud.providers.gemini_common import (
    GEMINI_OPTIONAL,
    SHORTEST_DEADLINE_S,
    gemini_reply,
)
from device_agent_sidecar.cloud.providers.http import client_options
from device_agent_sidecar.cloud.providers.negotiation import NegotiatingProvider


class GeminiRest(NegotiatingProvider):
    OPTIONAL = GEMINI_OPTIONAL
    limits = PictureLimits()

    def __init__(self, endpoint: ProviderEndpoint) -> None:
        super().__init__()
        self._name = endpoint.name
        self._thinking = _thinking(endpoint.config)
        self._client = genai.Client(
            vertexai=False,
            api_key=endpoint.key or "none",
            http_options=types.HttpOptions(
                base_url=endpoint.url,
                # The SDK's default, v1, lacks the "-latest" names.
                api_version=os.environ.get(GEMINI_VERSION_VARIABLE) or "v1beta",
                retry_options=types.HttpRetryOptions(attempts=1),
                # Our own client fixes whose exceptions come out: the SDK can use either httpx.
                httpx_client=httpx2.Client(**client_options(endpoint)),
            ),
        )

    def _send(self, prompt: Prompt, refused: Set[str], timeout_s: float) -> Reply:
        parts = []
        for image in prompt.images:
            parts.append(types.Part.from_text(text=image.caption))
            parts.append(types.Part.from_bytes(data=image.data, mime_type=image.media_type))
        parts.append(types.Part.from_text(text=prompt.text))
        try:
            response = self._client.models.generate_content(
                model=self._name,
                contents=types.Content(role="user", parts=parts),
                config=_config(prompt, refused, self._thinking, timeout_s),
            )
        except errors.APIError as error:
            headers = getattr(error.response, "headers", {})
            raise failure_of_status(error.code, error.details, headers) from error
        except httpx2.TimeoutException as error:
            raise timed_out(timeout_s) from error
        except httpx2.RequestError as error:
            raise connection_failed(error) from error
        return gemini_reply(response)


def _thinking(config: ModelConfig) -> types.ThinkingConfig | None:
    if config.reasoning_effort:
        return types.ThinkingConfig(thinking_level=types.ThinkingLevel(config.reasoning_effort))
    if config.thinking_budget is not None:
        return types.ThinkingConfig(thinking_budget=config.thinking_budget)
    return None


def _config(
    prompt: Prompt, refused: Set[str], thinking: types.ThinkingConfig | None, timeout_s: float
) -> types.GenerateContentConfig:
    constrained = "json_schema" not in refused
    return types.GenerateContentConfig(
        system_instruction=prompt.system,
        max_output_tokens=prompt.max_output_tokens,
        temperature=None if "temperature" in refused else 0,
        seed=None if "seed" in refused else prompt.seed,
        response_mime_type="application/json" if constrained else None,
        response_json_schema=prompt.schema if constrained else None,
        thinking_config=thinking,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        http_options=types.HttpOptions(
            timeout=math.ceil(max(timeout_s, SHORTEST_DEADLINE_S) * 1000)
        ),
    )
