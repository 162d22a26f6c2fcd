"""Between the agent's own types and the contract's messages."""

from dataclasses import fields, replace

import numpy as np

from device_agent._core.observation import Observation
from device_agent._core.reading import Reading, as_reading
from device_agent._core.result import Attempt, Result, Verdict
from device_agent._core.source import Node
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import IDENTITY, Box
from device_agent_protos.pictures import Pixels, fill_wire
from device_agent_protos.v1 import cloud_pb2, verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest, Value
from device_agent_protos.v1.screen_pb2 import Picture, Screen, Series

_NODE_FIELDS = [field.name for field in fields(Node) if field.name != "bounds"]
_MAX_RAW_SERIES_BYTES = 64 * 2**20
_VERDICTS = {
    verdict_pb2.VERDICT_PASS: Verdict.PASS,
    verdict_pb2.VERDICT_FAIL: Verdict.FAIL,
    verdict_pb2.VERDICT_INCONCLUSIVE: Verdict.INCONCLUSIVE,
}
_DECIDERS = {
    verdict_pb2.DECIDER_LOCAL: "local",
    verdict_pb2.DECIDER_HIERARCHY: "hierarchy",
    verdict_pb2.DECIDER_CLOUD: "cloud",
    verdict_pb2.DECIDER_CACHE: "cache",
}
_WITNESSES = {
    verdict_pb2.WITNESS_PIXELS: "pixels",
    verdict_pb2.WITNESS_HIERARCHY: "hierarchy",
    verdict_pb2.WITNESS_MODEL: "model",
}


def with_raw_frame(request: JudgeRequest, pixels: Pixels) -> bytes:
    """The request as sent, with one copy of the frame where protobuf would make four.

    Messages that follow one another on the wire are merged, so the frame can come last.
    """
    pixels = np.ascontiguousarray(pixels)
    size = Picture.Raw(height=pixels.shape[0], width=pixels.shape[1]).SerializeToString()
    header = size + _opening(Picture.Raw.BGR_FIELD_NUMBER, pixels.size)
    for field in (
        Picture.RAW_FIELD_NUMBER,
        Screen.FRAME_FIELD_NUMBER,
        JudgeRequest.SCREEN_FIELD_NUMBER,
    ):
        header = _opening(field, len(header) + pixels.size) + header
    return b"".join((request.SerializeToString(), header, pixels.data))


def _opening(field: int, length: int) -> bytes:
    """What stands before a field of so many bytes: two varints."""
    written = bytearray()
    for number in (field << 3 | 2, length):
        while number > 0x7F:
            written.append(number & 0x7F | 0x80)
            number >>= 7
        written.append(number)
    return bytes(written)


def fill_screen(screen: Screen, observation: Observation, *, compress: bool) -> None:
    """All but the frame."""
    view = observation.view
    screen.live.extend(box.to_wire() for box in observation.live)
    screen.unreadable.extend(box.to_wire() for box in view.unreadable)
    screen.redacted.extend(box.to_wire() for box in view.redacted)
    screen.masked.extend(box.to_wire() for box in view.masked)
    for name, box in view.regions.items():
        screen.regions[name].CopyFrom(box.to_wire())
    screen.photographed = view.photographed
    screen.unsettled = observation.unsettled
    screen.protected = observation.frame.protected
    moved = tuple(view.to_device) != IDENTITY
    if moved:
        screen.to_device.extend(view.to_device)
    for node in observation.hierarchy.nodes if observation.hierarchy else ():
        bounds = node.bounds.mapped(view.from_device) if moved else node.bounds
        screen.nodes.add(bounds=bounds.to_wire(), **{n: getattr(node, n) for n in _NODE_FIELDS})
    if observation.series:
        _fill_series(screen.series, observation, compress=compress)


def verdict_from_wire(verdict: verdict_pb2.Verdict) -> Verdict:
    """One that this release does not know is an error."""
    return _VERDICTS.get(verdict, Verdict.ERROR)


def attempt_from_wire(attempt: cloud_pb2.Attempt) -> Attempt:
    values = {field.name: getattr(attempt, field.name) for field in fields(Attempt)}
    values.update(verdict=verdict_from_wire(attempt.verdict), cause=Cause.from_wire(attempt.cause))
    return Attempt(**values)


def result_from_wire(claim: str, answer: ClaimResult, observation: Observation | None) -> Result:
    to_device = observation.view.to_device if observation else IDENTITY
    hierarchy = observation.hierarchy if observation else None
    return Result(
        claim=claim,
        means=answer.means or None,
        verdict=verdict_from_wire(answer.verdict),
        confidence=answer.confidence,
        decided_by=_DECIDERS.get(answer.decided_by),
        reason=answer.reason,
        cause=Cause.from_wire(answer.cause),
        cloud_calls=len(answer.attempts),
        leaning=_VERDICTS.get(answer.leaning),
        kind=answer.kind or None,
        expected=answer.expected or None,
        seen=answer.seen or None,
        boxes=tuple(Box.from_wire(box).mapped(to_device) for box in answer.relied_on),
        witnesses=tuple(_WITNESSES[who] for who in answer.witnesses if who in _WITNESSES),
        hierarchy=hierarchy.origin if hierarchy else None,
        cost=sum(attempt.cost for attempt in answer.attempts),
        stale=answer.stale,
        attempts=tuple(attempt_from_wire(attempt) for attempt in answer.attempts),
        explanation=tuple(answer.explanation),
    )


def reading_from_wire(result: Result, value: Value) -> Reading:
    return replace(
        as_reading(result),
        text=value.text,
        number=value.number if value.HasField("number") else None,
        unit=value.unit or None,
        entries=tuple(value.entries) if value.is_list else None,
    )


def _fill_series(series: Series, observation: Observation, *, compress: bool) -> None:
    distinct = {id(pixels): pixels for _, pixels in observation.series}
    compress = compress or sum(p.nbytes for p in distinct.values()) > _MAX_RAW_SERIES_BYTES
    for pixels in distinct.values():
        fill_wire(series.frames.add(), pixels, compress=compress)
    indexes = {identity: index for index, identity in enumerate(distinct)}
    first_s = observation.series[0][0]
    for at_s, pixels in observation.series:
        series.samples.add(frame_index=indexes[id(pixels)], at_ms=round((at_s - first_s) * 1000))
