from pathlib import Path

import pytest

from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from device_agent_protos.cloud_config import CloudConfig

CONFIG = Path("device_agent.toml")


def test_flags_outrank_variables_which_outrank_the_file(monkeypatch):
    CONFIG.write_text('timeout = 1\nprofile = "a"\ndisplay = "2"\n')
    monkeypatch.setenv("DEVICE_AGENT_TIMEOUT", "2")
    monkeypatch.setenv("DEVICE_AGENT_PROFILE", "b")
    settings = load_settings(timeout=3, profile=None)
    assert (settings.timeout, settings.profile, settings.display) == (3, "b", "2")


def test_a_limit_of_zero_counts_as_given():
    assert load_settings(max_calls=0).max_calls == 0


def test_android_serial_yields_only_to_our_own_variable(monkeypatch):
    monkeypatch.setenv("ANDROID_SERIAL", "theirs")
    assert load_settings().serial == "theirs"
    monkeypatch.setenv("DEVICE_AGENT_SERIAL", "ours")
    assert load_settings().serial == "ours"


def test_a_key_in_the_environment_is_no_consent(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert load_settings().consented_models == ()


def test_local_only_withdraws_the_consent_of_the_file():
    CONFIG.write_text('models = ["openai:a"]')
    assert load_settings(local_only=True).consented_models == ()


@pytest.mark.parametrize(
    "text", ['models = "openai:a"', 'model = "openai:a"', 'Model = ["openai:a"]']
)
def test_one_model_can_be_written_as_the_flag_is(text):
    CONFIG.write_text(text)
    assert load_settings().models == ("openai:a",)


def test_keys_and_numbers_can_be_written_as_flags_are():
    CONFIG.write_text("local-only = true\ndisplay = 2\n")
    assert (load_settings().local_only, load_settings().display) == (True, "2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_file_is_read_however_it_was_saved(encoding):
    CONFIG.write_bytes('\r\ncontext = "车机" \r\n\r\n'.encode(encoding))
    assert load_settings().context == "车机"


def test_paths_are_relative_to_the_file_from_any_folder_below(tmp_path, monkeypatch):
    CONFIG.write_text('out = "results"')
    Path("deep").mkdir()
    monkeypatch.chdir("deep")
    assert load_settings().out == tmp_path / "results"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"\ntimeout = = 3", r"toml:2: not valid TOML"),
        (b"\n\ntimout = 3", r"toml:3: timout: unknown key; did you mean 'timeout'\?"),
        (b'context = "x"\ntimeout = -1', r"toml:2: timeout: .*0"),
        (b'\ncontext = "caf\xe9"', r"toml:2: not UTF-8"),
        (rb'out = "C:\Users\me"', r"toml:1: .* single quotes: 'C:\\Users\\me'"),
        (rb'out = "C:\temp\new"', r"toml:1: .* single quotes: 'C:\\temp\\new'"),
        (rb'out = "out\day"', r"toml:1: .* a backslash starts an escape"),
        (rb'out = "out\new"', r"toml:1: out: .* a backslash starts an escape"),
        ("\nprofile = “generic”".encode(), r"toml:2: .*“ is a curly quote"),
        ('models = ["openai:a”]'.encode(), r"toml:1: .*” is a curly quote"),
        (b"[cloud]\n\nvotes = 99", r"toml:3: cloud.votes: "),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_line(text, message):
    CONFIG.write_bytes(text)
    with pytest.raises(UsageError, match=message):
        load_settings().table("cloud", CloudConfig)


def test_a_mistake_in_a_variable_names_the_variable(monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_TIMEOUT", "soon")
    with pytest.raises(UsageError, match=r"^DEVICE_AGENT_TIMEOUT: "):
        load_settings()


@pytest.mark.parametrize("value", [r"'C:\new'", r'"C:\\new"', r''''C:\new' # not = "C:\new"'''])
def test_a_windows_path_that_is_quoted_rightly_is_read(value):
    CONFIG.write_text(f"context = {value}")
    assert load_settings().context == r"C:\new"
