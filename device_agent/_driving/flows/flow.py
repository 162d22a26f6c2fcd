"""A flow as it is written, and as it is after loading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from device_agent._driving.actions.steps import Expect, Never, Step
from device_agent._driving.actions.values import Package, Text, Words
from device_agent._driving.flows.blocks import Steps, condition_of, most_rounds
from device_agent._driving.flows.expressions import Value

PHASES = ("setup", "steps", "teardown", "recovery")


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class FlowDocument(_Written):
    """A device_agent flow."""

    name: Words | None = Field(None, description="The file's name by default.")
    description: Text = ""
    tags: list[Words] = []
    app: Package | None = Field(None, description="The app whose crash fails the flow.")
    vars: dict[str, Text] = Field({}, description="Defaults for ${name}.")
    examples: Words | list[dict[str, Text]] | None = Field(
        None, description="A CSV file, or rows of variables. The flow runs once for each row."
    )
    setup: Steps = []
    steps: Annotated[Steps, Field(min_length=1)]
    teardown: Steps = Field([], description="Runs whatever became of the steps.")
    recovery: Steps = Field([], description="Host steps that bring back a lost device.")


class Include(_Written):
    """Run another flow's set-up and steps here, and its tear-down at the end."""

    include: Words
    vars: dict[str, Text] = {}


@dataclass(frozen=True)
class Late:
    """How to make a step that uses values from the screen."""

    names: frozenset[str]
    fill: Callable[[Mapping[str, Value]], Step]
    """Raises UsageError."""
    title: str


@dataclass(frozen=True)
class PlacedStep:
    step: Step
    """With `late`, it holds samples in place of the values."""
    place: str
    """`file:line`."""
    folder: Path
    """Where a host command runs."""
    late: Late | None = None
    body: tuple["PlacedStep", ...] = ()
    """The steps of a `repeat`, or an `if`'s `then`."""
    otherwise: tuple["PlacedStep", ...] = ()
    undoes: "PlacedStep | None" = None
    """For the tear-down of an include in a block: it runs only if this step was reached."""

    @property
    def title(self) -> str:
        return self.late.title if self.late else self.step.title

    @property
    def claims(self) -> tuple[str, ...]:
        """What the step asks the judge."""
        step = condition_of(self.step) or self.step
        return tuple(
            filter(None, (getattr(step, key, None) for key in ("expect", "never", "anchor")))
        )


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
        """Each step once, those in blocks too."""
        return tuple(_flattened((*self.setup, *self.steps, *self.teardown)))

    @property
    def asserts_in_steps(self) -> bool:
        """Whether there is an assertion between the setup and the teardown."""
        return any(isinstance(placed.step, Expect | Never) for placed in _flattened(self.steps))

    @property
    def outline(self) -> list[str]:
        """A line for each step, indented inside a block."""
        return list(_outline((*self.setup, *self.steps, *self.teardown)))

    @property
    def most_steps(self) -> int:
        """How many steps it can take, counting every round."""
        return _most_steps((*self.setup, *self.steps, *self.teardown))


def _flattened(steps: Sequence[PlacedStep]) -> Iterator[PlacedStep]:
    for placed in steps:
        yield placed
        yield from _flattened((*placed.body, *placed.otherwise))


def _outline(steps: Sequence[PlacedStep]) -> Iterator[str]:
    for placed in steps:
        yield placed.title
        yield from (f"  {line}" for line in _outline(placed.body))
        if placed.otherwise:
            yield "else"
            yield from (f"  {line}" for line in _outline(placed.otherwise))


def _most_steps(steps: Sequence[PlacedStep]) -> int:
    return sum(
        most_rounds(placed.step) * (1 + max(map(_most_steps, (placed.body, placed.otherwise))))
        for placed in steps
    )
