"""The small Unix tools."""

import gzip
import hashlib
import re
import time

from device_agent._simulator.process import Exit, Process, Program


def _read(process: Process, path: str) -> bytes:
    if path == "/proc/uptime":
        return f"{process.device.uptime_s:.2f} 0.00\n".encode()
    if path not in process.device.files:
        raise Exit(f"{path}: No such file or directory")
    return process.device.files[path]


def _cat(process: Process) -> None:
    for path in process.operands:
        process.stdout(_read(process, path))
    if not process.operands:
        process.stdout(process.stdin)


def _echo(process: Process) -> None:
    end = "" if process.flag("-n") else "\n"
    process.stdout((" ".join(process.args) + end).encode())


def _rm(process: Process) -> None:
    for path in process.operands:
        if process.device.files.pop(path, None) is None and not {"-f", "-rf"} & set(process.args):
            raise Exit(f"rm: {path}: No such file or directory")


def _touch(process: Process) -> None:
    for path in process.operands:
        if not process.device.write_file(path, process.device.files.get(path, b"")):
            raise Exit(f"touch: '{path}': Read-only file system")


def _ls(process: Process) -> None:
    for path in process.operands or ["/"]:
        if path not in process.device.files and not process.device.is_folder(path):
            raise Exit(f"ls: {path}: No such file or directory")
        process.print(
            *([path] if path in process.device.files else process.device.list_folder(path))
        )


def _md5sum(process: Process) -> None:
    for path in process.operands:
        digest = hashlib.md5(_read(process, path), usedforsecurity=False)
        process.print(f"{digest.hexdigest()}  {path}")


def _gzip(process: Process) -> None:
    with process.taking(process.device.costs.gzip_s):
        plain, packed = process.device.compressed
        if not packed or plain != process.stdin:
            packed = gzip.compress(process.stdin, 1)
            process.device.compressed = (process.stdin, packed)
    process.stdout(packed)


def _lines(process: Process) -> list[str]:
    return process.stdin.decode("utf-8", "replace").splitlines()


def _grep(process: Process) -> int:
    limit, expression = process.option("-m"), process.option("-e") or process.operands[0]
    flags = "".join(argument for argument in process.args if argument.startswith("-"))
    try:
        source = re.escape(expression) if "F" in flags else expression
        pattern = re.compile(source, re.IGNORECASE if "i" in flags else 0)
    except re.error as error:
        raise Exit(f"grep: bad regex: {error}", 2) from error
    found = [line for line in _lines(process) if bool(pattern.search(line)) != ("v" in flags)]
    process.print(*([] if "q" in flags else found[: int(limit) if limit else None]))
    return 0 if found else 1


def _count(process: Process) -> int:
    return abs(int(process.option("-n") or (process.args or ["10"])[0]))


def _date(process: Process) -> None:
    now = time.time()
    layout = next((a[1:] for a in process.args if a.startswith("+")), "%a %b %d %H:%M:%S UTC %Y")
    layout = layout.replace("%s", str(int(now))).replace("%N", f"{int(now % 1 * 1e9):09d}")
    process.print(time.strftime(layout, time.gmtime(now)))


def _sleep(process: Process) -> None:
    process.hung_up.wait(float(process.args[0]))


PROGRAMS: dict[str, Program] = {
    "cat": _cat,
    "date": _date,
    "echo": _echo,
    "false": lambda _: 1,
    "grep": _grep,
    "gzip": _gzip,
    "head": lambda process: process.print(*_lines(process)[: _count(process)]),
    "id": lambda process: process.print("uid=2000(shell) gid=2000(shell)"),
    "ls": _ls,
    "md5": _md5sum,
    "md5sum": _md5sum,
    "rm": _rm,
    "sleep": _sleep,
    "tail": lambda process: process.print(*_lines(process)[-_count(process) :]),
    "touch": _touch,
    "true": lambda _: 0,
}
