"""What can go wrong between the agent and a device."""

from device_agent._core.errors import DeviceError


class LinkError(DeviceError):
    """A request got no answer. The subclass says whether it may have run."""


class NotSent(LinkError):
    """The request never reached the device."""


class ReplyLost(LinkError):
    """The request may have run."""


class ServiceRefused(ReplyLost):
    """adb said `closed`: the device lacks the service, or the link fell as it was opened."""


class AutomationUnavailable(DeviceError):
    """uiautomator2's server cannot run on this device, so the call was not sent."""


class RpcError(DeviceError):
    """uiautomator2's server answered with an exception."""
