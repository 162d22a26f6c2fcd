"""device_agent triage"""

import logging
import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option, TyperException
from typer.core import TyperCommand

from device_agent._cli import options
from device_agent._cli.output import plain, print_error, print_json
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.settings import load_settings
from device_agent._results.store.best_effort import BestEffort
from device_agent._results.store.database import Database
from device_agent._tools.triage import conclusion, schedule
from device_agent._tools.triage.outside import outside_evidence
from device_agent._tools.triage.plan import SetupFailed, choose_sides, prepare
from device_agent._tools.triage.report import TriageReport
from device_agent._tools.triage.side import Side

if TYPE_CHECKING:
    from typer._click import Context

app = options.new_app()


class _Command(TyperCommand):
    """To git, exit codes 1 to 127 condemn a commit, so our own trouble must not use them."""

    def parse_args(self, ctx: "Context", args: list[str]) -> list[str]:
        """Parse the arguments. Under --bisect, a mistake in them aborts the bisect."""
        with _bisect_exit_codes() if "--bisect" in args else nullcontext():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: "Context") -> object:
        """Run the command. Under --bisect, an error skips the commit or aborts the bisect."""
        with _bisect_exit_codes() if ctx.params["bisect"] else nullcontext():
            return super().invoke(ctx)


@contextmanager
def _bisect_exit_codes() -> Iterator[None]:
    try:
        yield
    except Exit:
        raise
    except TyperException as error:
        error.exit_code = conclusion.BISECT_ABORT
        raise
    except DeviceAgentError as error:
        print_error(str(error))
        skip = isinstance(error, SetupFailed)
        sys.exit(conclusion.BISECT_SKIP if skip else conclusion.BISECT_ABORT)
    except Exception:
        logging.getLogger(__name__).exception("device_agent crashed; please report this")
        sys.exit(conclusion.BISECT_ABORT)


@app.command(cls=_Command)
def triage(
    head: Annotated[
        str | None, Option(metavar="COMMAND", help="Tests the build under suspicion.")
    ] = None,
    good: Annotated[
        str | None, Option(metavar="COMMAND", help="Tests the last build known to be good.")
    ] = None,
    command: Annotated[
        str | None, Option("--command", metavar="COMMAND", help="One test for both revisions.")
    ] = None,
    head_rev: Annotated[
        str | None, Option(metavar="REV", help="Run head in a worktree at this git revision.")
    ] = None,
    good_rev: Annotated[
        str | None, Option(metavar="REV", help="Run good in a worktree at this git revision.")
    ] = None,
    setup: Annotated[
        str, Option(metavar="COMMAND", help="Run once for each side first, such as a build.")
    ] = "",
    runs: Annotated[int, Option(metavar="N", min=1, max=10_000, help="Of each side.")] = 20,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="A run that takes longer has failed.")
    ] = None,
    bisect: Annotated[
        bool, Option("--bisect", help="Exit as `git bisect run` expects; good is optional.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Tell a flaky test from a regression, by comparing two failure rates.

    A run that exits 0 passed; 2, 3, 4 and 125 give no result; the rest failed.

    Exit codes: 0 not reproduced, 1 a regression, 3 flaky, 4 external or no result.
    """
    if timeout is not None and not 0 < timeout < math.inf:
        raise UsageError("--timeout must be more than 0 seconds")
    wanted = choose_sides(
        head=head,
        good=good,
        command=command,
        head_revision=head_rev,
        good_revision=good_rev,
        bisect=bisect,
    )
    home = load_settings().home
    with ExitStack() as stack:
        sides = prepare(wanted, stack, home=home, setup=setup, timeout_s=timeout)
        finished = _run(sides, runs)
    tallies = [side.tally for side in sides]
    found = conclusion.compare(*tallies) if len(sides) == 2 else conclusion.alone(tallies[0], runs)
    report = TriageReport(found, sides, _outside(home, sides))
    if as_json:
        print_json(report.to_json())
    else:
        print(*map(plain, report.lines()), sep="\n")
    if not finished:
        raise KeyboardInterrupt
    raise Exit(conclusion.bisect_code(found, tallies[0]) if bisect else found.exit_code)


def _run(sides: Sequence[Side], runs: int) -> bool:
    """False if interrupted. The runs so far are still worth a report."""
    head, good = sides[0], sides[-1]
    order = (
        schedule.until_failure(head, runs)
        if good is head
        else schedule.interleaved(head, good, runs)
    )
    try:
        for side in order:
            side.run_once()
            _show_progress(", ".join(_progress(one, runs) for one in sides))
    except KeyboardInterrupt:
        return False
    finally:
        _show_progress("")
    return True


def _progress(side: Side, runs: int) -> str:
    return f"{side.name} {len(side.tally.exit_codes)}/{runs} ({side.tally.failures} failed)"


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:<70}\r", end="", file=sys.stderr, flush=True)


def _outside(home: Path, sides: Sequence[Side]) -> list[str]:
    with BestEffort().to("read the history"), Database(home) as database:
        return outside_evidence(database, {one.name: one.run_id for one in sides}, now=time.time())
    return []
