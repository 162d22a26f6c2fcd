"""Naming a run. It imports little, since pytest-xdist's controller needs it in every run."""

import os
import time


def new_run_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
