"""Making a provider. Its SDK takes a second or two to import, so that waits for the first call."""

import importlib

from device_agent_protos.causes import Cause
from device_agent_sidecar.cloud.providers.base import CallFailed, Provider
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint

# The module, the class, and the extra that installs its SDK.
_PROVIDERS = {
    "openai": ("openai_chat", "OpenAiChat", "all"),
    "anthropic": ("anthropic_messages", "AnthropicMessages", "anthropic"),
    "gemini": ("gemini_rest", "GeminiRest", "gemini"),
    "gemini-grpc": ("gemini_grpc", "GeminiGrpc", "gemini"),
}


def open_provider(endpoint: ProviderEndpoint) -> Provider:
    """Raises CallFailed when the model cannot be called at all."""
    endpoint.check()
    module, name, extra = _PROVIDERS[endpoint.provider]
    try:
        provider: Provider = getattr(importlib.import_module(f"{__package__}.{module}"), name)(
            endpoint
        )
    except ImportError as error:
        message = f"{error}; run pip install 'device_agent[{extra}]'"
        raise CallFailed(Cause.UNSUPPORTED, message) from error
    except (ValueError, OSError) as error:
        raise CallFailed(Cause.BAD_INPUT, f"check the proxy and certificates: {error}") from error
    return provider
