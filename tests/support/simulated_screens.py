"""The simulator's screens as pixels, with no adb in between."""

from device_agent._simulator.simulator import Simulator
from device_agent_protos import pictures
from device_agent_protos.v1.screen_pb2 import Screen


def pixels_of(app, *, model="head-unit", display=0, **state):
    with Simulator(model) as device:
        device.costs.animation_s = 0.0
        device.state.open(app)
        for name, value in state.items():
            setattr(device.state, name, value)
        return device.pixels(display)


def as_screen(pixels, **fields):
    return Screen(frame=pictures.to_wire(pixels), **fields)
