"""Renames that outlast a virus scanner."""

import time
from contextlib import suppress
from pathlib import Path

_PAUSES_S = (0.01, 0.05, 0.2, 0.5)


def move_into_place(source: Path, target: Path) -> None:
    """Rename over the target. Windows refuses while another program has either of them open."""
    for pause_s in _PAUSES_S:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause_s)
    source.replace(target)
