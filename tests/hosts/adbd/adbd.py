"""Android's adbd, in a sandbox whose shell is mksh and whose tools are toybox."""

import errno
import socket
import struct
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.adb import soon

UNPACKED = Path(__file__).parents[3] / "build/hosts/adbd"
_PORT = 5555
_LIBRARIES = "/host/usr/lib/x86_64-linux-gnu"
# adbd also listens on vsock, which a network namespace need not confine. This filter refuses that.
_LOAD, _UNLESS_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NO_VSOCK = [
    (_LOAD, 0, 0, 0),  # The call's number.
    (_UNLESS_EQUAL, 0, 3, 41),  # socket, on x86-64.
    (_LOAD, 0, 0, 16),  # Its first argument.
    (_UNLESS_EQUAL, 0, 1, socket.AF_VSOCK),
    (_RETURN, 0, 0, 0x50000 | errno.EAFNOSUPPORT),
    (_RETURN, 0, 0, 0x7FFF0000),  # Allowed.
]


def link_programs(folder, stand_ins):
    """Fills the device's /bin. The named programs lead to the simulator's."""
    stand_in = folder / "stand_in"
    source = Path(__file__).with_name("stand_in.py").read_text()
    stand_in.write_text(f"#!{Path(sys.executable).resolve()} -IS\n{source}")
    stand_in.chmod(0o755)
    tools = subprocess.check_output([UNPACKED / "bin/toybox"], text=True).split()
    links = dict.fromkeys([*tools, "toybox"], "/host/bin/toybox")
    links |= dict.fromkeys(stand_ins, stand_in.name)
    links |= {"sh": "/host/bin/mksh", "gzip": "/usr/bin/gzip"}  # Debian's toybox has no gzip.
    for name, target in links.items():
        (folder / name).symlink_to(target)


class Adbd:
    """It can write only to `root/data`, which it sees as /data, and to a small /sdcard."""

    serial = f"127.0.0.1:{_PORT}"

    def __init__(self, programs, root):
        (root / "data/local/tmp").mkdir(parents=True)
        self._command = [
            UNPACKED / "usr/bin/bwrap",
            *("--unshare-user", "--unshare-pid", "--uid", "2000", "--cap-drop", "ALL"),
            *("--ro-bind", "/usr", "/usr", "--ro-bind", sys.base_prefix, sys.base_prefix),
            *("--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64"),
            *("--ro-bind", UNPACKED, "/host", "--ro-bind", programs, "/system/bin"),
            *("--symlink", "system/bin", "/bin", "--dev", "/dev", "--ro-bind", "/proc", "/proc"),
            *("--bind", root / "data", "/data", "--size", "1048576", "--tmpfs", "/sdcard"),
            *("--remount-ro", "/", "--chdir", "/", "--seccomp", "0"),
            "/host/usr/lib/android-sdk/platform-tools/adbd",
        ]
        self.start()

    def start(self):
        environment = {
            "ADBD_PORT": str(_PORT),
            "LD_LIBRARY_PATH": f"{_LIBRARIES}/android:{_LIBRARIES}",
            "PATH": "/system/bin",
            "TMPDIR": "/data/local/tmp",
        }
        with tempfile.TemporaryFile(buffering=0) as rules:
            rules.write(b"".join(struct.pack("HBBI", *rule) for rule in _NO_VSOCK))
            rules.seek(0)
            self._sandbox = psutil.Popen(self._command, env=environment, stdin=rules)
        await_true(lambda: self._sandbox.poll() is not None or _listens())
        assert self._sandbox.poll() is None, "adbd did not start"

    def processes(self, name):
        """Those of that name on the device."""
        found = []
        for process in self._sandbox.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found += [process] * (process.name() == name and process.status() != "zombie")
        return found

    def stop(self):
        for daemon in self.processes("adbd"):
            daemon.kill()
        self._sandbox.wait()

    def restart(self):
        self.stop()
        self.start()


def await_true(condition, seconds=60):
    deadline = soon(seconds)
    while not condition():
        assert not deadline.expired
        deadline.sleep(0.01)


def _listens():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", _PORT)) == 0
