import os
import subprocess
import sys

REPORT_AT_IMPORT = """
import os, sys

def report(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(report)
import device_agent_sidecar.local.judge
"""


def test_telemetry_is_off_before_onnxruntime_is_imported():
    environment = {name: value for name, value in os.environ.items() if "ORT_DISABLE" not in name}
    command = [sys.executable, "-c", REPORT_AT_IMPORT]
    assert subprocess.check_output(command, env=environment, text=True).strip() == "1"
