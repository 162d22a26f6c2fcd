"""How the vendors' SDKs reach a server over HTTP."""

from typing import Any

import httpx2

from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint


def client_options(endpoint: ProviderEndpoint) -> dict[str, Any]:
    """Options for an httpx client that sends a screen only where the user said."""
    options: dict[str, Any] = {"follow_redirects": False}
    if endpoint.is_on_this_host:
        # A client with its own transport ignores the system's proxy, and keeps its certificates.
        options["transport"] = httpx2.HTTPTransport()
    return options
