"""Writing what a model did as a flow that needs no model."""

from collections.abc import Sequence
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.files import save
from device_agent._driving.actions.steps import Step
from device_agent._driving.flows.writing import flow_text


def check_destination(path: Path) -> None:
    """Before the run, so that no model is paid for what cannot be kept."""
    if path.exists():
        raise UsageError(f"{path}: exists already; remove it, or save under another name")


def save_flow(path: Path, name: str, steps: Sequence[Step], display: str | None) -> None:
    placed = [step.model_copy(update={"display": display or step.display}) for step in steps]
    save(path, flow_text(name, placed).encode())
