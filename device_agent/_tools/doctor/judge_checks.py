"""Checks of the sidecar and the models. They are shown a test card, never a device's screen."""

from collections.abc import Iterator, Mapping

import numpy as np

from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import CheckOptions
from device_agent._checking.sources import StillSource
from device_agent._core.errors import DeviceAgentError
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest

# A judge that cannot see would answer both alike.
_CLAIMS = ('"Lighthouse" is visible', '"Submarine" is visible')
_RIGHT = [Verdict.PASS, Verdict.FAIL]
_REMEDIES = {
    Cause.BAD_KEY: "check the provider's key variable",
    Cause.MODEL_NOT_OFFERED: "name a model that `device_agent sidecar status` lists",
    Cause.DEADLINE: "check the network and any proxy, or allow more time with --timeout",
}


def check_judges(settings: Settings) -> Iterator[Diagnosis]:
    settings = settings.without_external_source().with_(profile="generic", display=None, context="")
    try:
        with SidecarClient(settings) as client:
            about = client.describe(DescribeRequest(), Deadline.after(settings.timeout))
            where = f"at {settings.sidecar}" if settings.sidecar else "in the background"
            yield Diagnosis("ok", "sidecar", f"version {about.version} {where}, pid {about.pid}")
            yield _check_judge("local", settings.with_(models=()), client)
            if about.missing_language_packs:
                yield _check_scripts(about.missing_language_packs)
            for model in settings.consented_models:
                yield _check_judge(model, settings.with_(models=(model,)), client)
    except DeviceAgentError as error:
        own = "run `device_agent sidecar stop`, then this again"
        remedy = "start it with `device_agent sidecar serve`" if settings.sidecar else own
        yield Diagnosis("problem", "sidecar", str(error), remedy)
    if not settings.consented_models:
        yield Diagnosis("ok", "model", "no cloud model is in use; --model PROVIDER:NAME names one")


def _check_scripts(missing: Mapping[str, str]) -> Diagnosis:
    """Tesseract is optional, so a set-up without it is in order."""
    read, unread = ([s for s in sorted(missing) if bool(missing[s]) == no] for no in (False, True))
    details = [f"Tesseract reads {', '.join(read)}"] if read else []
    if unread:
        details.append(f"{', '.join(unread)} text needs Tesseract's language packs, or a model")
    packages = [f"tesseract-ocr-{pack}" for script in unread for pack in missing[script].split()]
    remedy = f"apt-get install {' '.join(packages)}, then restart the sidecar" if unread else ""
    return Diagnosis("ok", "scripts", "; ".join(details), remedy)


def _check_judge(name: str, settings: Settings, client: SidecarClient) -> Diagnosis:
    options = CheckOptions(skip_precheck=bool(settings.models), bypass_cache=True)
    try:
        results = Checker(_test_card(), settings, sidecar=client).check(_CLAIMS, options)
    except DeviceAgentError as error:
        return Diagnosis("problem", "model", f"{name}: {error}", _REMEDIES.get(error.cause, ""))
    for result, right in zip(results, _RIGHT, strict=True):
        if result.verdict is not right:
            return _misjudged(name, result)
    return Diagnosis("ok", "model", f"{name}: read the test card in {results[-1].elapsed_ms} ms")


def _misjudged(name: str, result: Result) -> Diagnosis:
    if result.verdict is Verdict.ERROR:
        remedy = _REMEDIES.get(result.cause or Cause.INTERNAL, "")
        return Diagnosis("problem", "model", f"{name}: {result.reason}", remedy)
    detail = f"{name}: answered {result.verdict} to {result.claim} on the test card"
    remedy = "reinstall device_agent" if name == "local" else "name a model that takes pictures"
    return Diagnosis("problem", "model", f"{detail} ({result.reason})", remedy)


def _test_card() -> StillSource:
    from PIL import Image, ImageDraw, ImageFont

    card = Image.new("RGB", (800, 480), "#202020")
    pen = ImageDraw.Draw(card)
    for top, text in ((140, "Lighthouse"), (220, "Harbour"), (300, "Compass")):
        pen.text((80, top), text, "white", ImageFont.load_default(36))
    return StillSource("the test card", np.asarray(card))
