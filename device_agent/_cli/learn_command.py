"""`device_agent learn`"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_claims, check_models
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._cli import options
from device_agent._cli.one_off import read_claims
from device_agent._cli.output import plain, print_json
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._cli.written_claims import Variables, Written, claims_of_flows, is_flow
from device_agent._core.errors import UsageError
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings, load_settings
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.database import Database
from device_agent._results.store.history import results_of_run
from device_agent._results.store.runs import is_run, run_ids
from device_agent._tools.learning.learner import Learner, Lesson
from device_agent_protos.common.values import READ

app = options.new_app()

_NEEDS_A_SLOT = "it uses a value from the screen; write its entry yourself, with a slot"


@app.command()
@with_flags("models", "max_cost", "max_calls", "profile", "references", "sidecar", "timeout")
def learn(
    paths: Annotated[
        list[Path] | None, Argument(metavar="FLOW_OR_CLAIMS_FILE...", show_default=False)
    ] = None,
    runs: Annotated[
        list[str] | None,
        Option("--run", metavar="RUN|last", help="Take the sentences of a run. Repeatable."),
    ] = None,
    send_screen: Annotated[
        bool, Option("--send-screen", help="Also show the model a redacted screen of the sentence.")
    ] = False,
    variables: Variables = None,
    *,
    flags: SettingFlags,
    as_json: options.Json = False,
) -> None:
    """Let a model propose claims.toml entries for the sentences that need a model.

    Nothing is used until a person approves it. Exit codes: 0 it ran, 2 bad usage, 4 error.
    """
    settings = _settings(flags)
    if not paths and not runs:
        raise UsageError("give flows or claims files, or --run last")
    with Database(settings.home) as database, SidecarClient(settings) as sidecar:
        written = [one for path in paths or () for one in _claims_in(path, variables)]
        written += [one for run in runs or () for one in _claims_of_run(database, run)]
        learner = Learner(settings, sidecar, Tickets(database), send_screen=send_screen)
        outcomes: Counter[str] = Counter()
        for lesson in _lessons(learner, written):
            outcomes[lesson.outcome] += 1
            print_json(asdict(lesson)) if as_json else _print(lesson)
    if not as_json:
        _print_summary(outcomes, ClaimsFile.of(settings))
    raise Exit(Verdict.ERROR.exit_code if outcomes["error"] else 0)


def _settings(flags: SettingFlags) -> Settings:
    settings = load_settings(**flags)
    check_models(settings)
    if not settings.consented_models:
        why = "local_only is set" if settings.models else "name one with --model PROVIDER:NAME"
        raise UsageError(f"learn needs a model; {why}")
    return settings


def _claims_in(path: Path, variables: list[str] | None) -> Iterator[Written]:
    if path.suffix.lower() == ".toml":
        raise UsageError(f"{path}: give the flows or the claims, one a line, that need entries")
    if is_flow(path) or path.is_dir():
        return claims_of_flows(path, variables)
    check_claims(claims := read_claims(path))
    return map(Written, claims)


def _claims_of_run(database: Database, run: str) -> Iterator[Written]:
    run = next(iter(run_ids(database, limit=1)), run) if run == "last" else run
    if not is_run(database, run):
        raise UsageError(f"there is no run {run!r}; see device_agent report --list")
    results = (result for _, result in results_of_run(database, run))
    return (Written(one.claim) for one in results if one.kind not in ("action", READ))


def _lessons(learner: Learner, written: list[Written]) -> Iterator[Lesson]:
    for one in {one.claim: one for one in written}.values():
        if not one.has_samples:
            yield from filter(None, [learner.learn(one.claim)])
        elif learner.lacks_a_meaning(one.claim):
            yield Lesson(one.claim, "skipped", _NEEDS_A_SLOT)


def _print(lesson: Lesson) -> None:
    means = [f"  means: {lesson.means}"] if lesson.means else []
    lines = [f"{lesson.outcome.upper()}  {lesson.claim}", *means, f"  {lesson.reason}"]
    print(plain("\n".join(lines)), flush=True)


def _print_summary(outcomes: Counter[str], file: ClaimsFile) -> None:
    counted = ", ".join(f"{times} {outcome}" for outcome, times in outcomes.most_common())
    print(counted or "No sentence needs a model.")
    if file.proposals:
        print(plain(f"Nothing is used until it is approved: edit {file.path}, or run"))
        print("  device_agent review sentences")
