"""What a test holds: one display of one device."""

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self

from device_agent._core.errors import UsageError
from device_agent._core.reading import Reading
from device_agent._core.result import Result, Verdict, overall
from device_agent._driving.actions import steps
from device_agent._driving.actions.healing import HEALED
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.step_runner import open_screens
from device_agent._driving.actions.steps import DEFAULT_WAIT_S
from device_agent._driving.actions.target import TargetLike
from device_agent._driving.actions.users import current_user
from device_agent._driving.actions.validation import build
from device_agent._driving.actions.values import Direction
from device_agent._driving.api.conditions import Condition, ask, still_false
from device_agent._driving.api.session import Session
from device_agent._driving.api.undecided import Undecided
from device_agent_protos.causes import FINDINGS

# pytest then shows a failure at the test's own line.
__tracebackhide__ = True
_log = logging.getLogger("device_agent")


class Device:
    """Made by `connect`, or by pytest's `device` fixture. For one thread at a time.

    An action returns its result, or raises as `expect` does. Times are in seconds: `wait` is for
    a target to appear or a claim to come true, `within` counts from the last input, and
    `timeout` is for the step and its recovery.
    """

    def __init__(self, session: Session, display: str | None = None) -> None:
        self._session = session
        self._display = display

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        if error is None:
            self.close()
            return
        for result in self._session.deferred:
            error.add_note(f"An earlier soft assertion gave {result.describe()}")
        self._session.close()

    def close(self) -> None:
        """Let go of the device. Raises as `finish_test` does."""
        with self._session:
            self.finish_test()

    def finish_test(self) -> None:
        """Raises for soft assertions that did not pass, and for a crash since the last step."""
        session = self._session
        late = session.last_look()
        soft, session.deferred = session.deferred, []
        raise_worst([*soft, *([late.result] if late else [])])

    @property
    def serial(self) -> str | None:
        """The device's serial."""
        return self._session.device.serial

    def display(self, name_or_id: str | int) -> "Device":
        """Another display of the same device."""
        return Device(self._session, str(name_or_id))

    def check(
        self,
        claim: str,
        *,
        wait: float = 0.0,
        within: float | None = None,
        holds: float = 0.0,
        critical: bool = False,
        anchor: str | None = None,
        region: str | None = None,
        context: str | None = None,
        id: str | None = None,
        timeout: float | None = None,
    ) -> Result:
        """The result, whatever its verdict. Only a crash or an unasked reboot raises."""
        options: dict[str, Any] = {"critical": critical, "anchor": anchor, "region": region}
        options |= {"context": context, "id": id, "timeout": timeout}
        result = self._judge(steps.Expect, claim, wait=wait, within=within, holds=holds, **options)
        doubts = self._session.doubts
        if result.verdict in (Verdict.PASS, Verdict.FAIL):
            doubts.pop(claim, None)
            return result
        return Undecided.of(result, lambda: doubts.update({claim: result}))

    def expect(
        self,
        claim: str,
        *,
        wait: float = DEFAULT_WAIT_S,
        within: float | None = None,
        holds: float = 0.0,
        critical: bool = False,
        anchor: str | None = None,
        region: str | None = None,
        context: str | None = None,
        id: str | None = None,
        timeout: float | None = None,
        soft: bool = False,
    ) -> Result:
        """Raises unless the claim passes. With `soft`, that waits for the end of the test."""
        options: dict[str, Any] = {"critical": critical, "anchor": anchor, "region": region}
        options |= {"context": context, "id": id, "timeout": timeout}
        result = self._judge(steps.Expect, claim, wait=wait, within=within, holds=holds, **options)
        return self._require(result, soft=soft)

    def never(
        self,
        claim: str,
        *,
        within: float,
        region: str | None = None,
        context: str | None = None,
        id: str | None = None,
        timeout: float | None = None,
        soft: bool = False,
    ) -> Result:
        """Raises unless the claim is false in every frame for so long after the last input."""
        options = {"region": region, "context": context, "id": id, "timeout": timeout}
        return self._require(self._judge(steps.Never, claim, within=within, **options), soft=soft)

    @contextmanager
    def stimulus(self, name: str) -> Iterator[None]:
        """Mark the block as an input, such as a CAN message, for `within` to count from."""
        device = self._session.device
        any_timed_step = {"never": "anything", "within": 1, "display": self._display}
        open_screens(device, [build(steps.Never, any_timed_step)])
        with device.effects.sending(name, None):
            yield

    def read(
        self,
        what: str,
        *,
        wait: float = DEFAULT_WAIT_S,
        holds: float = 0.0,
        critical: bool = False,
        region: str | None = None,
        context: str | None = None,
        id: str | None = None,
        timeout: float | None = None,
    ) -> Reading:
        """Read a value, a field's text or a list's entries. Raises ClaimInconclusive in doubt."""
        options = {"critical": critical, "region": region, "context": context, "id": id}
        result = self._act(
            steps.Read, what, None, wait=wait, holds=holds, timeout=timeout, **options
        )
        assert isinstance(result, Reading)
        return result

    def is_true(
        self,
        claim: str,
        *,
        wait: float = 0.0,
        critical: bool = False,
        region: str | None = None,
        context: str | None = None,
        timeout: float | None = None,
    ) -> bool:
        """The answer, for an `if`. Neither answer is recorded as an assertion. Raises in doubt."""
        options = {"critical": critical, "region": region, "context": context, "timeout": timeout}
        return self._ask(claim, "", wait=wait, **options)

    def until(
        self,
        claim: str,
        *,
        at_most: int,
        wait: float = 0.0,
        critical: bool = False,
        region: str | None = None,
        context: str | None = None,
        timeout: float | None = None,
    ) -> Iterator[int]:
        """Yield rounds, from 1, for a `for` loop. Raises if the claim is false after the last."""
        if not isinstance(at_most, int) or at_most < 1:
            raise UsageError("at_most: must be a whole number, 1 or more")
        options = {"critical": critical, "region": region, "context": context, "timeout": timeout}
        for done in range(at_most + 1):
            if_false = still_false(at_most) if done == at_most else ""
            if self._ask(claim, if_false, word="until", wait=wait, **options):
                return
            yield done + 1

    def tap(
        self,
        target: TargetLike,
        *,
        wait: float = DEFAULT_WAIT_S,
        optional: bool = False,
        timeout: float | None = None,
    ) -> Result:
        """Tap a target. With `optional`, go on if it does not appear."""
        return self._act(steps.Tap, target, wait=wait, optional=optional, timeout=timeout)

    def long_press(
        self,
        target: TargetLike,
        *,
        seconds: float = 1.0,
        wait: float = DEFAULT_WAIT_S,
        timeout: float | None = None,
    ) -> Result:
        """Press a target and hold it."""
        return self._act(steps.LongPress, target, seconds=seconds, wait=wait, timeout=timeout)

    def swipe(
        self,
        direction: Direction,
        *,
        start: TargetLike | None = None,
        seconds: float = 0.3,
        timeout: float | None = None,
    ) -> Result:
        """Move a finger in a direction."""
        return self._act(steps.Swipe, direction, start=start, seconds=seconds, timeout=timeout)

    def drag(
        self,
        target: TargetLike,
        *,
        to: TargetLike,
        seconds: float = 1.0,
        timeout: float | None = None,
    ) -> Result:
        """Move a finger from one target to another."""
        return self._act(steps.Drag, target, to=to, seconds=seconds, timeout=timeout)

    def scroll_to(
        self,
        target: TargetLike,
        *,
        direction: Direction = "down",
        start: TargetLike | None = None,
        timeout: float | None = None,
    ) -> Result:
        """Scroll to a target that lies in `direction`. `start` picks one of several lists."""
        return self._act(steps.ScrollTo, target, direction=direction, start=start, timeout=timeout)

    def type(
        self,
        text: str,
        *,
        into: TargetLike | None = None,
        secret: bool = False,
        timeout: float | None = None,
    ) -> Result:
        """Type into the focused field, or tap `into` first. `secret` keeps it out of records."""
        return self._act(steps.Type, text, into=into, secret=secret, timeout=timeout)

    def key(self, name: str | int, *, times: int = 1, timeout: float | None = None) -> Result:
        """Press a key, such as back, home or enter."""
        return self._act(steps.PressKey, str(name), times=times, timeout=timeout)

    def turn_on(
        self, target: TargetLike, *, wait: float = DEFAULT_WAIT_S, timeout: float | None = None
    ) -> Result:
        """Set a switch or checkbox to on, unless it is."""
        return self._act(steps.TurnOn, target, wait=wait, timeout=timeout)

    def turn_off(
        self, target: TargetLike, *, wait: float = DEFAULT_WAIT_S, timeout: float | None = None
    ) -> Result:
        """Set a switch or checkbox to off, unless it is."""
        return self._act(steps.TurnOff, target, wait=wait, timeout=timeout)

    def launch(self, app: str, *, timeout: float | None = None) -> Result:
        """Start an app, given as a package or as package/activity."""
        return self._act(steps.Launch, app, timeout=timeout)

    def stop(self, package: str, *, timeout: float | None = None) -> Result:
        """Force an app to stop."""
        return self._act(steps.Stop, package, timeout=timeout)

    def install(self, apk: str | Path, *, timeout: float | None = None) -> Result:
        """Install or update an APK file."""
        return self._act(steps.Install, apk, timeout=timeout)

    def wake(self, *, timeout: float | None = None) -> Result:
        """Turn the screen on, unless it is."""
        return self._act(steps.Wake, "", timeout=timeout)

    def reboot(
        self, *, using: Callable[[], object] | None = None, timeout: float | None = None
    ) -> Result:
        """Waits for the boot. `using` restarts the device another way, as by cutting its power."""
        return self._act(steps.Reboot, "", using, timeout=timeout)

    def shell(
        self, command: str | Sequence[str], *, check: bool = True, timeout: float | None = None
    ) -> str:
        """Its standard output. Each item of a list is quoted; a string goes as it is."""
        return self._act(steps.Shell, command, check=check, timeout=timeout).seen or ""

    def current_user(self) -> int:
        """The id of the current Android user."""
        return current_user(StepContext(self._session.device))

    def switch_user(self, user: int, *, timeout: float | None = None) -> Result:
        """Make another Android user the current one."""
        return self._act(steps.SwitchUser, user, timeout=timeout)

    def rotary(self, detents: int | Literal["press"], *, timeout: float | None = None) -> Result:
        """Turn the rotary controller (clockwise if positive), or press it."""
        return self._act(steps.Rotary, detents, timeout=timeout)

    def day_night(
        self, mode: Literal["day", "night", "sensor"], *, timeout: float | None = None
    ) -> Result:
        """Force a car's day or night mode, or hand it back to the sensor."""
        return self._act(steps.DayNight, mode, timeout=timeout)

    def driving(
        self, state: Literal["park", "drive", "reverse", "neutral"], *, timeout: float | None = None
    ) -> Result:
        """Make a car believe that it is parked or moving. For benches only."""
        return self._act(steps.Driving, state, timeout=timeout)

    def locale(self, tag: str, *, app: str | None = None, timeout: float | None = None) -> Result:
        """Set the language of the device, or of one app, to a tag such as de-DE."""
        return self._act(steps.Locale, tag, app=app, timeout=timeout)

    def screenshot(self, file: str | Path, *, timeout: float | None = None) -> Path:
        """Save the settled screen as a PNG file, without what is redacted or secret."""
        return Path(self._act(steps.Screenshot, str(Path(file)), timeout=timeout).seen or "")

    def _ask(self, claim: str, if_false: str, **options: Any) -> bool:
        condition = build(Condition, {"expect": claim, "display": self._display, **options})
        answer, record = ask(self._session, condition, _caller(), if_false=if_false)
        assert record.result is not None
        record.result.raise_unless_passed()
        return bool(answer)

    def _require(self, result: Result, *, soft: bool) -> Result:
        if soft and not result:
            self._session.deferred.append(result)
        else:
            result.raise_unless_passed()
        return result

    def _judge(self, kind: Any, claim: str, **options: Any) -> Result:
        result = self._perform(kind, claim, None, options)
        if result.cause in FINDINGS:
            result.raise_unless_passed()
        return result

    def _act(
        self, kind: Any, value: Any, restart: Callable[[], object] | None = None, **options: Any
    ) -> Result:
        result = self._perform(kind, value, restart, options)
        result.raise_unless_passed()
        return result

    def _perform(
        self, kind: Any, value: Any, restart: Callable[[], object] | None, options: dict[str, Any]
    ) -> Result:
        step = build(kind, {kind.verb: value, "display": self._display, **options})
        record = self._session.perform(step, location=_caller(), restart=restart)
        for note in record.notes:
            _log.log(logging.WARNING if note.startswith(HEALED) else logging.INFO, "%s", note)
        assert record.result is not None
        return record.result


def raise_worst(results: Sequence[Result | None]) -> None:
    """One error, for the verdict that outranks the others, with the rest as its notes."""
    red = [result for result in results if result is not None and not result]
    if not red:
        return
    verdict = overall(result.verdict for result in red)
    worst = next(result for result in red if result.verdict is verdict)
    try:
        worst.raise_unless_passed()
    except Exception as error:
        for other in red:
            if other is not worst:
                error.add_note(other.describe())
        raise


def _caller() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    path = Path(frame.f_code.co_filename)
    here = Path.cwd()
    return f"{path.relative_to(here) if path.is_relative_to(here) else path}:{frame.f_lineno}"
