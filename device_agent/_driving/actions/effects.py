"""Records a device's inputs, and has the screens watched that they may change."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from device_agent._checking.checker import Checker
from device_agent._checking.inputs import Input, Inputs

# Long enough for a transition and a toast. After that an idle device is left alone.
_FOLLOW_S = 3.0


@dataclass(frozen=True)
class Due:
    """An input whose effect on its display no step has waited for yet."""

    given: Input
    checker: Checker

    @property
    def had_no_effect(self) -> bool:
        """Whether the display, now at rest, never changed although it was expected to."""
        return self.given.effect_s > 0 and not self.checker.timeline.changed_since(self.given)


class Effects:
    """The inputs of one device, and the checkers of its displays and camera."""

    def __init__(self) -> None:
        self.inputs = Inputs()
        self.checkers: list[Checker] = []
        self.timed: set[Checker] = set()
        """Those that a timed step looks through. They are watched after every input."""
        self.due: Due | None = None

    @contextmanager
    def sending(self, what: str, on: Checker | None, *, effect_s: float = 0.0) -> Iterator[Input]:
        """Record the block as one input to a display, and watch from its start.

        A block inside another is part of the outer one's input.
        """
        if (outer := self.inputs.last) and outer.is_on_its_way:
            yield outer
            return
        timelines = [checker.timeline for checker in self.checkers if checker in {on, *self.timed}]
        with ExitStack() as stack:
            for timeline in timelines:
                stack.enter_context(timeline.watching())
                stack.callback(timeline.follow, _FOLLOW_S)
            given = stack.enter_context(self.inputs.sending(what, effect_s=effect_s))
            self.due = Due(given, on) if on else None
            yield given

    def take_stream_notes(self) -> Iterator[str]:
        """Trouble with the displays' video streams, each told once."""
        for checker in self.checkers:
            while (video := checker.timeline.video) and video.notes:
                yield f"{checker.source.name}: {video.notes.pop(0)}"

    def begin_test(self) -> None:
        """Let nothing count from an earlier test's inputs."""
        self.timed.clear()
        self.inputs.forget()

    def stop_watching(self) -> None:
        """End all captures in the background."""
        self.due = None
        for checker in self.checkers:
            checker.timeline.stop()
