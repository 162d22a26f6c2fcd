"""Offers each method of `Device` as a keyword."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from robot.api.deco import library
from robot.libraries.BuiltIn import BuiltIn
from robot.utils import escape

from device_agent import Device, Target
from device_agent.robot._bench import Bench
from device_agent.robot._log import in_output_folder, show_picture

# `check` is left out: it returns doubt as a value, which Robot would take for a "no".
_NOT_STEPS = ("check", "close", "display", "finish_test", "screenshot", "stimulus", "until")
_STEPS = [
    name
    for name, _ in inspect.getmembers(Device, inspect.isfunction)
    if not name.startswith("_") and name not in _NOT_STEPS
]
_DISPLAY = inspect.Parameter(
    "display", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=str | None
)


@library(scope="GLOBAL")
class DeviceLibrary:
    """Drives an Android device, and judges plain-language claims about its screen.

    A claim that could not be decided fails its test, even if the test catches the error.
    """

    def __init__(self, serial: str | None = None, **settings: Any) -> None:
        """Takes the arguments of ``device_agent.connect``. The first keyword connects."""
        self._bench = self.ROBOT_LIBRARY_LISTENER = Bench(serial, settings)

    def get_keyword_names(self) -> list[str]:
        return [*_STEPS, "repeat_until", "screenshot", "stimulus", "target"]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _STEPS:
            raise AttributeError(name)
        method = getattr(Device, name)

        @wraps(method)
        def keyword(*arguments: Any, display: str | None = None, **options: Any) -> Any:
            with self._bench.step(display, soft=options.pop("soft", False)) as unit:
                return method(unit, *arguments, **options)

        _, *parameters = inspect.signature(method).parameters.values()
        vars(keyword)["__signature__"] = inspect.Signature([*parameters, _DISPLAY])
        return keyword

    def repeat_until(
        self,
        claim: str,
        keyword: str,
        *arguments: Any,
        at_most: int,
        wait: float = 0.0,
        display: str | None = None,
    ) -> None:
        """Run a keyword until the claim is true. Fails if it is false after the last round."""
        with self._bench.step(display) as unit:
            for _ in unit.until(claim, at_most=at_most, wait=wait):
                BuiltIn().run_keyword(keyword, *map(_as_is, arguments))

    def screenshot(self, file: str, *, display: str | None = None) -> str:
        """Save the screen as a PNG file in Robot's output folder, and show it in the log."""
        with self._bench.step(display) as unit:
            path = unit.screenshot(in_output_folder(file))
        show_picture(path)
        return str(path)

    def stimulus(self, keyword: str, *arguments: Any) -> Any:
        """Run a keyword as an input, such as a CAN message, for ``within`` to count from."""
        with self._bench.step(None) as unit, unit.stimulus(keyword):
            return BuiltIn().run_keyword(keyword, *map(_as_is, arguments))

    def target(self, label: str | None = None, **keys: Any) -> Target:
        """Make a target that a label alone cannot name, as with ``near=Pixel 8``."""
        return Target(label, **keys)


def _as_is(argument: Any) -> Any:
    """`run_keyword` would look for variables in a value a second time. `name=` stays a name."""
    return escape(argument).replace("\\=", "=") if isinstance(argument, str) else argument
