"""`device_agent lint`"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Exit, Option

from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_claims
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.vetting import advise, vet
from device_agent._cli import options
from device_agent._cli.one_off import read_claims
from device_agent._cli.output import plain, print_json
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._cli.written_claims import Variables, Written, claims_of_flows, is_flow
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings, load_settings
from device_agent._core.source import PICTURE_FILE
from device_agent._profiles import choose_profile
from device_agent._results.wording import count, percent
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.judge_pb2 import LintResponse

app = options.new_app()


class _Linted(NamedTuple):
    written: Written
    advice: LintResponse.Advice
    means: str | None
    proposed: bool
    """An entry that nobody has approved would cover it."""


@app.command()
@with_flags("profile", "references", "sidecar")
def lint(
    arguments: Annotated[
        list[str] | None, Argument(metavar="CLAIM|FLOW.yaml|claims.toml...", show_default=False)
    ] = None,
    claims_file: Annotated[
        Path | None, Option("--claims", metavar="FILE", help="One claim a line; # starts a remark.")
    ] = None,
    variables: Variables = None,
    *,
    flags: SettingFlags,
    as_json: options.Json = False,
) -> None:
    """Say which claims will need a model, and suggest wording that will not. Needs no device.

    Exit codes: 0 none needs a model, 3 some do, 2 bad usage or input, 4 error.
    """
    settings = load_settings(**flags)
    tomls = [given for given in arguments or () if _is_toml(given)]
    others = [given for given in arguments or () if given not in tomls]
    written = [one for given in others for one in _claims_in(given, variables)]
    written += map(Written, read_claims(claims_file) if claims_file else ())
    for path in tomls:
        _check_file(ClaimsFile.read(Path(path)), settings, as_json=as_json)
    if tomls and not written:
        return
    check_claims([one.claim for one in written])
    linted = _lint(written, settings)
    for one in linted:
        (_print_json if as_json else _print)(one)
    if not as_json:
        _print_share(linted)
    raise Exit(0 if all(one.advice.local for one in linted) else Verdict.INCONCLUSIVE.exit_code)


def _is_toml(argument: str) -> bool:
    return argument.lower().endswith(".toml")


def _claims_in(argument: str, variables: list[str] | None) -> Iterable[Written]:
    path = Path(argument)
    # A claim may happen to name a folder, or be too long for a path, where Path.is_dir raises.
    is_folder = bool(argument) and os.path.isdir(path) and any(map(is_flow, path.iterdir()))  # noqa: PTH112
    return claims_of_flows(path, variables) if is_flow(path) or is_folder else [Written(argument)]


def _check_file(file: ClaimsFile, settings: Settings, *, as_json: bool) -> None:
    with SidecarClient(settings) as sidecar:
        vet(file, settings, sidecar, Deadline.after(settings.timeout))
    for entry in file.entries:
        if as_json:
            print_json(entry.model_dump())
        else:
            status = "APPROVED" if entry.approved else "PROPOSED"
            print(plain(f"{status}  {entry.says}\n  means: {entry.means}"))


def _lint(written: list[Written], settings: Settings) -> list[_Linted]:
    profile = choose_profile(
        settings.profile, settings=settings, properties={}, size=None, traits=PICTURE_FILE
    )
    file, claims = ClaimsFile.of(settings), [one.claim for one in written]
    meanings = file.meanings_of(claims)
    texts = [meanings.get(claim, claim) for claim in claims]
    with SidecarClient(settings) as sidecar:
        vet(file, settings, sidecar, Deadline.after(settings.timeout))
        advice = list(advise(texts, list(profile.regions), settings, sidecar))
    return [
        _Linted(one, said, means, not means and bool(file.covering(one.claim)))
        for one, said, means in zip(written, advice, map(meanings.get, claims), strict=True)
    ]


def _print(linted: _Linted) -> None:
    written, advice = linted.written, linted.advice
    place = f"{written.place}: " if written.place else ""
    waiting = ["approve its entry: device_agent review sentences"] if linted.proposed else []
    lines = [
        f"{'LOCAL' if advice.local else 'MODEL'}  {place}{written.claim}",
        *([f"  means: {linted.means}"] if linted.means else []),
        f"  read as: {advice.reading}" if advice.kind else f"  {advice.reading}",
        *(f"  hint: {suggestion}" for suggestion in waiting or advice.suggestions),
    ]
    print(plain("\n".join(lines)))


def _print_share(linted: list[_Linted]) -> None:
    local = [one for one in linted if one.advice.local]
    through_file = sum(one.means is not None for one in local)
    waiting = sum(one.proposed and not one.advice.local for one in linted)
    share = f"{percent(len(local) / len(linted))} can run offline"
    share += f", {count(through_file, 'claim')} through claims.toml" * bool(through_file)
    share += f"; {waiting} more once approved" * bool(waiting)
    print(f"{share}\n{len(linted) - len(local)} of {len(linted)} will need a model")


def _print_json(linted: _Linted) -> None:
    advice = linted.advice
    print_json(
        {
            "claim": linted.written.claim,
            "place": linted.written.place,
            "local": advice.local,
            "kind": advice.kind or None,
            "reading": advice.reading,
            "suggestions": list(advice.suggestions),
            "means": linted.means,
            "proposed": linted.proposed,
        }
    )
