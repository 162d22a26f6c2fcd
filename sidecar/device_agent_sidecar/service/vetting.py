"""What a request must satisfy before any work is done on it."""

from collections.abc import Sequence

from device_agent_protos import limits
from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.service_config import ServiceConfig
from device_agent_protos.v1.cloud_pb2 import CloudOptions
from device_agent_protos.v1.screen_pb2 import Node, Screen


def check_claims(claims: Sequence[str], most: int = limits.MAX_CLAIMS_PER_REQUEST) -> None:
    if not claims:
        raise InvalidInputError("the request holds no claim")
    _check_count("the request", len(claims), most, "claims")
    for claim in claims:
        check_text("claim", claim)


def check_text(what: str, text: str) -> None:
    if not text.strip():
        raise InvalidInputError(f"the {what} is empty")
    _check_count(f"the {what}", len(text), limits.MAX_CLAIM_CHARS, "characters")


def check_screen(screen: Screen) -> None:
    _check_hierarchy(screen.nodes)
    if len(screen.to_device) not in (0, 9):
        raise InvalidInputError("to_device must hold nine numbers, or none")
    if any(sample.frame_index >= len(screen.series.frames) for sample in screen.series.samples):
        raise InvalidInputError("a sample of the series names a frame that is not there")


def check_cloud(cloud: CloudOptions, config: ServiceConfig) -> None:
    briefing = len(cloud.context) + sum(len(k) + len(v) for k, v in cloud.glossary.items())
    _check_count("the context and glossary", briefing, limits.MAX_CONTEXT_CHARS, "characters")
    refused = [model for model in cloud.models if model not in config.models]
    if refused and not config.background:
        raise InvalidInputError(
            f"it does not offer {refused[0]}; it offers {', '.join(config.models) or 'no models'}",
            cause=Cause.MODEL_NOT_OFFERED,
        )


def _check_hierarchy(nodes: Sequence[Node]) -> None:
    _check_count("the hierarchy", len(nodes), limits.MAX_HIERARCHY_NODES, "nodes")
    depths: list[int] = []
    for index, node in enumerate(nodes):
        # A walk up from a node that is its own ancestor would never end.
        if not -1 <= node.parent < index:
            raise InvalidInputError(f"node {index} of the hierarchy does not follow its parent")
        depths.append(1 if node.parent < 0 else depths[node.parent] + 1)
    _check_count("the hierarchy", max(depths, default=0), limits.MAX_HIERARCHY_DEPTH, "levels")


def _check_count(what: str, count: int, most: int, unit: str) -> None:
    if count > most:
        message = f"{what} is over the limit of {most:,} {unit}"
        raise InvalidInputError(message, cause=Cause.TOO_LARGE)
