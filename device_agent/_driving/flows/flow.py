"""A flow as it is written, and as it is after loading."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from device_agent._driving.actions.steps import Step
from device_agent._driving.actions.values import Package, Text, Words

PHASES = ("setup", "steps", "teardown", "recovery")
_Steps = Annotated[list[Any], WithJsonSchema({"type": "array"})]


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class FlowDocument(_Written):
    """A device_agent flow."""

    name: Words | None = Field(None, description="The file's name by default.")
    description: Text = ""
    tags: list[Words] = []
    app: Package | None = Field(None, description="The app whose crash fails the flow.")
    vars: dict[str, Text] = Field({}, description="Defaults for ${name}.")
    setup: _Steps = []
    steps: Annotated[_Steps, Field(min_length=1)]
    teardown: _Steps = Field([], description="Runs whatever became of the steps.")
    recovery: _Steps = Field([], description="Host steps that bring back a lost device.")


class Include(_Written):
    """Run another flow's set-up and steps here, and its tear-down at the end."""

    include: Words
    vars: dict[str, Text] = {}


@dataclass(frozen=True)
class PlacedStep:
    step: Step
    place: str
    """`file:line`."""
    folder: Path
    """Where a host command runs."""


@dataclass(frozen=True, kw_only=True)
class Flow:
    """Validated, with its variables filled in and its includes spliced."""

    name: str
    path: Path
    tags: tuple[str, ...]
    app: str | None
    setup: tuple[PlacedStep, ...]
    steps: tuple[PlacedStep, ...]
    teardown: tuple[PlacedStep, ...]
    recovery: tuple[PlacedStep, ...]
    included: frozenset[Path]

    @property
    def file(self) -> str:
        """History knows a flow by it, so it leaves out where the checkout is."""
        whole, here = self.path.resolve(), Path.cwd().resolve()
        return (whole.relative_to(here) if whole.is_relative_to(here) else whole).as_posix()

    @property
    def all_steps(self) -> tuple[PlacedStep, ...]:
        return (*self.setup, *self.steps, *self.teardown)
