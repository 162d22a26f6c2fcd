"""device_agent report"""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._cli import options
from device_agent._cli.output import plain
from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from device_agent._results.store.amounts import parse_age_s
from device_agent._results.store.database import Database
from device_agent._results.store.runs import is_run, load_runs, outline_of, run_ids
from device_agent._results.wording import moment

app = options.new_app()
_LISTED = 20


@app.command()
def report(
    runs: Annotated[
        list[str] | None, Argument(metavar="[RUN]...", help="Run ids; the latest by default.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="AGE", help="Merge all runs this recent, such as 12h.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="report.html, unless only --junit is given.")
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    list_runs: Annotated[bool, Option("--list", help="List recent runs instead.")] = False,
) -> None:
    """Write an HTML or JUnit report of one run, or of several merged."""
    if runs and since:
        raise UsageError("give run ids or --since, not both")
    home = load_settings().home
    with Database(home) as database:
        ids = _choose(database, runs or [], since, limit=_LISTED if list_runs else 1)
        if list_runs:
            _print_runs(database, ids)
            return
        run = load_runs(database, home, ids)
    if html or not junit:
        from device_agent._results.reports.html import write_html

        write_html(run, html := html or Path("report.html"))
        print(plain(str(html)))
    if junit:
        from device_agent._results.reports.junit import write_junit

        write_junit(run, junit)
        print(plain(str(junit)))


def _choose(database: Database, named: list[str], since: str | None, *, limit: int) -> list[str]:
    """Oldest first."""
    for run_id in named:
        if not is_run(database, run_id):
            raise UsageError(f"there is no run {run_id!r}; see device_agent report --list")
    if named:
        return list(dict.fromkeys(named))
    if since:
        ids = run_ids(database, since=time.time() - parse_age_s(since, flag="--since"))
    else:
        ids = run_ids(database, limit=limit)
    if not ids:
        raise UsageError(f"no run in the last {since}" if since else "nothing has been run yet")
    return ids[::-1]


def _print_runs(database: Database, ids: list[str]) -> None:
    from device_agent._cli.tables import print_table

    rows = []
    for run_id in ids:
        started, verdicts, first = outline_of(database, run_id)
        outcomes = ", ".join(f"{times} {name}" for name, times in verdicts.most_common())
        rows.append((run_id, moment(started), outcomes, first))
    print_table(("run", "started", "tests", "first test"), rows)
