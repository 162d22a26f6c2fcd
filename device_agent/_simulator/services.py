"""The services that adbd offers."""

import re
import struct

from device_agent._simulator import automation, sync
from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Process, Sink
from device_agent._simulator.shell import ShellInterpreter
from device_agent._simulator.transport import Stream

_ANDROID_5, _ANDROID_7 = 21, 24
_STDOUT, _STDERR, _EXIT = 1, 2, 3


def serve(device: SimulatedDevice, service: str, stream: Stream) -> None:
    """Returning without accepting the stream refuses it."""
    cut = device.count_command(service)
    if cut == "before":
        stream.transport.drop()
        return
    stream.loses_reply = cut == "after"
    head, _, argument = service.partition(":")
    kind, *options = head.split(",")
    if device.faults.hangs_on is not None and re.search(device.faults.hangs_on, service):
        stream.accept()
        stream.closed.wait()
    elif kind == "shell" and "v2" in options:
        _shell_v2(device, argument, stream)
    elif kind == "shell" and device.sdk < _ANDROID_7:
        _merged(device, argument, stream, lambda data: stream.write(data.replace(b"\n", b"\r\n")))
    elif kind == "shell" or (kind == "exec" and device.sdk >= _ANDROID_5):
        _merged(device, argument, stream, stream.write)
    elif kind == "sync":
        stream.accept()
        sync.serve(device, stream)
    elif kind == "tcp" and argument == device.automation_port:
        stream.accept()
        automation.serve(device, stream)
    elif kind == "reboot":
        stream.accept()
        device.reboot()


def _merged(device: SimulatedDevice, command: str, stream: Stream, sink: Sink) -> None:
    stream.accept()
    ShellInterpreter(Process(device, stream.closed, sink, sink)).run(command)


def _shell_v2(device: SimulatedDevice, command: str, stream: Stream) -> None:
    def framed(kind: int) -> Sink:
        return lambda data: stream.write(struct.pack("<BI", kind, len(data)) + data)

    stream.accept()
    status = ShellInterpreter(Process(device, stream.closed, framed(_STDOUT), framed(_STDERR))).run(
        command
    )
    framed(_EXIT)(bytes([status % 256]))
