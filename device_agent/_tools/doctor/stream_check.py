"""Measures a display's video stream, and compares it with stills."""

import time
from contextlib import closing
from importlib.util import find_spec

from device_agent._core.settings import Settings
from device_agent._devices.adb.source import AdbSource
from device_agent._devices.adb.video.recording import NotOffered
from device_agent._devices.adb.video.stream import VideoStream
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent_protos.clock import Deadline

_CHECK = "  stream"
_PATIENCE_S, _PAUSE_S = 12.0, 0.05
_REMEDY = "runs use stills alone, with the same verdicts; --no-stream saves the attempt"


def check_stream(source: AdbSource, settings: Settings) -> Diagnosis:
    """A display without a stream is in order. One whose stream fails gets a warning."""
    if settings.no_stream:
        return Diagnosis("ok", _CHECK, "turned off")
    if not find_spec("av"):
        return Diagnosis("ok", _CHECK, "none: it needs `pip install 'device_agent[video]'`")
    with closing(VideoStream(source, lag_s=settings.stream_lag)) as stream:
        if measured := _measure(stream, source, Deadline.after(settings.timeout)):
            return Diagnosis("ok", _CHECK, measured)
        if isinstance(stream.trouble, NotOffered):
            return Diagnosis("ok", _CHECK, f"none: {stream.trouble}")
        why = stream.trouble or "no frame matched a screenshot; try on a lit screen that is at rest"
        return Diagnosis("warning", _CHECK, f"not used: {why}", _REMEDY)


def _measure(stream: VideoStream, source: AdbSource, deadline: Deadline) -> str | None:
    patience, began_s = deadline.within(min(_PATIENCE_S, deadline.remaining_s / 2)), None
    while not stream.trouble and not patience.expired:
        still = source.grab(deadline)
        if still.asleep or still.protected:
            break
        began_s = began_s or time.monotonic()
        stream.check(still, time.monotonic())
        changes, reader = stream.changes(), stream.reader
        if changes and reader:
            return (
                f"{'x'.join(map(str, reader.video_size))} H.264, first frame in "
                f"{1000 * (changes[0].latest_s - began_s):.0f} ms, matches a screenshot"
            )
        time.sleep(_PAUSE_S)
    return None
