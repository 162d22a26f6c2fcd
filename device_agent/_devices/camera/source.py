"""The source behind `--camera`."""

from collections.abc import Mapping

from device_agent._core.source import CAMERA, Frame
from device_agent._devices.camera.capture import Address
from device_agent._devices.camera.live import LiveFeed
from device_agent._devices.camera.merge import merged
from device_agent._devices.camera.recording import Recording
from device_agent._profiles import Profile
from device_agent_protos.clock import Deadline

# From exposure to arrival. A network camera also encodes and sends.
_USUAL_LATENCY_S = {"device": 0.1, "stream": 0.3}


class CameraSource:
    """A camera index, a stream URL or a video file."""

    traits = CAMERA

    def __init__(self, spec: str, profile: Profile) -> None:
        address, camera = Address.parse(spec), profile.camera
        self.name = address.name
        self._merge_frames = camera.merge_frames
        self._feed: LiveFeed | Recording
        if address.kind == "file":
            self._feed = Recording(address)
        else:
            usual_s = _USUAL_LATENCY_S[address.kind]
            latency_s = usual_s if camera.latency_s is None else camera.latency_s
            self._feed = LiveFeed(address, size=camera.size, latency_s=latency_s)

    def grab(self, deadline: Deadline) -> Frame:
        began = deadline.clock.now()
        pixels = merged(self._feed.burst(self._merge_frames, deadline))
        return Frame(pixels, began, ended=isinstance(self._feed, Recording) and self._feed.ended)

    def hierarchy(self, deadline: Deadline) -> None:
        return None

    def properties(self, deadline: Deadline) -> Mapping[str, str]:
        return {}

    def log_tail(self, deadline: Deadline) -> str:
        return ""

    def crash_log(self, deadline: Deadline) -> str:
        return ""

    def close(self) -> None:
        self._feed.close()
