"""The Inspect and Locate calls."""

from device_agent_protos.v1 import screen_pb2
from device_agent_protos.v1.perception_pb2 import (
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_sidecar.local.perception.clock import status_clock
from device_agent_sidecar.local.perception.inventory import inventory
from device_agent_sidecar.local.perception.locating import locate
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.scene import Scene


class Perception:
    """Answers the Inspect and Locate calls. It is thread safe."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def inspect(self, request: InspectRequest) -> InspectResponse:
        scene = Scene(request.screen, self._reader)
        return InspectResponse(elements=inventory(scene))

    def clock(self, screen: screen_pb2.Screen) -> list[screen_pb2.Box]:
        """Return the place of the status bar's clock, if there is one."""
        return [box.to_wire() for box in status_clock(Scene(screen, self._reader))]

    def locate(self, request: LocateRequest) -> LocateResponse:
        scene = Scene(request.screen, self._reader, references=request.references)
        return locate(scene, request.target, want_control=request.want_control)
