"""`device_agent run`"""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from device_agent._checking.options import check_models
from device_agent._cli import options as shared
from device_agent._cli.flow_progress import JsonProgress, TextProgress, echo, summary_line
from device_agent._cli.output import plain, print_error, print_json
from device_agent._cli.setting_flags import (
    CLAIMS,
    CRASHES,
    MODELS,
    RECORDS,
    SCREEN,
    SettingFlags,
    with_flags,
)
from device_agent._core.errors import UsageError
from device_agent._core.interruption import INTERRUPTED, cleaning_up
from device_agent._core.result import exit_code_of
from device_agent._core.settings import Settings, load_settings
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.serials import farm_serials
from device_agent._driving.api.session import Session
from device_agent._driving.flows.flow import Flow
from device_agent._driving.flows.preflight import check_needs
from device_agent._driving.flows.runner import run_flow
from device_agent._driving.flows.suite import load_suite, parse_variables
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.reports.files import write_reports, write_unfinished_reports
from device_agent._results.reports.output import check_destination
from device_agent._results.reports.totals import Totals, outcome
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.run_model import WHOLE_RUN, CaseRecord
from device_agent._results.wording import count

app = shared.new_app()


@app.command()
@with_flags(*SCREEN, "no_stream", *CLAIMS, *CRASHES, *MODELS, *RECORDS)
def run(
    paths: Annotated[list[Path] | None, Argument(metavar="FLOW...", show_default=False)] = None,
    variables: Annotated[
        list[str] | None, Option("--var", metavar="NAME=VALUE", help="Set a variable. Repeatable.")
    ] = None,
    tags: Annotated[
        list[str] | None,
        Option("--tag", metavar="TAG", help="Run flows with it, or with !TAG without it."),
    ] = None,
    check: Annotated[bool, Option("--check", help="Only validate, and list the steps.")] = False,
    schema: Annotated[bool, Option("--schema", help="Print the JSON Schema of flows.")] = False,
    fail_fast: Annotated[bool, Option("--fail-fast", help="Stop at the first red flow.")] = False,
    all_devices: Annotated[
        bool, Option("--all-devices", help="Spread the flows over all attached devices.")
    ] = False,
    each: Annotated[bool, Option("--each", help="Run every flow on every device.")] = False,
    *,
    flags: SettingFlags,
    report: Annotated[
        Path | None, Option("--report", "--html", metavar="FILE", help="Write an HTML report.")
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Run flows: YAML files, or folders of them.

    Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 inconclusive, 4 error.
    """
    if schema:
        from device_agent._driving.flows.schema import flow_schema

        print(json.dumps(flow_schema(), indent=2))
        return
    if not paths:
        raise UsageError("name a flow's file, or a folder of flows")
    flows = load_suite(paths, variables=parse_variables(variables or ()), tags=tags or ())
    settings = load_settings(**flags)
    check_needs(flows, settings)
    for path in filter(None, (report, junit)):
        check_destination(path)
    if check:
        _list(flows, as_json=as_json)
        return
    spread = None
    if all_devices or each:
        if not (find_spec("pytest") and find_spec("xdist")):
            raise UsageError("--all-devices needs `pip install 'device_agent[farm]'`")
        from device_agent._pytest_plugin.spread import SpreadRun

        spread = SpreadRun(
            paths=paths,
            variables=variables or (),
            tags=tags or (),
            flags=flags,
            serials=_all_serials(settings, flags["serial"]),
            flow_count=len(flows),
            each=each,
            fail_fast=fail_fast,
        )
    steps = sum(flow.most_steps for flow in flows) * (spread.repeats if spread else 1)
    with RunLog(settings) as log:
        try:
            log.begin(WHOLE_RUN)
            write_unfinished_reports(log, report, junit)
            with JsonProgress() if as_json else TextProgress(steps) as watcher:
                if spread:
                    cases = spread.run(log.run_id, watcher.show_whole)
                else:
                    cases = _run_here(flows, settings, log, watcher, fail_fast=fail_fast)
            log.end(WHOLE_RUN)
        except KeyboardInterrupt:
            print_error(f"{INTERRUPTED}; see {report or f'`device_agent report {log.run_id}`'}")
            raise
        finally:
            with cleaning_up():
                written = _write_reports(log, report, junit)
    _summarise(cases, log.run_id, report if written else None, as_json=as_json)
    raise Exit(_exit_code(cases) or (0 if written else UsageError.exit_code))


def _write_reports(log: RunLog, report: Path | None, junit: Path | None) -> bool:
    """A report that cannot be written must not hide the run's verdict."""
    try:
        if report or junit:
            write_reports(log.load(), report, junit)
    except UsageError as error:
        print_error(str(error))
        return False
    return True


def _all_serials(settings: Settings, serial_flag: str | None) -> list[str]:
    """ANDROID_SERIAL and the file's serial are defaults, which asking for all outranks."""
    if serial_flag or settings.has_external_source:
        raise UsageError("--all-devices and --each go with neither --serial nor a camera")
    check_models(settings)
    return farm_serials(settings.with_(serial=None), AdbServer.from_environment())


def _run_here(
    flows: Sequence[Flow], settings: Settings, log: RunLog, watcher: Watcher, *, fail_fast: bool
) -> list[CaseRecord]:
    cases = []
    with Session(settings, log=log) as session:
        for flow in flows:
            cases.append(run_flow(flow, session, log, watcher))
            if fail_fast and outcome(cases[-1]) not in ("pass", "quarantined"):
                break
    return cases


def _list(flows: Sequence[Flow], *, as_json: bool) -> None:
    for flow in flows:
        titles = [placed.title for placed in flow.all_steps]
        if as_json:
            print_json({"flow": flow.name, "tags": flow.tags, "steps": titles})
        else:
            heading = f"{flow.name}: valid, {count(len(titles), 'step')}"
            echo(plain("\n  ".join([heading, *flow.outline])))


def _summarise(
    cases: Sequence[CaseRecord], run_id: str, report: Path | None, *, as_json: bool
) -> None:
    totals = Totals.of(cases)
    if as_json:
        summary = {"run": run_id, "verdict": totals.verdict, "flows": totals.outcomes}
        print_json({"summary": {**summary, "cloud_calls": totals.cloud_calls, "cost": totals.cost}})
        return
    echo(summary_line(cases))
    if report or totals.verdict != "pass":
        echo(f"report: {report or f'device_agent report {run_id}'}")


def _exit_code(cases: Sequence[CaseRecord]) -> int:
    verdict = Totals.of(cases).verdict
    causes = {step.cause for case in cases for step in case.steps if step.verdict == "error"}
    return exit_code_of(verdict, causes)
