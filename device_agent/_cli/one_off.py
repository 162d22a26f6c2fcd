"""What `assert` and `read` share: open a source, answer each claim, record, print and exit."""

from contextlib import closing
from pathlib import Path
from typing import NoReturn

from typer import Exit

from device_agent._checking.checker import Checker
from device_agent._checking.options import CheckOptions, check_claims, check_models
from device_agent._checking.sources import open_source
from device_agent._checking.trail import Trail
from device_agent._cli.output import print_error, print_result
from device_agent._cli.setting_flags import SettingFlags, source_settings
from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.files import read_text
from device_agent._core.reading import as_reading
from device_agent._core.result import Result, Verdict, exit_code_of, overall
from device_agent._core.settings import Settings
from device_agent._results.recorder import Recorder
from device_agent_protos.clock import Deadline

_MAX_CLAIMS_FILE_BYTES = 4 * 2**20


def answer_and_exit(
    claims: list[str],
    options: CheckOptions,
    flags: SettingFlags,
    *,
    image: Path | None,
    hierarchy: Path | None,
    as_json: bool,
) -> NoReturn:
    """Print each claim's result, and exit with the code of the worst."""
    check_claims(claims)
    if options.assertion_id and len(claims) > 1:
        raise UsageError("--id names one claim, and several were given")
    settings = source_settings(flags, image)
    check_models(settings)
    results = _judge(claims, options, settings, image=image, hierarchy=hierarchy)
    _report(results, as_json=as_json)
    verdict = overall(result.verdict for result in results)
    causes = {result.cause for result in results if result.verdict is Verdict.ERROR}
    raise Exit(exit_code_of(verdict, causes))


def read_claims(path: Path) -> list[str]:
    lines = (line.strip() for line in read_text(path, max_bytes=_MAX_CLAIMS_FILE_BYTES).split("\n"))
    claims = [line for line in lines if line and not line.startswith("#")]
    if not claims:
        raise UsageError(f"{path}: no claims in it")
    return claims


def _judge(
    claims: list[str],
    options: CheckOptions,
    settings: Settings,
    *,
    image: Path | None,
    hierarchy: Path | None,
) -> list[Result]:
    deadline = Deadline.after(options.time_allowed_s(settings))
    with Recorder(settings) as recorder:
        try:
            source = open_source(settings, deadline, image=image, hierarchy=hierarchy)
        except DeviceError as error:
            unjudged = (_unjudged(claim, error, options, settings) for claim in claims)
            return [recorder.finish(result, Trail()) for result in unjudged]
        with closing(source):
            checker = Checker(source, settings, history=recorder)
            checked = checker.check_with_trails(claims, options, deadline)
            return [recorder.finish(result, trail) for result, trail in checked]


def _unjudged(claim: str, error: DeviceError, options: CheckOptions, settings: Settings) -> Result:
    result = Result(
        claim=claim,
        verdict=Verdict.ERROR,
        reason=str(error),
        cause=error.cause,
        assertion_id=options.assertion_id,
        device=None if settings.has_external_source else settings.serial,
    )
    return as_reading(result) if options.reads else result


def _report(results: list[Result], *, as_json: bool) -> None:
    """Where nothing could be looked at, one line says why for all the claims."""
    reasons = {result.reason for result in results}
    blind = len(reasons) == 1 and all(r.verdict is Verdict.ERROR and not r.profile for r in results)
    if blind:
        print_error(reasons.pop())
    if as_json or not blind:
        for result in results:
            print_result(result, as_json=as_json)
