"""Keeps a picture of the settled screen, without what is redacted or secret."""

from pathlib import Path

from device_agent._core.files import save
from device_agent._driving.actions import steps
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken
from device_agent._results.store.evidence_pictures import raw_png
from device_agent_protos.causes import Cause


def screenshot(context: StepContext, step: steps.Screenshot) -> None:
    seen = context.look(hierarchy=False)
    if seen.frame.asleep:
        raise broken("the screen is off; a wake step turns it on", Cause.CAPTURE_FAILED)
    if seen.frame.protected:
        context.note("a protected window (FLAG_SECURE) is black in the picture")
    if step.screenshot:
        save(Path(step.screenshot), raw_png(seen))
        context.output = step.screenshot
