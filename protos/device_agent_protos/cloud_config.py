"""The `[cloud]` table: how to reach models, what they cost, and when to believe them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from device_agent_protos.errors import InvalidInputError

PROVIDERS = ("openai", "anthropic", "gemini", "gemini-grpc", "sidecar")
KEY_VARIABLES = {
    "openai": ("OPENAI_API_KEY", "AZURE_OPENAI_API_KEY"),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "gemini": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "gemini-grpc": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "sidecar": ("DEVICE_AGENT_UPSTREAM_TOKEN",),
}
BASE_URL_VARIABLES = {
    "openai": "OPENAI_BASE_URL",
    "anthropic": "ANTHROPIC_BASE_URL",
    "gemini": "GOOGLE_GEMINI_BASE_URL",
}
GEMINI_VERSION_VARIABLE = "GOOGLE_GENAI_API_VERSION"
_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
ENVIRONMENT = (
    *dict.fromkeys(name for names in KEY_VARIABLES.values() for name in names),
    *BASE_URL_VARIABLES.values(),
    GEMINI_VERSION_VARIABLE,
    "OPENAI_ORG_ID",
    "OPENAI_PROJECT_ID",
    *_PROXIES,
    *(name.upper() for name in _PROXIES),
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
)
"""The variables that configure providers. `CloudConfig.environment` adds the user's own."""

_EFFORTS = {
    "openai": ("none", "minimal", "low", "medium", "high", "xhigh", "max"),
    "anthropic": ("low", "medium", "high", "xhigh", "max"),
    "gemini": ("minimal", "low", "medium", "high", "xhigh"),
}
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
_Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def split_model(model: str) -> tuple[str, str]:
    """The provider and the name in PROVIDER:NAME."""
    provider, _, name = model.partition(":")
    if provider not in PROVIDERS or not name.strip():
        raise InvalidInputError(
            f"{model!r} is not a model: write PROVIDER:NAME, "
            f"where PROVIDER is one of {', '.join(PROVIDERS)}"
        )
    return provider, name


class _Table(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )


class ModelConfig(_Table):
    """One `[cloud.models."PROVIDER:NAME"]` table. A model needs none."""

    name: str | None = None
    """What the server calls the model, where that is not NAME."""
    base_url: str | None = None
    api_key_env: str | None = None
    """The name of the variable that holds the key; keys stay out of files."""
    input_price: _Price | None = None
    output_price: _Price | None = None
    """Both for a million tokens, in the user's currency."""
    requests_per_minute: Annotated[int, Field(ge=1)] | None = None
    call_timeout: _Positive | None = None
    max_output_tokens: Annotated[int, Field(ge=1)] = 2048
    reasoning_effort: str | None = None
    """How much the model thinks, in its provider's words."""
    thinking_budget: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """The same in tokens, for Gemini's older models and its gRPC API."""
    max_side: Annotated[int, Field(ge=128)] | None = None
    max_pixels: Annotated[int, Field(ge=128 * 128)] | None = None
    server: Literal["openai", "azure", "dashscope", "doubao", "other"] | None = None
    """Whose dialect an `openai` endpoint speaks; told from its host by default."""
    upstream_models: tuple[str, ...] = ()
    """For `sidecar`: the models to ask for there; all that it offers by default."""
    tls: bool = False
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None

    @field_validator("api_key_env")
    @classmethod
    def _is_a_name(cls, value: str | None) -> str | None:
        if value is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", value):
            raise ValueError("give the name of a variable, such as MY_KEY, and not the key itself")
        return value


def _check_thinking(model: str, config: ModelConfig) -> None:
    """Refuse a limit on thinking that the model's API has no way to carry."""
    provider, effort = split_model(model)[0], config.reasoning_effort
    if effort is not None and effort not in (known := _EFFORTS.get(provider, ())):
        takes = f"a reasoning_effort of {', '.join(known)}" if known else "no reasoning_effort"
        raise ValueError(f"{model} takes {takes}")
    if config.thinking_budget is not None and (effort or not provider.startswith("gemini")):
        raise ValueError(f"{model}: thinking_budget is for Gemini, in place of reasoning_effort")


class CloudConfig(_Table):
    min_confidence: Annotated[float, Field(ge=0, le=1)] = 0.8
    """Below this, an answer counts as unsure."""
    votes: Annotated[int, Field(ge=2, le=5)] = 3
    """The size of the vote on a critical claim."""
    call_timeout: _Positive | None = None
    """Seconds for the first call; by default a third of the time that the claim has left."""
    routing: Literal["adaptive", "listed"] = "adaptive"
    cache_entries: Annotated[int, Field(ge=0)] = 20_000
    models: Mapping[str, ModelConfig] = {}

    @field_validator("models")
    @classmethod
    def _are_models(cls, models: Mapping[str, ModelConfig]) -> Mapping[str, ModelConfig]:
        for model, config in models.items():
            _check_thinking(model, config)
        return models

    @property
    def environment(self) -> tuple[str, ...]:
        """Every variable whose value can change what a provider does."""
        own = (model.api_key_env for model in self.models.values() if model.api_key_env)
        return (*ENVIRONMENT, *own)

    def model(self, name: str) -> ModelConfig:
        return self.models.get(name) or ModelConfig()
