"""The Inspect and Locate calls."""

from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.perception_pb2 import (
    Element,
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_sidecar.reading.line import Line
from device_agent_sidecar.reading.reader import Reader
from device_agent_sidecar.scene import Scene


class Perception:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def inspect(self, request: InspectRequest) -> InspectResponse:
        scene = Scene(request.screen, self._reader)
        return InspectResponse(elements=[_element(line) for line in scene.text.lines()])

    def locate(self, request: LocateRequest) -> LocateResponse:
        found = list(Scene(request.screen, self._reader).text.find(request.target))
        matches = [_element(match.line) for match in found if match.whole and not match.edits]
        near = [] if matches else [_element(match.line) for match in found]
        return LocateResponse(
            matches=matches, near_misses=near, decided_by=verdict_pb2.DECIDER_LOCAL
        )


def _element(line: Line) -> Element:
    return Element(box=line.box.to_wire(), kind="text", label=line.text, confidence=line.confidence)
