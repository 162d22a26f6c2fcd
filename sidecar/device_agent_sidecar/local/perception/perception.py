"""The Inspect and Locate calls."""

from device_agent_protos.v1.perception_pb2 import (
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_sidecar.local.perception.inventory import inventory
from device_agent_sidecar.local.perception.locating import locate
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.classifier import Classifier
from device_agent_sidecar.local.screen.widgets.survey import Survey


class Perception:
    """Thread safe."""

    def __init__(self, reader: Reader, classifier: Classifier | None = None) -> None:
        self._reader = reader
        self._classifier = classifier or Classifier()

    def inspect(self, request: InspectRequest) -> InspectResponse:
        survey = Survey(Scene(request.screen, self._reader), self._classifier)
        return InspectResponse(elements=inventory(survey))

    def locate(self, request: LocateRequest) -> LocateResponse:
        scene = Scene(request.screen, self._reader, references=request.references)
        survey = Survey(scene, self._classifier)
        return locate(survey, request.target, want_control=request.want_control)
