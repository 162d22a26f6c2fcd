"""The user's reference pictures and baselines."""

from collections.abc import Sequence

from device_agent._core.files import read_bytes
from device_agent._core.settings import Settings
from device_agent_protos.v1.screen_pb2 import Picture, Reference


def reference_names(settings: Settings) -> list[str]:
    return sorted(path.stem for path in settings.references.glob("*.png"))


def references_for(texts: Sequence[str], settings: Settings) -> list[Reference]:
    """Those whose names occur in the texts."""
    said = "\n".join(texts).casefold()
    return [
        Reference(
            name=name, picture=Picture(encoded=read_bytes(settings.references / f"{name}.png"))
        )
        for name in reference_names(settings)
        if name.casefold() in said
    ]
