import subprocess
import sys

import pytest
import typer

from device_agent._cli.main import COMMANDS
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._core.settings import Settings, load_settings
from tests.support.driving import write
from tests.support.records import command


def test_every_shared_flag_is_a_setting():
    assert SettingFlags.__annotations__.keys() <= Settings.model_fields.keys()


def test_a_declared_flag_reaches_the_settings():
    app, loaded = typer.Typer(), []

    @app.command()
    @with_flags("timeout", "models", "local_only", "no_hierarchy")
    def probe(*, flags):
        loaded.append(load_settings(**flags))

    app(["--timeout", "3", "--model", "openai:a", "--local-only"], standalone_mode=False)
    assert loaded == [load_settings(timeout=3, models=["openai:a"], local_only=True)]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_listed_command_has_help(name):
    assert f"  {name} " in command("--help").out
    assert command(name, "-h").out.startswith(f"Usage: device_agent {name} ")


def test_a_mistyped_command_is_bad_usage_and_gets_a_suggestion():
    ended = command("asert")
    assert ended.code == 2
    assert "Did you mean 'assert'" in ended.err


def test_no_command_is_bad_usage():
    ended = command()
    assert (ended.code, ended.out) == (2, "")
    assert "Commands:" in ended.err


def test_only_the_named_command_is_imported():
    script = (
        "import atexit, sys; from device_agent._cli.main import main;"
        "atexit.register(lambda: print(*(m for m in sys.modules if m.endswith('_command'))));"
        "main()"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, "demo", "-h"], text=True)
    assert printed.splitlines()[-1] == "device_agent._cli.demo_command"


def test_every_command_loads_without_the_extras():
    extras = "pytest xdist robot av redis prometheus_client apprise anthropic google.genai"
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({extras.split()}));"
        "from device_agent._cli.main import COMMANDS, _load;"
        "list(map(_load, COMMANDS))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_farm_without_its_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "xdist", None)
    ended = command("run", write("a.yaml", "steps: [wake]"), "--all-devices")
    assert (ended.code, "device_agent[farm]" in ended.err) == (2, True)
