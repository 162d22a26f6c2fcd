"""Collects the claims that flows and claims files hold, for `lint` and `learn`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

Variables = Annotated[
    list[str] | None, Option("--var", metavar="NAME=VALUE", help="A variable of the flows.")
]


class Written(NamedTuple):
    """A claim, and where it stands."""

    claim: str
    place: str | None = None
    """`file:line`, for a claim from a flow."""
    has_samples: bool = False
    """It uses a value from the screen, for which a sample stands here."""


def is_flow(path: Path) -> bool:
    """Tell whether a path names a flow."""
    return path.suffix.lower() in (".yaml", ".yml")


def claims_of_flows(path: Path, variables: list[str] | None) -> Iterator[Written]:
    """Yield the claims of a flow, or of a folder of flows, once for each place."""
    from device_agent._driving.flows.suite import load_suite, parse_variables

    flows = load_suite([path], variables=parse_variables(variables or ()))
    steps = (placed for flow in flows for placed in flow.all_steps)
    yield from dict.fromkeys(
        Written(claim, one.place, one.late is not None) for one in steps for claim in one.claims
    )
