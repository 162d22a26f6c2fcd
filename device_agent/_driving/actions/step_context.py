"""Holds one step in progress: its device and deadline, and what it learns on the way."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TypeVar

from device_agent._checking.checker import Checker
from device_agent._checking.inputs import Input
from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation
from device_agent._core.source import Source
from device_agent._devices.adb.errors import LinkError
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.shell_protocol import ShellReply
from device_agent._driving.actions.display import Display
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.recovery import MAX_RECONNECTIONS
from device_agent._driving.actions.steps import Looking
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.v1.cloud_pb2 import Attempt

_T = TypeVar("_T")
EFFECT_S = 1.0
NO_EFFECT = "no visible effect"


@dataclass
class StepContext:
    """All that a verb is given besides its step. Make a new one for each step."""

    device: OpenDevice
    _: KW_ONLY
    folder: Path = Path()
    """Where a host command runs."""
    restart: Callable[[], object] | None = None
    """What a reboot step calls in place of `reboot`."""
    recorded: bool = True
    """If not, the result gets no evidence, ticket or place in the history."""
    bypass_cache: bool = False
    title: str = ""
    """What the timeline calls this step's inputs."""
    followed_by: Sequence[Looking] = ()
    """The steps that want a look from before this step's input, to see its effect."""
    awaits_effect: bool = False
    """An action then ends only once the screen has come to rest."""

    def __post_init__(self) -> None:
        self.deadline = Deadline.after(self.device.settings.timeout)
        self.notes: list[str] = []
        self.timings_s: dict[str, float] = {}
        self.seen: Observation | None = None
        """The screen that was acted on or judged."""
        self.boxes: tuple[Box, ...] = ()
        self.found_by: str | None = None
        self.attempts: list[Attempt] = []
        self.output: str | None = None
        self.trail = Trail()
        """Of the result, once there is one."""
        self._display: Display | None = None

    @property
    def link(self) -> Link:
        """The link to the device, which is attached on first use."""
        return self.attach()

    @property
    def display(self) -> Display:
        """The display in use; the default one unless `use_display` chose another."""
        return self._display or self.use_display(None)

    @property
    def source(self) -> Source | None:
        """The source of the display in use, if the step came as far as opening one."""
        return self._display.source if self._display else None

    def attach(self, *, patient: bool = False) -> Link:
        """Reach the device. With `patient`, wait for one that is not there yet."""
        return self.device.attach(self.deadline, self._reconnect, patient=patient)

    def use_display(self, name: str | None) -> Display:
        """Open a display, and act on it from now on."""
        self._display = self.persist(lambda: self.device.display(self.link, name, self.deadline))
        return self._display

    def display_id(self) -> int:
        """Android's logical id of the display in use."""
        return self.persist(lambda: self.display.source.display(self.deadline)).id

    def sdk(self) -> int:
        """The device's API level; 0 when it does not say."""
        return self.persist(lambda: self.link.sdk(self.deadline))

    def look(self, *, hierarchy: bool = True) -> Observation:
        """Observe the settled screen, and keep it as the step's picture."""
        self.seen = self._observe(self.display.checker, hierarchy=hierarchy)
        return self.seen

    def sending(self, *, effect_s: float = EFFECT_S) -> AbstractContextManager[Input]:
        """Record the block as an input. Whoever looks next gives it `effect_s` to show."""
        checker = self._display.checker if self._display else None
        return self.device.effects.sending(self.title, checker, effect_s=effect_s)

    def await_effect(self) -> None:
        """Wait for the screen to come to rest after the last input, unless a step already has."""
        if due := self.device.effects.due:
            self._observe(due.checker, hierarchy=False)

    def note_effect(self, checker: Checker, seen: Observation) -> None:
        """Remark on the last input, if it went to this screen and has shown no clear effect."""
        due = self.device.effects.due
        if due is None or due.checker is not checker:
            return
        self.device.effects.due = None
        after = "" if due.given.what == self.title else f"after {due.given.what}: "
        if seen.unsettled:
            self.note(f"{after}the screen did not settle")
        elif due.had_no_effect:
            hidden = "the screen is protected, so no effect shows"
            self.note(after + (hidden if seen.frame.protected else NO_EFFECT))

    def query(self, command: str) -> ShellReply:
        """Run a shell command that only reads."""
        return self.persist(lambda: self.link.shell(command, self.deadline))

    def persist(self, read: Callable[[], _T]) -> _T:
        """Call what is harmless to repeat, and reconnect whenever the link drops."""
        link = self.link
        for _ in range(MAX_RECONNECTIONS):
            try:
                return read()
            except LinkError:
                if self.deadline.expired:
                    raise
                self._reconnect(link)
        return read()

    def reconnect(self) -> None:
        """Get the link back before the deadline, or raise Stopped."""
        self._reconnect(self.link)

    def note(self, text: str) -> None:
        """Add a remark to the step's record, once."""
        if text not in self.notes:
            self.notes.append(text)

    @contextmanager
    def timed(self, part: str) -> Iterator[None]:
        """Count the block's time toward this part of the step."""
        began_s = time.perf_counter()
        try:
            yield
        finally:
            self.timings_s[part] = self.timings_s.get(part, 0.0) + time.perf_counter() - began_s

    def _observe(self, checker: Checker, *, hierarchy: bool) -> Observation:
        with self.timed("look"):
            seen = self.persist(lambda: checker.observe(self.deadline, hierarchy=hierarchy))
        self.note_effect(checker, seen)
        return seen

    def _reconnect(self, link: Link) -> None:
        with self.timed("recovery"):
            self.device.recovery.reconnect(link, self.deadline, self.note)
