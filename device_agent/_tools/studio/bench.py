"""Opens what the studio works on: a device's displays, a camera or a picture."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import open_source
from device_agent._core.errors import UsageError
from device_agent._core.result import Result
from device_agent._core.settings import Settings
from device_agent._devices.adb.displays import find_display, list_displays, matches
from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.steps import Expect, Step
from device_agent._driving.api.session import Session
from device_agent._profiles import Profile
from device_agent._tools.studio.screen import Screen
from device_agent_protos.clock import Deadline


@dataclass
class Bench:
    """The screens, by the names on their tabs, and the session that drives them."""

    name: str
    screens: dict[str, Screen]
    first: str
    session: Session | None = None
    """A picture has none."""

    def screen(self, name: str) -> Screen:
        if name not in self.screens:
            raise UsageError(f"no screen {name!r}; reload the page")
        return self.screens[name]

    def context(self, screen: Screen) -> StepContext:
        """Return what a step on this screen would be given."""
        if not (self.session and screen.drivable):
            raise UsageError("only a device's own display can be driven")
        context = StepContext(self.session.device, recorded=False)
        context.use_display(screen.display)
        return context

    def perform(self, step: Step) -> Result:
        """Do a step as `run` would, but leave no evidence, ticket or history."""
        if self.session:
            result = self.session.perform(step, recorded=False, awaits_effect=True).result
            assert result is not None
            return result
        assert isinstance(step, Expect)
        return self.screens[self.first].checker.check([step.expect])[0]

    def learn_secret(self, text: str) -> None:
        """Treat a text that was typed openly as a secret from now on."""
        if self.session and self.session.device.link:
            self.session.device.link.secrets.add(text)

    def holds_secret(self, text: str) -> bool:
        """Whether the text gives away a secret that was typed earlier."""
        link = self.session.device.link if self.session else None
        return link is not None and link.secrets.out_of_message(text) != text


@contextmanager
def open_bench(settings: Settings, image: Path | None, hierarchy: Path | None) -> Iterator[Bench]:
    """Open the picture, if one is given. Otherwise take the device's lease until the end."""
    deadline = Deadline.after(settings.timeout)
    if image or hierarchy:
        source = open_source(settings, deadline, image=image, hierarchy=hierarchy)
        with closing(source), SidecarClient(settings) as sidecar:
            screen = Screen(
                Checker(source, settings, sidecar=sidecar), display=None, drivable=False
            )
            yield Bench(source.name, {"picture": screen}, "picture")
        return
    # Each step names its own display, so that the flow runs without --display.
    with Session(settings.with_(display=None)) as session:
        session.attach()
        yield _live_bench(session, settings.display)


def _live_bench(session: Session, wanted: str | None) -> Bench:
    context, device = StepContext(session.device), session.device
    screens: dict[str, Screen] = {}
    if device.settings.has_external_source:
        camera = device.external_checker(context.deadline)
        screens["camera"] = Screen(camera, display=None, drivable=False)
    if not device.needs_adb:
        return Bench(camera.source.name, screens, "camera", session)
    profile, first = context.display.checker.profile, next(iter(screens), "main")
    displays = list_displays(context.link, context.deadline)
    for display in displays:
        name = _name_of(display, displays, profile)
        # Beside a camera, a claim that names no display is judged through the camera.
        said = name if screens else None
        screens[name] = Screen(context.use_display(said).checker, display=said, drivable=True)
    if wanted:
        chosen = find_display(context.link.serial, displays, wanted, profile.displays)
        first = _name_of(chosen, displays, profile)
    return Bench(context.link.serial, screens, first, session)


def _name_of(display: DisplayInfo, displays: tuple[DisplayInfo, ...], profile: Profile) -> str:
    """Prefer a name to an id, since a virtual display gets a new id each time it is made."""
    if display.id == 0:
        return "main"
    for name, rule in profile.displays.items():
        if [other for other in displays if matches(other, rule)] == [display]:
            return name
    for name in ("cluster", display.name.casefold()):
        if name and [other for other in displays if name in other.name.casefold()] == [display]:
            return name
    return str(display.id)
