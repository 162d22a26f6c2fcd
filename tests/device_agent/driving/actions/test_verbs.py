"""A verb is declared in one place, and none of its other parts may be forgotten."""

from device_agent import Device
from device_agent._driving.actions.steps import ACTIONS, Reboot
from device_agent._driving.actions.verbs import HANDLERS


def test_every_action_has_a_handler_except_reboot_which_the_runner_does():
    assert set(ACTIONS.values()) - HANDLERS.keys() == {Reboot}


def test_every_action_is_a_method_of_device():
    assert [verb for verb in ACTIONS if not hasattr(Device, verb)] == []
