"""`gemini-grpc:NAME`: Gemini's native GenerativeService, which takes pictures as raw bytes."""

from collections.abc import Mapping, Set
from typing import Any
from urllib.parse import urlsplit

import grpc
from google.ai import generativelanguage_v1beta as gemini
from google.ai.generativelanguage_v1beta.services.generative_service import transports
from google.api_core.exceptions import GoogleAPICallError

from device_agent_sidecar.cloud.providers.base import PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.failures import failure_of_rpc
from device_agent_sidecar.cloud.providers.gemini_common import (
    GEMINI_OPTIONAL,
    SHORTEST_DEADLINE_S,
    gemini_reply,
)
from device_agent_sidecar.cloud.providers.negotiation import NegotiatingProvider

_CHANNEL_OPTIONS = (("grpc.enable_retries", 0), ("grpc.max_reconnect_backoff_ms", 1000))


class GeminiGrpc(NegotiatingProvider):
    OPTIONAL = GEMINI_OPTIONAL
    limits = PictureLimits()

    def __init__(self, endpoint: ProviderEndpoint) -> None:
        super().__init__()
        self._name = f"models/{endpoint.name.removeprefix('models/')}"
        self._thinking_budget = endpoint.config.thinking_budget
        self._metadata = [("x-goog-api-key", endpoint.key)]
        transport = transports.GenerativeServiceGrpcTransport(channel=_channel(endpoint))
        self._client = gemini.GenerativeServiceClient(transport=transport)

    def _send(self, prompt: Prompt, refused: Set[str], timeout_s: float) -> Reply:
        parts = []
        for image in prompt.images:
            blob = gemini.Blob(mime_type=image.media_type, data=image.data)
            parts += [gemini.Part(text=image.caption), gemini.Part(inline_data=blob)]
        request = gemini.GenerateContentRequest(
            model=self._name,
            system_instruction=gemini.Content(parts=[gemini.Part(text=prompt.system)]),
            contents=[gemini.Content(role="user", parts=[*parts, gemini.Part(text=prompt.text)])],
            generation_config=_config(prompt, refused, self._thinking_budget),
        )
        timeout_s = max(timeout_s, SHORTEST_DEADLINE_S)
        try:
            response = self._client.generate_content(
                request, retry=None, timeout=timeout_s, metadata=self._metadata
            )
        except GoogleAPICallError as error:
            raise failure_of_rpc(error.errors[0]) from error
        return gemini_reply(response)


def _channel(endpoint: ProviderEndpoint) -> grpc.Channel:
    parts = urlsplit(endpoint.url)
    options = (*_CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not endpoint.is_on_this_host)))
    if parts.scheme == "http":
        return grpc.insecure_channel(parts.netloc, options)
    return grpc.secure_channel(parts.netloc, grpc.ssl_channel_credentials(), options)


def _config(
    prompt: Prompt, refused: Set[str], thinking_budget: int | None
) -> gemini.GenerationConfig:
    config = gemini.GenerationConfig(max_output_tokens=prompt.max_output_tokens)
    if thinking_budget is not None:
        config.thinking_config = gemini.ThinkingConfig(thinking_budget=thinking_budget)
    if "temperature" not in refused:
        config.temperature = 0
    if "seed" not in refused:
        config.seed = prompt.seed
    if "json_schema" not in refused:
        config.response_mime_type = "application/json"
        config.response_schema = _typed(prompt.schema)
    return config


def _typed(schema: Mapping[str, Any]) -> gemini.Schema:
    """The typed form, because the proto's two JSON Schema fields do not match REST's."""
    properties = schema.get("properties", {})
    return gemini.Schema(
        type_=schema["type"].upper(),
        enum=schema.get("enum", ()),
        items=_typed(schema["items"]) if "items" in schema else None,
        properties={name: _typed(inner) for name, inner in properties.items()},
        required=list(properties),
        property_ordering=list(properties),
    )
