"""Driving simulated devices in tests."""

from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import pytest

from device_agent import connect
from tests.support.adb import soon

EXAMPLES = Path(__file__).parents[2] / "examples"
# The simulator answers at once, so the usual quiet period would only make tests slow.
_BRISK = 'extends = "generic"\n[settle]\nquiet_s = 0.05\n'


@pytest.fixture
def brisk(tmp_path, monkeypatch, sidecar_address):
    """A profile that settles quickly, for simulators whose animations `still` has ended."""
    path = tmp_path / "brisk.toml"
    path.write_text(_BRISK)
    monkeypatch.setenv("DEVICE_AGENT_PROFILE", str(path))


@pytest.fixture
def steady(brisk, tmp_path):
    """Nothing blinks, so an absence is not watched for the usual two seconds."""
    (tmp_path / "brisk.toml").write_text(f"{_BRISK}blink_period_s = 0.05\n")


@pytest.fixture
def impatient(monkeypatch):
    """A step that reads its effect back gives up at once, since the simulator is never late."""
    monkeypatch.setattr("device_agent._driving.actions.read_back.PATIENCE_S", 0.0)


@pytest.fixture
def streaming(monkeypatch):
    """Turns the video stream on, with a lag that allows for a busy host."""
    monkeypatch.delenv("DEVICE_AGENT_NO_STREAM")
    monkeypatch.setenv("DEVICE_AGENT_STREAM_LAG", "0.5")


@pytest.fixture
def car(head_unit, brisk):
    return still(head_unit)


@pytest.fixture
def drive(brisk):
    """Connects to a simulator, and lets go after the test without judging what is left."""
    with ExitStack() as stack:

        def open_(simulator, **settings):
            unit = connect(simulator.serial, **settings)
            stack.callback(unit._session.close)
            return unit

        yield open_


@pytest.fixture
def unit(car, drive):
    return drive(car)


def still(simulator):
    simulator.costs.animation_s = 0.0
    return simulator


def delivered(simulator):
    """Each input that reached it: what it was, and the control that it hit or its value."""
    return [(event.kind, event.target or event.value) for event in simulator.inputs]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def await_stream(unit):
    """Looks until the video stream shows what a still does, and gives the stream."""
    device, deadline = unit._session.device, soon()
    unit._session.attach()
    timeline = device.display(device.link, None, deadline).checker.timeline
    look = timeline.after(timeline.latest, deadline)[-1]
    while look.stood is None:
        assert not timeline.video.trouble
        look = timeline.after(look, deadline)[-1]
    return timeline.video
