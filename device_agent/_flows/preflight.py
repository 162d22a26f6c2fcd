"""What a flow needs from outside itself, checked before the device is touched."""

import shutil
from collections.abc import Iterable

from device_agent._actions.steps import Host
from device_agent._actions.target import Target
from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._flows.flow import Flow, PlacedStep
from device_agent._references import reference_named


def check_needs(flows: Iterable[Flow], settings: Settings) -> None:
    for flow in flows:
        for placed in (*flow.all_steps, *flow.recovery):
            try:
                _check_step(placed, settings)
            except UsageError as error:
                raise UsageError(f"{placed.place}: {error}", cause=error.cause) from None


def _check_step(placed: PlacedStep, settings: Settings) -> None:
    step = placed.step
    if isinstance(step, Host):
        program = step.host if isinstance(step.host, str) else step.host[0]
        if not (placed.folder / program).is_file() and not shutil.which(program):
            raise UsageError(f"no program {program!r} beside the flow or on the PATH")
    for target in (value for _, value in step if isinstance(value, Target)):
        if target.picture:
            reference_named(target.picture, settings)
        if settings.no_hierarchy and target.resource_id and not target.label:
            raise UsageError(f"{target} needs a hierarchy, and --no-hierarchy is on; add its label")
