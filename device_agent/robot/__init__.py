"""The Robot Framework library: `Library    device_agent.robot`."""

from device_agent.robot._library import DeviceLibrary

# Robot takes the class that has its module's name.
robot = DeviceLibrary
