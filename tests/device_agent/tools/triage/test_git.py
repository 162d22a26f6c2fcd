import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.records import command

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the commands are written for sh")
# Seeded by the number of runs so far, which is kept outside the repository.
ONE_IN_THREE = """
echo >> "$RUNS"
test $(( $(wc -l < "$RUNS" | cksum | cut -d' ' -f1) % 3 )) != 0
"""


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def commit(script):
    Path("suite/check.sh").write_text(script)
    git("add", "--all")
    git("commit", "--allow-empty", "--message", "change")
    return git("rev-parse", "HEAD").strip()


@pytest.fixture(autouse=True)
def repository(monkeypatch, home):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("RUNS", str(home / "runs"))
    git("init")
    git("config", "user.name", "test")
    git("config", "user.email", "test@example.com")
    Path("suite").mkdir()


def checkout():
    files = {path: path.read_bytes() for path in Path().rglob("*.sh")}
    return (
        files,
        git("status", "--porcelain=v2", "--branch"),
        git("worktree", "list"),
        git("reflog"),
    )


def test_git_bisect_run_finds_the_commit_that_fails_one_run_in_three():
    scripts = ["true", "true", "true", "true", "exit 4", "true", *[ONE_IN_THREE] * 4]
    commits = [commit(f"# {number}\n{script}") for number, script in enumerate(scripts)]
    git("bisect", "start", commits[-1], commits[0])
    device_agent = Path(sys.executable).with_name("device_agent")
    said = git("bisect", "run", device_agent, "triage", "--bisect", "--head", "sh suite/check.sh")
    assert f"{commits[6]} is the first" in said
    assert f"git bisect skip {commits[4]}" in git("bisect", "log")


def test_one_command_runs_at_two_revisions_and_the_checkout_is_untouched(monkeypatch, caplog):
    good, head = commit("test -f built"), commit("echo broken > check.sh; exit 1")
    Path("suite/check.sh").write_text("my unsaved work")
    monkeypatch.chdir("suite")
    before = checkout()
    # As inside a git hook.
    monkeypatch.setenv("GIT_INDEX_FILE", str(Path("../.git/index").resolve()))
    ended = command(
        *("triage", "--command", "sh check.sh", "--good-rev", "HEAD~1", "--json"),
        *("--setup", "touch built; git add built", "--runs", 3),
    )
    (account,) = ended.objects
    assert account["verdict"] == "regression"
    assert (account["head"]["revision"], account["good"]["revision"]) == (head, good)
    assert "without your uncommitted changes" in caplog.text
    assert checkout() == before


def test_head_without_a_revision_runs_on_the_work_in_progress():
    commit("true")
    Path("suite/check.sh").write_text("false")
    ended = command("triage", "--head", "sh suite/check.sh", "--good-rev", "HEAD", "--runs", 2)
    assert "verdict: regression" in ended.out


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--good-rev", "v9"], 2, "git knows no revision 'v9'"),
        (["--good-rev=--help"], 2, "git knows no revision"),
        (["--good-rev", "HEAD", "--setup", "false"], 4, "--setup failed for head; see "),
    ],
)
def test_trouble_gets_one_line_and_leaves_no_worktree(arguments, code, message):
    commit("true")
    before = checkout()
    ended = command("triage", "--command", "true", *arguments)
    assert (ended.code, ended.err.count("\n"), message in ended.err) == (code, 1, True)
    assert checkout() == before
