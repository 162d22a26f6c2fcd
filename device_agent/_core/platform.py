"""Every call that differs between Windows and the rest."""

import hashlib
import os
import signal
import stat
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NoReturn

from device_agent._core.errors import SidecarError
from device_agent._core.interruption import cleaning_up

# sun_path holds 104 bytes on macOS and 108 on Linux.
_MAX_SOCKET_PATH_BYTES = 100
_STOP_GRACE_S = 5.0


def make_private_folder(path: Path) -> None:
    """Create a folder that only this user can enter. Windows profiles already are private."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        return
    status = path.lstat()
    if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode):
        raise SidecarError(f"{path} is not a folder of this user's; set DEVICE_AGENT_HOME to one")
    if status.st_mode & 0o077:
        path.chmod(0o700)


def folder_of_all_users() -> Path:
    """Not the temporary folder, which is one user's on Windows and macOS, or one CI job's."""
    return Path(os.getenv("PROGRAMDATA", "C:/ProgramData") if sys.platform == "win32" else "/tmp")


def open_to_all_users(folder: Path) -> None:
    """Let every user create and change files in a folder."""
    # Not sticky: Linux would refuse to open another user's file there.
    folder.chmod(0o777)
    if sys.platform == "win32":
        # The group Authenticated Users, whose name depends on the system's language.
        subprocess.run(["icacls", folder, "/grant", "*S-1-5-11:(OI)(CI)M"], capture_output=True)


def private_socket_path(folder: Path, name: str) -> Path | None:
    """Where a socket for this private folder can be; None where gRPC has no Unix sockets."""
    if sys.platform == "win32":
        return None
    path = folder / f"{name}.sock"
    if _fits_socket_address(path):
        return path
    short_folder = Path(tempfile.gettempdir()) / f"device_agent-{os.geteuid()}"
    path = short_folder / f"{hashlib.sha256(bytes(path)).hexdigest()[:16]}.sock"
    if not _fits_socket_address(path):
        return None
    make_private_folder(short_folder)
    return path


def spawn_detached(
    command: Sequence[str], *, environment: Mapping[str, str], folder: Path, log: IO[bytes]
) -> Future[int]:
    """Start a process that outlives this one and holds none of its pipes. Gives its exit code."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    process = subprocess.Popen(
        command,
        env=environment,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        creationflags=flags,
        start_new_session=sys.platform != "win32",
    )
    exit_code: Future[int] = Future()
    # Waiting also keeps a zombie from lingering under a long test run.
    threading.Thread(target=lambda: exit_code.set_result(process.wait()), daemon=True).start()
    return exit_code


def become(command: Sequence[str], *, environment: Mapping[str, str]) -> NoReturn:
    """Run a command in this process's place, so that a supervisor's signals reach it."""
    if sys.platform == "win32":
        # There, exec would hand the prompt back while the command still runs.
        with subprocess.Popen(command, env=environment) as process:
            try:
                process.wait()
            except KeyboardInterrupt:
                process.wait()
        sys.exit(process.returncode)
    else:
        os.execve(command[0], list(command), environment)


@contextmanager
def running(
    command: str | Sequence[str],
    folder: Path | None,
    environment: Mapping[str, str],
    output: IO[bytes],
) -> Iterator[subprocess.Popen[bytes]]:
    """Start a shell command or a list of arguments.

    If it is still running when the block ends, it is stopped with its children.
    """
    with subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=sys.platform != "win32",
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                with cleaning_up():
                    _stop_with_children(process)


def script_command(path: Path) -> list[str]:
    """The arguments that start a program's file. Windows starts no script but a batch file."""
    interpreters = {".py": [sys.executable], ".ps1": ["powershell", "-NoProfile", "-File"]}
    interpreter = interpreters.get(path.suffix.lower(), []) if sys.platform == "win32" else []
    return [*interpreter, str(path)]


def _stop_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                os.killpg(process.pid, number)
                process.wait(_STOP_GRACE_S)


def _fits_socket_address(path: Path) -> bool:
    # gRPC reads the address as a URI, where these characters mean something else.
    text = str(path)
    return len(text) <= _MAX_SOCKET_PATH_BYTES and text.isascii() and not set(text) & set("%?# ")


def thread_queued_s() -> float:
    """How long this thread has been ready but kept off a processor; 0 where that is not told."""
    try:
        return int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9
    except (OSError, IndexError, ValueError):
        return 0.0
