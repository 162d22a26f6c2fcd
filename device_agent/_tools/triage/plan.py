"""From what the user asked for to sides that are ready to run."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._results.store.run_id import new_run_id
from device_agent._results.store.runs import TRIAGE_FOLDER
from device_agent._tools.triage import worktrees
from device_agent._tools.triage.side import Side

_log = logging.getLogger(__name__)


class SetupFailed(DeviceAgentError):
    """A side cannot be tested."""


@dataclass(frozen=True)
class SideSpec:
    name: str
    command: str
    revision: str | None


def choose_sides(
    *,
    head: str | None,
    good: str | None,
    command: str | None,
    head_revision: str | None,
    good_revision: str | None,
    bisect: bool,
) -> list[SideSpec]:
    """Head, then good. A bisect may do without good."""
    if command is not None and (head is not None or good is not None):
        raise UsageError("give --head and --good, or one --command for both revisions")
    head = head if command is None else command
    good = head if good is None and good_revision else good
    if head is None or (good is None and not bisect):
        raise UsageError("give --head and --good, or --command and --good-rev")
    if not head.strip() or (good is not None and not good.strip()):
        raise UsageError("a command is empty")
    if command and not head_revision and not bisect:
        head_revision = "HEAD"
    wanted = [SideSpec("head", head, head_revision)]
    return wanted if good is None else [*wanted, SideSpec("good", good, good_revision)]


def prepare(
    wanted: list[SideSpec], stack: ExitStack, *, home: Path, setup: str, timeout_s: float | None
) -> list[Side]:
    """Any worktrees last until `stack` closes."""
    logs = home / TRIAGE_FOLDER / new_run_id()
    sides = [
        Side(
            name=one.name,
            command=one.command,
            revision=one.revision and worktrees.resolve(one.revision),
            logs=logs,
            home=home,
            timeout_s=timeout_s,
        )
        for one in wanted
    ]
    if wanted[0].revision == "HEAD" and worktrees.has_uncommitted_changes():
        _log.warning("head runs at the last commit, without your uncommitted changes")
    for side in sides:
        if side.revision:
            side.folder = stack.enter_context(worktrees.checked_out(side.revision))
            side.environment = worktrees.detached_environment()
        if setup and not side.set_up(setup):
            raise SetupFailed(f"--setup failed for {side.name}; see {side.setup_log}")
    return sides
