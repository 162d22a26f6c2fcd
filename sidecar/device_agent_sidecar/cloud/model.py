"""A model that a user named, with what the sidecar has learnt about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from device_agent_sidecar.cloud.health import ModelHealth
from device_agent_sidecar.cloud.providers.base import PictureLimits, Provider
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.rate_limits import RateLimits

# About one 1080p screen with its prompt, and one answer.
TYPICAL_INPUT_TOKENS, TYPICAL_OUTPUT_TOKENS = 3000, 100


@dataclass(eq=False)
class Model:
    name: str
    endpoint: ProviderEndpoint
    health: ModelHealth
    rate_limits: RateLimits
    open_provider: Callable[[ProviderEndpoint], Provider]
    last_cost: float = 0.0

    @cached_property
    def provider(self) -> Provider:
        """Raises CallFailed when the model cannot be called at all."""
        return self.open_provider(self.endpoint)

    @property
    def limits(self) -> PictureLimits:
        config, usual = self.endpoint.config, self.provider.limits
        return PictureLimits(
            config.max_side or usual.max_side, config.max_pixels or usual.max_pixels
        )

    @property
    def forwards(self) -> bool:
        """It is another sidecar, which takes whole requests."""
        return self.endpoint.provider == "sidecar"

    @property
    def priced(self) -> bool:
        config = self.endpoint.config
        return config.input_price is not None or config.output_price is not None

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        config = self.endpoint.config
        read, written = config.input_price or 0.0, config.output_price or 0.0
        return (input_tokens * read + output_tokens * written) / 1e6

    def admit(self) -> float:
        """0 to call now, else the seconds that its breaker or its rate limit asks for."""
        wait_s, per_minute = self.health.admit(), self.endpoint.config.requests_per_minute
        if wait_s or per_minute is None:
            return wait_s
        return self.rate_limits.take(self.name, per_minute)


def in_order(models: Sequence[Model], *, adaptive: bool) -> list[Model]:
    """By health, then latency, then cost, then as the user listed them."""
    if not adaptive:
        return list(models)
    latencies = {model: model.health.latency_s or 0.0 for model in models}
    fastest_s = min(filter(None, latencies.values()), default=0.0)
    all_priced = all(model.priced for model in models)

    def rank(model: Model) -> tuple[bool, bool, float]:
        # Only a clear difference counts, or noise would pick the judge.
        slow = latencies[model] > max(2 * fastest_s, fastest_s + 1)
        price = model.cost(TYPICAL_INPUT_TOKENS, TYPICAL_OUTPUT_TOKENS) if all_priced else 0.0
        return model.health.shaky, slow, price

    return sorted(models, key=rank)
