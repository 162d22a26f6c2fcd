"""Puts pictures, screen models and the flow into the form that the page takes."""

import base64
import zlib
from typing import Any

import cv2
from google.protobuf.json_format import MessageToDict

from device_agent._core.observation import Observation
from device_agent._core.result import Result
from device_agent._driving.actions.steps import Type
from device_agent._driving.actions.text_fields import TextFields
from device_agent._driving.flows.writing import secret_variables
from device_agent._frames.normalise.layout import size_of
from device_agent._tools.studio.draft import Draft, Entry
from device_agent._tools.studio.screen import Model, Screen, own_regions
from device_agent_protos.geometry import Box

Data = dict[str, Any]
_JPEG_QUALITY = 92


def picture_data(screen: Screen, seen: Observation, *, has: str) -> Data:
    """Describe a glance. Its pixels are left out if the page has them already."""
    view, regions, model = seen.view, own_regions(seen.view), screen.model_of(seen, roughly=True)
    digest = f"{zlib.crc32(view.pixels.tobytes()):x}"
    data = {
        "digest": digest,
        "size": size_of(view.pixels),
        "model": model and model.number,
        "modelled": screen.model_of(seen) is not None,
        "asleep": seen.frame.asleep,
        "protected": seen.frame.protected,
        "areas": [
            *({"kind": "regions", "name": name, "box": box} for name, box in regions.items()),
            *({"kind": "masks", "name": "masked", "box": box} for box in view.masked),
            *({"kind": "redact", "name": "redacted", "box": box} for box in view.redacted),
        ],
    }
    if digest != has:
        jpeg = cv2.imencode(".jpg", view.pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
        data["picture"] = "data:image/jpeg;base64," + base64.b64encode(jpeg.tobytes()).decode()
    return data


def model_data(model: Model) -> Data:
    focused = TextFields.of(model.seen.hierarchy).focused
    return {
        "number": model.number,
        "unsettled": model.seen.unsettled,
        "wants_secret": bool(focused and focused.password),
        "elements": [
            MessageToDict(one, preserving_proto_field_name=True) | {"box": Box.from_wire(one.box)}
            for one in model.elements
        ],
    }


def flow_data(draft: Draft) -> Data:
    return {
        "file": str(draft.file),
        "name": draft.name,
        "unsaved": draft.is_unsaved,
        "text": draft.text(),
        "secrets": list(secret_variables(draft.steps).values()),
        "steps": [_step_data(number, draft.entry(number)) for number in draft.order],
    }


def outcome_data(result: Result | None) -> Data:
    """Give a verdict, with its reason unless that only repeats a claim that passed."""
    if result is None:
        return {"verdict": None, "reason": ""}
    is_plain = result and result.kind != "action"
    return {"verdict": result.verdict, "reason": "" if is_plain else result.reason}


def _step_data(number: int, entry: Entry) -> Data:
    step = entry.step
    return outcome_data(entry.result) | {
        "number": number,
        "verb": step.verb,
        "argument": step.title.removeprefix(step.verb).strip(),
        "weakness": entry.weakness,
        "shows_text": isinstance(step, Type) and not step.secret,
    }
