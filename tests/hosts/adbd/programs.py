"""Serves the simulator's `screencap`, `input`, `dumpsys` and the like to a real shell."""

import os
import socket
import socketserver
import threading
from contextlib import contextmanager, nullcontext, suppress
from pathlib import PurePosixPath

from device_agent._simulator import automation
from device_agent._simulator.process import Process
from device_agent._simulator.programs import PROGRAMS, toybox
from device_agent._simulator.shell import _start as start_program

STAND_INS = PROGRAMS.keys() - toybox.PROGRAMS.keys()


class RealFiles:
    """In place of the simulated device's files: those that adbd and the shell see."""

    def __init__(self, root):
        self._root = root

    def __contains__(self, path):
        return (self._root / path.lstrip("/")).is_file()

    def __setitem__(self, path, data):
        (self._root / path.lstrip("/")).write_bytes(data)

    def get(self, path, default=None):
        return (self._root / path.lstrip("/")).read_bytes() if path in self else default


class _Program(socketserver.BaseRequestHandler):
    def handle(self):
        device, hung_up = self.server.device, threading.Event()
        message, outputs, _, _ = socket.recv_fds(self.request, 2**17, 2)
        path, *arguments = message.decode().split("\0")
        name = PurePosixPath(path).name
        threading.Thread(target=self._await_death, args=(hung_up,), daemon=True).start()
        cut = device.count_command(" ".join([name, *arguments]))
        serving = _automation(device) if name == "app_process" else nullcontext()
        stdout, stderr = (os.fdopen(descriptor, "wb", 0) for descriptor in outputs)
        with suppress(OSError), stdout, stderr, serving:
            process = Process(device, hung_up, stdout.write, stderr.write, args=arguments)
            status = 1 if cut == "before" else start_program(name, process)
            if cut:
                device.drop_links()
            self.request.send(bytes([status]))

    def _await_death(self, hung_up):
        with suppress(OSError):
            self.request.recv(1)
        hung_up.set()


class _Rpc(socketserver.StreamRequestHandler):
    """Has what `automation.serve` needs of a stream."""

    def handle(self):
        self.closed, self.write = threading.Event(), self.wfile.write
        with suppress(OSError):
            automation.serve(self.server.device, self)

    def read(self, size):
        if len(data := self.rfile.read(size)) < size:
            raise ConnectionResetError
        return data


class _ProgramServer(socketserver.ThreadingUnixStreamServer):
    socket_type, daemon_threads = socket.SOCK_SEQPACKET, True


class _RpcServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


def stand_ins(device):
    return _serving(_ProgramServer("\0stand-ins", _Program), device)


def _automation(device):
    return _serving(_RpcServer(("127.0.0.1", 9008), _Rpc), device)


@contextmanager
def _serving(server, device):
    server.device = device
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
