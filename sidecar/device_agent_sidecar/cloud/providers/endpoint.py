"""Works out where a model is served, and which key goes there."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from device_agent_protos.causes import Cause
from device_agent_protos.channels import is_loopback
from device_agent_protos.cloud_config import (
    BASE_URL_VARIABLES,
    KEY_VARIABLES,
    ModelConfig,
    split_model,
)
from device_agent_sidecar.cloud.providers.base import CallFailed

_VENDOR_URLS = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "gemini": "https://generativelanguage.googleapis.com",
    "gemini-grpc": "https://generativelanguage.googleapis.com",
}
# Anything shorter is a placeholder, and hiding it would mangle ordinary words.
_MIN_SECRET_CHARS = 6


@dataclass(frozen=True, kw_only=True)
class ProviderEndpoint:
    provider: str
    name: str
    """What the server calls the model."""
    url: str = field(repr=False)
    key: str = field(repr=False)
    key_source: str
    """Where the user should put the key."""
    config: ModelConfig

    @classmethod
    def of(cls, model: str, config: ModelConfig) -> "ProviderEndpoint":
        """Make the endpoint of a model from its settings and the environment."""
        provider, name = split_model(model)
        vendor_url = _VENDOR_URLS.get(provider, name)
        default_url = _variable(BASE_URL_VARIABLES.get(provider, "")) or vendor_url
        url = (config.base_url or default_url).rstrip("/")
        variables = KEY_VARIABLES[provider]
        if config.api_key_env:
            variables = (config.api_key_env,)
        elif provider != "sidecar" and url not in (vendor_url, default_url.rstrip("/")):
            # The vendor's key must not travel to somebody else's server.
            variables = ()
        return cls(
            provider=provider,
            name=config.name or name,
            url=url,
            key=next(filter(None, map(_variable, variables)), ""),
            key_source=variables[0] if variables else f'api_key_env in [cloud.models."{model}"]',
            config=config,
        )

    @property
    def host(self) -> str:
        """The host name of the URL."""
        return urlsplit(self.url).hostname or ""

    @property
    def is_on_this_host(self) -> bool:
        """Whether a proxy must be left out. Local servers often print their address as 0.0.0.0."""
        return is_loopback(self.host) or self.host in ("0.0.0.0", "::")

    def check(self) -> None:
        """Raises CallFailed for what no call could get past."""
        if not (self.key.isascii() and self.key.isprintable()):
            raise CallFailed(Cause.BAD_KEY, f"{self.key_source} holds characters that no key has")
        if self.provider == "sidecar":
            return
        if not self.key and (self.config.api_key_env or self.url in _VENDOR_URLS.values()):
            raise CallFailed(Cause.BAD_KEY, f"no key: set {self.key_source}")
        if not _is_web_address(self.url):
            raise CallFailed(Cause.BAD_INPUT, "its base URL must be http(s)://HOST[:PORT][/PATH]")

    def scrub(self, text: str) -> str:
        """Servers quote the key that they refuse, and it must reach no log or record."""
        password = urlsplit(self.url).password if _is_web_address(self.url) else None
        for secret in (self.key, password or ""):
            if len(secret) >= _MIN_SECRET_CHARS:
                text = text.replace(secret, "[key]")
        # JSON can carry a lone surrogate, which protobuf cannot.
        return text.encode("utf-8", "replace").decode("utf-8")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
