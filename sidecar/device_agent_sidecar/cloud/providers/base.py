"""What every provider takes and gives."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from device_agent_protos.causes import Cause
from device_agent_protos.retry import Trouble


@dataclass(frozen=True)
class PictureLimits:
    """Beyond these the provider would shrink or refuse a picture."""

    max_side: int = 2048
    max_pixels: int = 2_400_000


@dataclass(frozen=True)
class Image:
    caption: str
    media_type: str
    data: bytes

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode("ascii")


@dataclass(frozen=True, kw_only=True)
class Prompt:
    system: str
    images: tuple[Image, ...]
    """The whole screen comes first."""
    text: str
    schema: Mapping[str, Any]
    seed: int
    max_output_tokens: int


@dataclass(frozen=True, kw_only=True)
class Reply:
    text: str
    unusable: Cause | None = None
    """TRUNCATED, REFUSED or MALFORMED when the finish reason rules the text out."""
    finish_reason: str = ""
    served_model: str = ""
    fingerprint: str = ""
    request_id: str = ""
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(eq=False)
class CallFailed(Exception):
    cause: Cause
    message: str
    trouble: Trouble = Trouble.STATUS
    status: int | None = None
    retry_after_s: float | None = None
    should_retry: bool | None = None
    request_id: str = ""


class Provider(Protocol):
    @property
    def limits(self) -> PictureLimits: ...

    def complete(self, prompt: Prompt, timeout_s: float) -> Reply:
        """Raises CallFailed, and never retries a failure by itself."""
