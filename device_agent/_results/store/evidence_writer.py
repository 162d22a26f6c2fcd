"""Writing the folder from which a result can be understood without the rig."""

import json
import logging
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from device_agent._checking.last_seconds import LastSeconds
from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation
from device_agent._core.result import Attempt, Result
from device_agent._core.source import Hierarchy
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.evidence_pictures import annotated_png, marks_of, raw_png, view_png
from device_agent._results.store.evidence_request import region_of, request_to_keep
from device_agent._results.store.last_pass import LastPass
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.common.renaming import move_into_place

_log = logging.getLogger(__name__)
# Its own allowance: the claim's deadline has often just run out.
_LOG_TAIL_S = 3.0
_BUILD_PROPERTIES = re.compile(
    r"ro\.product\.(manufacturer|model|device)"
    r"|ro\.build\.(fingerprint|display\.id|type|version\.(release|sdk|incremental))"
)

_Piece = Callable[[], bytes]


@dataclass(frozen=True, kw_only=True)
class EvidenceContext:
    """What evidence records besides the result: the time, run, device and last pass."""

    at: float
    run_id: str
    properties: Mapping[str, str]
    last_pass: LastPass | None


def write_evidence(root: Path, result: Result, trail: Trail, context: EvidenceContext) -> Path:
    """The folder appears whole or not at all. A piece that cannot be had costs a warning."""
    folder = root.absolute() / _folder_name(result, context.at)
    staging = folder.with_name(f".{folder.name}{names.PARTIAL_SUFFIX}")
    staging.mkdir(parents=True)
    try:
        summary = _summary(replace(result, evidence=str(folder)), trail, context)
        pieces = dict(_pieces(result, trail, context))
        if seconds := trail.last_seconds and trail.last_seconds():
            summary["inputs"] = [
                {"what": mark.what, "seconds_before": round(mark.before_s, 3)}
                for mark in seconds.marks
            ]
            pieces |= _clip(seconds)
        (staging / names.RESULT).write_bytes(_json(summary, indent=2))
        _write_pieces(staging, pieces)
        move_into_place(staging, folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return folder


def _write_pieces(folder: Path, pieces: Mapping[str, _Piece]) -> None:
    # Encoding a picture and waiting for the device both release the interpreter's lock.
    with ThreadPoolExecutor(max_workers=3) as pool:
        made = {name: pool.submit(pieces[name]) for name in pieces if name != names.RAW}
        for name, piece in pieces.items():
            try:
                # The raw frame is usually the normalised one, which is encoded by now.
                if data := made[name].result() if name in made else piece():
                    (folder / name).write_bytes(data)
            except Exception as error:
                (folder / name).unlink(missing_ok=True)
                _log.warning("the evidence lacks %s: %s", name, error)


def _pieces(result: Result, trail: Trail, context: EvidenceContext) -> Iterator[tuple[str, _Piece]]:
    """The most useful first, in case the disk fills."""
    yield names.ATTEMPTS, partial(_attempt_lines, result, trail.observation, context.at)
    if source := trail.source:
        yield names.LOGCAT, lambda: _text(source.log_tail(Deadline.after(_LOG_TAIL_S)))
        # A busy device pushes the trace out of the log's tail within a second.
        if result.cause is Cause.APP_CRASHED:
            yield names.CRASH, lambda: _text(source.crash_log(Deadline.after(_LOG_TAIL_S)))
    if observation := trail.observation:
        yield names.NORMALISED, partial(view_png, observation)
        if trail.request:
            yield names.REQUEST, partial(request_to_keep, trail.request, result.claim)
        if observation.hierarchy:
            yield names.HIERARCHY, partial(_hierarchy_xml, observation.hierarchy)
        yield names.ANNOTATED, partial(annotated_png, observation, result, region_of(trail.request))
        yield names.RAW, partial(raw_png, observation)
    yield names.DIFFERENCE, lambda: trail.difference_png
    if context.last_pass:
        yield names.LAST_PASS, context.last_pass.picture.read_bytes
    for name, earlier in _earlier(trail).items():
        yield name, partial(view_png, earlier)


def _clip(seconds: LastSeconds) -> dict[str, _Piece]:
    from device_agent._results.store.evidence_clip import film_strip, webm

    name, make = (names.CLIP, webm) if seconds.from_video else (names.FILM_STRIP, film_strip)
    return {name: partial(make, seconds)}


def _hierarchy_xml(hierarchy: Hierarchy) -> bytes:
    from device_agent._core.hierarchy.write import to_xml

    return _text(to_xml(hierarchy))


def _summary(result: Result, trail: Trail, context: EvidenceContext) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "format": names.FORMAT,
        "version": names.VERSION,
        "time": _iso(context.at),
        "run": context.run_id,
        "result": {k: v for k, v in result.to_json().items() if k != "attempts"},
        "build": {k: v for k, v in context.properties.items() if _BUILD_PROPERTIES.fullmatch(k)},
        "over_time": trail.over_time,
    }
    if seen := trail.observation:
        height, width = seen.view.pixels.shape[:2]
        summary["picture"] = {"width": width, "height": height, "marks": marks_of(seen, result)}
        if region := region_of(trail.request):
            summary["picture"]["region"] = region
        summary["seconds_before"] = {
            name: round(seen.frame.captured_at - earlier.frame.captured_at, 3)
            for name, earlier in _earlier(trail).items()
        }
    if last := context.last_pass:
        summary["last_pass"] = {"time": _iso(last.at), "device": last.device, "build": last.build}
    return summary


def _earlier(trail: Trail) -> dict[str, Observation]:
    """By file name, the latest first, without those that show the same as the next."""
    kept: dict[str, Observation] = {}
    later = trail.observation
    for earlier in reversed(trail.earlier):
        if not later or not np.array_equal(earlier.view.pixels, later.view.pixels):
            kept[f"before-{len(kept) + 1}.png"] = later = earlier
    return kept


def _attempt_lines(result: Result, observation: Observation | None, at: float) -> bytes:
    """Where no model was asked, the one attempt is the look that gave the result."""
    attempts = result.attempts or [
        Attempt(
            started_unix_s=at - result.elapsed_ms / 1000,
            latency_ms=result.elapsed_ms,
            model=result.decided_by or "local",
            verdict=result.verdict,
            confidence=result.confidence,
            cause=result.cause,
            detail=result.reason,
            frame_hash=sha256(observation.view.pixels.tobytes()).hexdigest() if observation else "",
        )
    ]
    return b"".join(_json({"time": _iso(one.started_unix_s), **asdict(one)}) for one in attempts)


def _folder_name(result: Result, at: float) -> str:
    # ASCII and short, for Windows' path limit and for archives that mangle other scripts.
    words = re.findall("[a-z0-9]+", (result.assertion_id or result.claim).lower())
    slug = "-".join(words)[:32].rstrip("-")
    stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(at))
    return "-".join(filter(None, (stamp, result.verdict, slug, os.urandom(3).hex())))


def _iso(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")


def _json(value: Any, indent: int | None = None) -> bytes:
    return _text(json.dumps(value, ensure_ascii=False, indent=indent, default=int) + "\n")


def _text(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
