"""What a flow needs from outside itself, checked before the device is touched."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from device_agent._checking.references import reference_named
from device_agent._checking.region import check_region_syntax
from device_agent._checking.sentences.vetting import vet_before_a_run
from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._driving.actions.step_runner import time_allowed_s
from device_agent._driving.actions.steps import Host, Looking, Screenshot
from device_agent._driving.actions.target import Target
from device_agent._driving.flows.blocks import condition_of
from device_agent._driving.flows.flow import Flow, PlacedStep
from device_agent._profiles.library import Library


def check_needs(flows: Iterable[Flow], settings: Settings) -> None:
    if settings.profile:
        Library.of(settings).load(settings.profile)
    vet_before_a_run(settings)
    for flow in flows:
        for placed in (*flow.all_steps, *flow.recovery):
            try:
                _check_step(placed, settings)
            except UsageError as error:
                raise UsageError(f"{placed.place}: {error}", cause=error.cause) from None


def _check_step(placed: PlacedStep, settings: Settings) -> None:
    step = condition_of(placed.step) or placed.step
    if isinstance(step, Screenshot) and step.screenshot:
        _check_destination(Path(step.screenshot))
    if isinstance(step, Host):
        program = step.host if isinstance(step.host, str) else step.host[0]
        if not (placed.folder / program).is_file() and not shutil.which(program):
            raise UsageError(f"no program {program!r} beside the flow or on the PATH")
    if isinstance(step, Looking):
        check_region_syntax(step.region or "")
        allowed_s = time_allowed_s(step, settings)
        for key in ("holds", "within"):
            if (seconds := getattr(step, key, None) or 0) >= allowed_s:
                problem = f"{seconds:g} s does not fit in a timeout of {allowed_s:g} s"
                raise UsageError(f"{key}: {problem}")
    for target in (value for _, value in step if isinstance(value, Target)):
        if target.picture:
            reference_named(target.picture, settings)
        if settings.no_hierarchy and target.resource_id and not target.label:
            raise UsageError(f"{target} needs a hierarchy, and --no-hierarchy is on; add its label")


def _check_destination(path: Path) -> None:
    if path.is_dir() or any(parent.is_file() for parent in path.parents):
        raise UsageError(f"{path}: cannot be written: a file or a folder is in the way")
