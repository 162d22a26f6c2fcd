"""Nothing leaves the machine unasked."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.driving import still, write
from tests.support.proxy import watching_proxy

# It leaves before the library is loaded.
REPORT_AT_IMPORT = """
import os, sys

def report(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(report)
import {module}
import onnxruntime
"""
FLOW = """
name: a local run
steps:
  - expect: '"Navigation" is visible'
  - key: home
  - expect: the layout feels calm and welcoming
    wait: 0
"""


@pytest.mark.parametrize("module", ["device_agent_sidecar.local.judge", "benchmarks", "training"])
def test_telemetry_is_off_before_onnxruntime_is_imported(module):
    environment = {name: value for name, value in os.environ.items() if "ORT_DISABLE" not in name}
    command = [sys.executable, "-c", REPORT_AT_IMPORT.format(module=module)]
    said = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2])
    assert said.strip() == b"1"


def test_a_whole_local_run_attempts_no_connection(cli, head_unit, monkeypatch, tmp_path_factory):
    user = tmp_path_factory.mktemp("user")
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(user))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-is-no-consent")
    still(head_unit)
    with watching_proxy(monkeypatch) as asked_for:
        done = cli("run", write("flow.yaml", FLOW), "--report", "report.html")
        # Telemetry is also sent as a process ends.
        assert cli("sidecar", "stop").stdout == "Stopped 1 sidecar.\n"
    assert done.returncode == 3, done.stdout + done.stderr
    assert not asked_for
    assert not [path for path in user.rglob("*") if path.is_file()], "something stored an id"
