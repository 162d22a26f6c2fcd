import pytest

from device_agent._devices.adb.source import AdbSource


@pytest.fixture
def source_of(link_to):
    return lambda device, **options: AdbSource(link_to(device), **options)
