#!/usr/bin/env bash
# Usage: run.sh PYTHON [PYTEST_ARGUMENT...]
# Installs this checkout's wheel under Wine, and runs pytest there.
set -euo pipefail
linux_python=$1
shift

# The adb.exe in adbutils is a 32-bit program, which this Wine cannot run. Linux's adb serves.
read -r adb port < <("$linux_python" -c 'import adbutils, socket
print(adbutils.adb_path(), socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
ADB_USB=0 ADB_EMU=0 ADB_MDNS=0 ADB_LOCAL_TRANSPORT_MAX_PORT=1 "$adb" -P "$port" start-server
export DEVICE_AGENT_TEST_ADB_PORT=$port

source tests/hosts/windows/wine.sh
trap 'stop_wine; "$adb" -P "$port" kill-server' EXIT
python='C:\Test bench\venv\Scripts\python.exe'

"$linux_python" -m uv build --quiet --wheel --clear --out-dir "$host/wheel" --python "$linux_python"
wine "$python" -m pip install --quiet --no-index --no-deps --no-compile --force-reinstall \
  "Z:$(echo "$host"/wheel/*.whl)"
wine "$python" -m pytest -p no:cacheprovider "${@:-tests/hosts/windows}"
