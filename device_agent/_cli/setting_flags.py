"""Declares the flags that override a setting, and adds them to commands."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypedDict

from typer import Option

from device_agent._cli import options
from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings, load_settings

_Command = Callable[..., None]


class SettingFlags(TypedDict, total=False):
    """The values of a command's flags, for `load_settings`. Each key is a setting's name."""

    serial: Annotated[
        str | None, Option("--serial", "-s", metavar="S", help="A USB serial or host:port.")
    ]
    display: Annotated[
        str | None,
        Option("--display", metavar="D", help="A logical id, or a name from the profile."),
    ]
    camera: Annotated[
        str | None,
        Option("--camera", metavar="SOURCE", help="A camera index, stream URL or video."),
    ]
    profile: Annotated[
        str | None,
        Option(
            "--profile", metavar="NAME|FILE", help="Hardware profile; picked for you by default."
        ),
    ]
    no_hierarchy: Annotated[
        bool, Option("--no-hierarchy", help="Use pixels alone, and write nothing to the device.")
    ]
    no_stream: Annotated[
        bool, Option("--no-stream", help="Use stills alone, and not the device's video stream.")
    ]
    references: options.References
    context: Annotated[
        str | None,
        Option("--context", metavar="TEXT", help="What a model should know of the screen."),
    ]
    timeout: options.Timeout
    app: Annotated[
        str | None, Option("--app", metavar="PACKAGE", help="The app whose crash fails a flow.")
    ]
    allow_crashes: Annotated[
        bool, Option("--allow-crashes", help="Only note crashes, ANRs and reboots.")
    ]
    models: options.Models
    local_only: Annotated[bool, Option("--local-only", help="Ask no model, even if one is named.")]
    attempts: Annotated[
        int | None, Option("--attempts", metavar="N", help="Most calls to models for one claim.")
    ]
    max_cost: Annotated[
        float | None, Option("--max-cost", metavar="AMOUNT", help="Most to spend on models in all.")
    ]
    max_calls: Annotated[
        int | None, Option("--max-calls", metavar="N", help="Most calls to models in all.")
    ]
    sidecar: options.Sidecar
    out: Annotated[Path | None, Option("--out", metavar="DIR", help="Where to write evidence.")]
    evidence: Annotated[
        str | None,
        Option("--evidence", metavar="failures|all|none", help="Which results get evidence."),
    ]
    review_wait: Annotated[
        float | None,
        Option("--review-wait", metavar="SECONDS", help="Wait this long for a person to decide."),
    ]


DEVICE = ("serial", "display", "profile", "no_hierarchy")
SCREEN = ("serial", "display", "camera", "profile", "no_hierarchy")
CLAIMS = ("references", "context", "timeout")
CRASHES = ("app", "allow_crashes")
MODELS = ("models", "local_only", "attempts", "max_cost", "max_calls", "sidecar")
RECORDS = ("out", "evidence", "review_wait")


def with_flags(*names: str) -> Callable[[_Command], _Command]:
    """Give a command these flags, and pass all their values in its `flags` parameter.

    Typer reads options from a signature, so they take that parameter's place in it.
    """

    def decorate(command: _Command) -> _Command:
        @functools.wraps(command)
        def run(**values: object) -> None:
            flags = {name: values.pop(name) for name in names}
            command(flags=flags, **values)

        parameters = list(inspect.signature(command).parameters.values())
        at = [parameter.name for parameter in parameters].index("flags")
        parameters[at : at + 1] = map(_parameter, names)
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def source_settings(flags: SettingFlags, image: Path | None) -> Settings:
    """Load the settings of a command that looks at one source: a device, a picture or a camera."""
    if sum(map(bool, (flags["serial"] or flags["display"], image, flags["camera"]))) > 1:
        raise UsageError("give only one of --serial (or --display), --image and --camera")
    settings = load_settings(**flags)
    return settings.without_external_source() if flags["serial"] else settings


def _parameter(name: str) -> inspect.Parameter:
    option = SettingFlags.__annotations__[name]
    default = False if option.__origin__ is bool else None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=option
    )
