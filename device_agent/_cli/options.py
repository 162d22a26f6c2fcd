"""Options that several commands share, so that each is spelt and explained once."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from device_agent._core.errors import UsageError


def new_app(summary: str | None = None) -> typer.Typer:
    """A command's Typer app. Give a summary to one that has sub-commands."""
    return typer.Typer(
        help=summary,
        no_args_is_help=summary is not None,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


Serial = Annotated[
    str | None, Option("--serial", "-s", metavar="S", help="A USB serial or host:port.")
]
Display = Annotated[
    str | None, Option("--display", metavar="D", help="A logical id, or a name from the profile.")
]
Image = Annotated[
    Path | None, Option("--image", metavar="FILE", help="A screenshot or photograph to use.")
]
HierarchyFile = Annotated[
    Path | None, Option("--hierarchy", metavar="FILE", help="The XML hierarchy of --image.")
]
Camera = Annotated[
    str | None, Option("--camera", metavar="SOURCE", help="A camera index, stream URL or video.")
]
Profile = Annotated[
    str | None,
    Option("--profile", metavar="NAME|FILE", help="Hardware profile; picked for you by default."),
]
NoHierarchy = Annotated[
    bool, Option("--no-hierarchy", help="Use pixels alone, and write nothing to the device.")
]
References = Annotated[
    Path | None,
    Option("--references", metavar="DIR", help="Where reference pictures and baselines are."),
]
Timeout = Annotated[
    float | None,
    Option("--timeout", metavar="SECONDS", help="Deadline for each claim or step; 60 by default."),
]
Models = Annotated[
    list[str] | None,
    Option("--model", metavar="PROVIDER:NAME", help="A model to ask when unsure. Repeatable."),
]
LocalOnly = Annotated[bool, Option("--local-only", help="Ask no model, even if one is named.")]
Context = Annotated[
    str | None, Option("--context", metavar="TEXT", help="What a model should know of the screen.")
]
Attempts = Annotated[
    int | None, Option("--attempts", metavar="N", help="Most calls to models for one claim.")
]
MaxCost = Annotated[
    float | None, Option("--max-cost", metavar="AMOUNT", help="Most to spend on models in all.")
]
MaxCalls = Annotated[
    int | None, Option("--max-calls", metavar="N", help="Most calls to models in all.")
]
Sidecar = Annotated[
    str | None, Option("--sidecar", metavar="ADDRESS", help="Use a sidecar that is running.")
]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Where to write evidence.")]
Evidence = Annotated[
    str | None,
    Option("--evidence", metavar="failures|all|none", help="Which results get evidence."),
]
ReviewWait = Annotated[
    float | None,
    Option("--review-wait", metavar="SECONDS", help="Wait this long for a person to decide."),
]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, on stdout.")]


def check_one_source(*, device: str | None, image: Path | None, camera: str | None) -> None:
    if sum(map(bool, (device, image, camera))) > 1:
        raise UsageError("give only one of --serial (or --display), --image and --camera")
