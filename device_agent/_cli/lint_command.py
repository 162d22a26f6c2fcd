"""`device_agent lint`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Exit, Option

from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_claims
from device_agent._checking.references import reference_names
from device_agent._cli import options
from device_agent._cli.one_off import read_claims
from device_agent._cli.output import plain, print_json
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings, load_settings
from device_agent._core.source import PICTURE_FILE
from device_agent._profiles import choose_profile
from device_agent_protos.clock import Deadline
from device_agent_protos.limits import MAX_CLAIMS_PER_REQUEST
from device_agent_protos.v1.judge_pb2 import LintRequest, LintResponse

app = options.new_app()


class _Written(NamedTuple):
    claim: str
    # `file:line`, for a claim from a flow.
    place: str | None = None


@app.command()
@with_flags("profile", "references", "sidecar")
def lint(
    arguments: Annotated[
        list[str] | None, Argument(metavar="CLAIM|FLOW.yaml...", show_default=False)
    ] = None,
    claims_file: Annotated[
        Path | None, Option("--claims", metavar="FILE", help="One claim a line; # starts a remark.")
    ] = None,
    variables: Annotated[
        list[str] | None, Option("--var", metavar="NAME=VALUE", help="A variable of the flows.")
    ] = None,
    *,
    flags: SettingFlags,
    as_json: options.Json = False,
) -> None:
    """Say which claims will need a model, and suggest wording that will not. Needs no device.

    Exit codes: 0 none needs a model, 3 some do, 2 bad usage or input, 4 error.
    """
    written = [one for given in arguments or () for one in _claims_in(given, variables or [])]
    written += map(_Written, read_claims(claims_file) if claims_file else ())
    claims = [one.claim for one in written]
    check_claims(claims)
    settings = load_settings(**flags)
    advice = list(_advise(claims, settings))
    for one, said in zip(written, advice, strict=True):
        (_print_json if as_json else _print)(one, said)
    needy = sum(not said.local for said in advice)
    if not as_json:
        print(f"{needy} of {len(advice)} will need a model")
    raise Exit(Verdict.INCONCLUSIVE.exit_code if needy else 0)


def _claims_in(argument: str, variables: list[str]) -> Iterator[_Written]:
    path = Path(argument)
    if path.suffix.lower() not in (".yaml", ".yml"):
        yield _Written(argument)
        return
    from device_agent._driving.flows.loader import load_flows

    if odd := [variable for variable in variables if "=" not in variable]:
        raise UsageError(f"--var {odd[0]}: write NAME=VALUE")
    flows = load_flows(path, dict(v.split("=", 1) for v in variables))
    steps = (placed for flow in flows for placed in flow.all_steps)
    yield from dict.fromkeys(_Written(claim, one.place) for one in steps for claim in one.claims)


def _advise(claims: list[str], settings: Settings) -> Iterator[LintResponse.Advice]:
    profile = choose_profile(
        settings.profile, settings=settings, properties={}, size=None, traits=PICTURE_FILE
    )
    with SidecarClient(settings) as sidecar:
        for start in range(0, len(claims), MAX_CLAIMS_PER_REQUEST):
            request = LintRequest(
                claims=claims[start : start + MAX_CLAIMS_PER_REQUEST],
                reference_names=reference_names(settings),
                region_names=profile.regions,
            )
            yield from sidecar.lint(request, Deadline.after(settings.timeout)).advice


def _print(written: _Written, advice: LintResponse.Advice) -> None:
    place = f"{written.place}: " if written.place else ""
    lines = [
        f"{'LOCAL' if advice.local else 'MODEL'}  {place}{written.claim}",
        f"  read as: {advice.reading}" if advice.kind else f"  {advice.reading}",
        *(f"  hint: {suggestion}" for suggestion in advice.suggestions),
    ]
    print(plain("\n".join(lines)))


def _print_json(written: _Written, advice: LintResponse.Advice) -> None:
    print_json(
        {
            **written._asdict(),
            "local": advice.local,
            "kind": advice.kind or None,
            "reading": advice.reading,
            "suggestions": list(advice.suggestions),
        }
    )
