"""Options that several commands share, so that each is spelt and explained once."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option
from typer.core import TyperGroup


def new_app(summary: str | None = None, *, group: type[TyperGroup] | None = None) -> typer.Typer:
    """Make a command's Typer app. Give a summary to one that has sub-commands."""
    return typer.Typer(
        cls=group,
        help=summary,
        no_args_is_help=summary is not None,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


Image = Annotated[
    Path | None, Option("--image", metavar="FILE", help="A screenshot or photograph to use.")
]
HierarchyFile = Annotated[
    Path | None, Option("--hierarchy", metavar="FILE", help="The XML hierarchy of --image.")
]
Region = Annotated[
    str | None,
    Option("--region", metavar="R", help="A profile's region, or LEFT,TOP,RIGHT,BOTTOM."),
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
Sidecar = Annotated[
    str | None, Option("--sidecar", metavar="ADDRESS", help="Use a sidecar that is running.")
]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, on stdout.")]
