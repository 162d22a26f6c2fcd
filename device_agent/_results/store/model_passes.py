"""The latest screen on which a model passed each claim, which `learn` checks proposals against."""

import hashlib
import shutil
from pathlib import Path

from device_agent._checking.trail import Trail
from device_agent._core.files import write_atomically
from device_agent._results.store.evidence_folder import NORMALISED, REQUEST
from device_agent._results.store.evidence_pictures import view_png
from device_agent._results.store.evidence_request import request_to_keep

MODEL_PASSES_FOLDER = "model-passes"


def model_pass_folder(home: Path, claim: str) -> Path:
    """Return the folder for a claim. Its two files are named as evidence names them."""
    return home / MODEL_PASSES_FOLDER / hashlib.sha256(ascii(claim).encode()).hexdigest()[:24]


def keep_model_pass(home: Path, claim: str, trail: Trail) -> None:
    """Replace a claim's screen. A pass usually leaves no evidence, and a JPEG is not the same."""
    if trail.observation and trail.request:
        folder = model_pass_folder(home, claim)
        shutil.rmtree(folder, ignore_errors=True)
        write_atomically(folder / NORMALISED, view_png(trail.observation))
        write_atomically(folder / REQUEST, request_to_keep(trail.request, claim))
