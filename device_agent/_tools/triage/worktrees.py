"""Checking a revision out beside the user's own checkout, which stays as it is."""

import logging
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device_agent._core.errors import UsageError

_log = logging.getLogger(__name__)


def resolve(revision: str) -> str:
    _git("rev-parse", "--git-dir")
    try:
        return _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except UsageError:
        raise UsageError(f"git knows no revision {revision!r}") from None


def has_uncommitted_changes() -> bool:
    return bool(_git("--no-optional-locks", "status", "--porcelain", "--untracked-files=no"))


def detached_environment() -> dict[str, str]:
    """Without the variables, set inside hooks, that would point git back at the user's index."""
    local = _git("rev-parse", "--local-env-vars").split()
    ties = {name for name in local if not name.startswith("GIT_CONFIG")}
    return {name: value for name, value in os.environ.items() if name not in ties}


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    """Gives the folder there that corresponds to the current one."""
    inside, environment = _git("rev-parse", "--show-prefix"), detached_environment()
    with tempfile.TemporaryDirectory(prefix="triage-", ignore_cleanup_errors=True) as parent:
        root = Path(parent) / commit[:12]
        try:
            _git("worktree", "add", "--detach", str(root), commit, environment=environment)
            if not (root / inside).is_dir():
                raise UsageError(f"the folder {inside} does not exist at {commit[:12]}")
            yield root / inside
        finally:
            _remove(root, environment)


def _remove(root: Path, environment: dict[str, str]) -> None:
    try:
        if root.exists():
            _git("worktree", "remove", "--force", str(root), environment=environment)
    except UsageError as error:
        _log.warning("%s; run `git worktree prune`", error)


def _git(*arguments: str, environment: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments], env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise UsageError(f"running at a revision needs git: {error.strerror}") from error
    if done.returncode:
        complaint = os.fsdecode(done.stderr).strip().rpartition("fatal: ")[2]
        raise UsageError(f"git: {' '.join(complaint.split())}")
    return os.fsdecode(done.stdout).rstrip("\r\n")
