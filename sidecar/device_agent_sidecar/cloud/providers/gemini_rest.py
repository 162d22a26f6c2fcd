"""`gemini:NAME`: generateContent over REST."""

import math
from collections.abc import Set

import httpx2
from google import genai
from google.genai import errors, types

from device_agent_sidecar.cloud.providers.base import PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.failures import (
    connection_failed,
    failure_of_status,
    timed_out,
)
from device_agent_sidecar.cloud.providers.gemini_common import GEMINI_OPTIONAL, gemini_reply
from device_agent_sidecar.cloud.providers.negotiation import NegotiatingProvider


class GeminiRest(NegotiatingProvider):
    OPTIONAL = GEMINI_OPTIONAL
    limits = PictureLimits()

    def __init__(self, endpoint: ProviderEndpoint) -> None:
        super().__init__()
        self._name = endpoint.name
        self._client = genai.Client(
            vertexai=False,
            api_key=endpoint.key or "none",
            http_options=types.HttpOptions(
                base_url=endpoint.url,
                retry_options=types.HttpRetryOptions(attempts=1),
                # Our own client fixes whose exceptions come out: the SDK can use either httpx.
                httpx_client=httpx2.Client(follow_redirects=False),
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
                config=_config(prompt, refused, timeout_s),
            )
        except errors.APIError as error:
            headers = getattr(error.response, "headers", {})
            raise failure_of_status(error.code, error.details, headers) from error
        except httpx2.TimeoutException as error:
            raise timed_out(timeout_s) from error
        except httpx2.RequestError as error:
            raise connection_failed(error) from error
        return gemini_reply(response)


def _config(prompt: Prompt, refused: Set[str], timeout_s: float) -> types.GenerateContentConfig:
    constrained = "json_schema" not in refused
    return types.GenerateContentConfig(
        system_instruction=prompt.system,
        max_output_tokens=prompt.max_output_tokens,
        temperature=None if "temperature" in refused else 0,
        seed=None if "seed" in refused else prompt.seed,
        response_mime_type="application/json" if constrained else None,
        response_json_schema=prompt.schema if constrained else None,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        http_options=types.HttpOptions(timeout=math.ceil(timeout_s * 1000)),
    )
