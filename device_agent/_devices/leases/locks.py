"""Locks between the processes of one host. The system frees them when their holder dies."""

import hashlib
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from device_agent._core.errors import UsageError
from device_agent._core.platform import folder_of_all_users, open_to_all_users
from device_agent._devices.leases.config import FarmConfig


def host_lock(config: FarmConfig, name: str) -> BaseFileLock:
    """Not under the user's home: jobs of other users and homes must meet the same lock."""
    folder = config.lock_folder or folder_of_all_users() / "device_agent-leases"
    try:
        with suppress(FileExistsError):
            folder.mkdir(parents=True)
            open_to_all_users(folder)
    except OSError as error:
        raise _unusable(folder, error) from error
    digest = hashlib.sha256(name.encode()).hexdigest()[:24]
    return FileLock(folder / f"{digest}.lock", mode=0o666, thread_local=False)


def try_lock(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except OSError as error:
        raise _unusable(Path(lock.lock_file).parent, error) from error
    return True


def _unusable(folder: Path, error: OSError) -> UsageError:
    problem = error.strerror or error
    return UsageError(f"{folder}: cannot keep leases here: {problem}; set [farm] lock_folder")
