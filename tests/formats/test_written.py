"""What users wrote for the first release still means the same."""

from pathlib import Path

from device_agent._core.settings import load_settings
from device_agent._devices.leases.config import FarmConfig
from device_agent._driving.flows.loader import load_flow
from device_agent._results.store.config import QuarantineConfig, ReviewConfig
from device_agent_protos.cloud_config import CloudConfig

V1 = Path(__file__).parent / "v1"


def test_a_flow_has_all_its_steps():
    flow = load_flow(V1 / "flow" / "flow.yaml")
    assert (flow.name, flow.tags) == ("every step of the first release", ("smoke", "car"))
    assert [placed.step.title for placed in (*flow.all_steps, *flow.recovery)] == [
        *("host ignition on", "wake", 'tap "Media"', 'tap "Amber Avenue"'),
        *('tap "OK" id button1 near "Cancel"', "tap 640,360", "long_press picture low oil index 0"),
        *("swipe left", 'drag "Low" to "High"', 'scroll_to "Winter Skyline"'),
        *('type (secret) into "Search"', "key back", 'turn_on "On"', 'turn_off "No"'),
        *("launch com.example.media", "stop com.example.media", "shell echo 'Amber Avenue'"),
        *("switch_user 11", "rotary -2", "day_night night", "driving park", "sleep 0.5"),
        *('expect "Error" is not visible on cluster', "reboot", "host power cycle"),
    ]
    last = flow.steps[-1].step
    assert (last.anchor, last.holds, last.critical) == ('"Amber Avenue" is visible', 1, True)


def test_a_configuration_gives_every_table(monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_CONFIG", str(V1 / "device_agent.toml"))
    settings = load_settings()
    assert (settings.timeout, settings.references) == (30, V1 / "pictures")
    assert settings.consented_models == ("openai:small", "gemini:large")
    assert settings.table("cloud", CloudConfig).models["openai:small"].output_price == 0.6
    assert settings.table("review", ReviewConfig).assignees == {"cluster-*": "cluster-team"}
    assert settings.table("quarantine", QuarantineConfig).threshold == 0.2
    assert settings.table("farm", FarmConfig).lease_wait == 120
