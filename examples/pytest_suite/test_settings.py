"""Run with: pytest examples/pytest_suite --device-serial SERIAL"""

import pytest


@pytest.fixture
def settings(device):
    device.launch("com.android.settings")
    return device


def test_bluetooth_turns_on(settings):
    settings.turn_on("Bluetooth")
    settings.expect("the Bluetooth switch is on")
    settings.expect("the Wi-Fi switch is on", soft=True)
    settings.turn_off("Bluetooth")


def test_the_cluster_shows_the_song(device):
    if "automotive" not in device.shell("getprop ro.build.characteristics"):
        pytest.skip("only a car has a cluster")
    device.launch("com.example.media")
    device.tap("Amber Avenue")
    device.display("cluster").expect('"Amber Avenue" is visible')
