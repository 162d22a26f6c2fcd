"""device_agent evidence"""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from device_agent._cli import options
from device_agent._cli.output import plain, print_json, print_result
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.result import overall
from device_agent._core.settings import load_settings
from device_agent._results.store.amounts import parse_age_s, parse_size_bytes
from device_agent._results.store.evidence_folder import Evidence
from device_agent._results.wording import count, moment

app = options.new_app("Judge saved evidence again, or prune it.")


@app.command()
@with_flags("models", "local_only", "sidecar", "timeout")
def judge(
    folders: Annotated[list[Path], Argument(metavar="FOLDER...", help="Evidence folders.")],
    claims: Annotated[
        list[str] | None,
        Option("--claim", metavar="TEXT", help="Judge this instead of the saved claim."),
    ] = None,
    *,
    flags: SettingFlags,
    explain: Annotated[bool, Option("--explain", help="Show how it was decided.")] = False,
    as_json: options.Json = False,
) -> None:
    """Judge the saved screen again, without the device. Exits like assert."""
    from device_agent._checking.budget import RunBudget
    from device_agent._checking.client import SidecarClient
    from device_agent._checking.options import check_claims, check_models
    from device_agent._results.rejudge import judge_again

    settings = load_settings(**flags)
    check_models(settings)
    if claims:
        check_claims(claims)
    saved, budget, verdicts = [Evidence.read(path) for path in folders], RunBudget(settings), []
    with SidecarClient(settings) as client:
        for evidence in saved:
            for result in judge_again(
                evidence, settings, client, budget, claims=claims or (), explain=explain
            ):
                verdicts.append(result.verdict)
                if as_json:
                    print_json({**result.to_json(), "saved_verdict": evidence.result.verdict})
                else:
                    print_result(result)
                    print(plain(_describe_saved(evidence)))
    raise Exit(overall(verdicts).exit_code)


@app.command()
def prune(
    older_than: Annotated[
        str | None, Option(metavar="AGE", help="Remove what is older, such as 30d.")
    ] = None,
    max_size: Annotated[
        str | None, Option(metavar="SIZE", help="Remove the oldest until this is left, as in 2GB.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="A folder that --out wrote evidence to.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List it, and remove nothing.")] = False,
) -> None:
    """Remove old evidence and pictures. The history, tickets and decisions stay."""
    from device_agent._results.store.prune import choose, remove

    if older_than is None and max_size is None:
        raise UsageError("say what to remove: --older-than 30d, --max-size 2GB, or both")
    if out and not out.is_dir():
        raise UsageError(f"{out}: no such folder")
    endless = float("inf")
    items = choose(
        load_settings(out=out),
        now=time.time(),
        max_age_s=endless if older_than is None else parse_age_s(older_than, flag="--older-than"),
        max_bytes=endless if max_size is None else parse_size_bytes(max_size, flag="--max-size"),
    )
    if dry_run:
        print(*(plain(str(item)) for item in items), sep="\n", end="\n" if items else "")
    done = items if dry_run else remove(items)
    megabytes = sum(item.size_bytes for item in done) / 1e6
    verb = "Would remove" if dry_run else "Removed"
    print(f"{verb} {count(len(done), 'item')}, {megabytes:,.1f} MB.")
    raise Exit(0 if len(done) == len(items) else 4)


def _describe_saved(evidence: Evidence) -> str:
    then = evidence.result
    line = f"  on {moment(evidence.at)} it was {then.verdict}: {then.reason}"
    if evidence.summary.get("over_time"):
        line += "\n  that check watched over time; this one sees only the frames that were saved"
    return line
