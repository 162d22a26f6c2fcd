"""Every test gets its own home and working folder, and no keys, proxies or real devices."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from device_agent._checking.background import BackgroundSidecar
from device_agent._core.settings import Settings
from device_agent_protos.clock import Deadline
from device_agent_protos.cloud_config import ENVIRONMENT
from tests.support.providers import ProviderServer
from tests.support.services import central_sidecar

pytest_plugins = ["pytester", "tests.support.adb", "tests.support.driving"]

# Set before any test module is imported, whatever it imports first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_ADB_VARIABLES = ("ANDROID_SERIAL", "ANDROID_ADB_SERVER_HOST", "ADB_SERVER_SOCKET")


def stop_background_sidecars(home):
    running = BackgroundSidecar.all(home)
    for sidecar in running:
        sidecar.ask_to_stop()
    for sidecar in running:
        sidecar.await_exit(Deadline.after(60))


@pytest.fixture(scope="session", autouse=True)
def _clean_environment():
    ours = [n for n in os.environ if n.startswith("DEVICE_AGENT_") and "_TEST_" not in n]
    with pytest.MonkeyPatch.context() as patch:
        for name in (*ours, *ENVIRONMENT, *_ADB_VARIABLES, "CI_PROJECT_DIR", "JENKINS_URL"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, tmp_path, monkeypatch):
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DEVICE_AGENT_HOME", str(path))
    # Encoding and decoding would take much of the processor, so a test asks for the stream.
    monkeypatch.setenv("DEVICE_AGENT_NO_STREAM", "1")
    monkeypatch.chdir(tmp_path)
    yield path
    stop_background_sidecars(path)


@pytest.fixture(scope="session")
def warm_sidecar(tmp_path_factory, _clean_environment):
    """One sidecar for the whole session. It has no keys, so it can reach no provider."""
    settings = Settings(home=tmp_path_factory.mktemp("sidecar"))
    background = BackgroundSidecar.for_settings(settings)
    yield background.ensure_running(settings, Deadline.after(180))
    stop_background_sidecars(settings.home)


@pytest.fixture
def sidecar_address(warm_sidecar, monkeypatch):
    """Points this test at the warm sidecar. Without it, a test starts one of its own."""
    monkeypatch.setenv("DEVICE_AGENT_SIDECAR", warm_sidecar.address)
    monkeypatch.setenv("DEVICE_AGENT_SIDECAR_TOKEN", warm_sidecar.token or "")
    return warm_sidecar.address


@pytest.fixture(scope="session")
def central(tmp_path_factory, _clean_environment):
    """A stand-in provider, and the address of a real sidecar that holds its key."""
    folder = tmp_path_factory.mktemp("central")
    with ProviderServer() as provider, central_sidecar(provider, folder) as address:
        yield provider, address


@pytest.fixture
def cli():
    """Runs the installed command, and gives its CompletedProcess."""

    def run(*arguments, env=None, timeout=180, **options):
        return subprocess.run(
            [Path(sys.executable).with_name("device_agent"), *map(str, arguments)],
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
            **options,
        )

    return run
