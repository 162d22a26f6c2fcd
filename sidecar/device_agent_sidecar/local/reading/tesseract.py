"""The second recogniser: the Tesseract program, where it is installed."""

import csv
import io
import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.scripts import SCRIPTS, Script

_LONGEST_RUN_S = 30
_WIDEST_PX = 2400
_WORD_LEVEL = "5"
# Thai has no spaces, but comes back with one after nearly every letter.
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e4e]) (?=[\u0e01-\u0e4e])")


class View(NamedTuple):
    """One way to show a line to Tesseract. Its mistakes change with the view."""

    # Its page segmentation mode: 7 looks for the baseline first, and 13 takes the picture as it is.
    mode: int
    height_px: int
    margin_px: int


class Reading(NamedTuple):
    """What Tesseract made of a line. The confidence is that of its least certain word."""

    text: str
    confidence: float


_VIEWS = (View(13, 36, 6), View(7, 44, 14), View(7, 28, 10))
# The search for a baseline takes the stroke that joins Arabic letters for an underline.
_ARABIC_VIEWS = (View(13, 36, 6), View(13, 48, 6), View(13, 30, 2))


def views_for(script: Script) -> tuple[View, ...]:
    """Return the ways to show a line of a script, the most telling first."""
    return _ARABIC_VIEWS if script.name == "Arabic" else _VIEWS


@cache
def installed_packs() -> frozenset[str]:
    """Return the language packs that Tesseract has; none if it is not installed."""
    listing = _run("--list-langs") or ""
    return frozenset(listing.splitlines()[1:])


def lack_of(script: Script, packs: Sequence[str]) -> str:
    """Say what must be installed to read a script with one of some packs, or return ""."""
    if not packs:
        return f"no recogniser knows all of those {script.name} letters"
    if not (missing := missing_packs(script)):
        return ""
    what = (
        f"Tesseract's language pack {' and '.join(missing)}" if installed_packs() else "Tesseract"
    )
    packages = " ".join(f"tesseract-ocr-{pack}" for pack in missing)
    return f"reading {script.name} needs {what} (apt-get install {packages})"


def missing_packs(script: Script) -> list[str]:
    """A script needs all of its packs: each reads the other's letters as its own."""
    return [pack for pack, _ in script.packs if pack not in installed_packs()]


def missing_by_script() -> dict[str, str]:
    """Return each script's missing packs, apart by spaces."""
    return {script.name: " ".join(missing_packs(script)) for script in SCRIPTS}


def read_lines(lines: Sequence[Pixels], languages: str, view: View) -> list[Reading]:
    """Read pictures from `ink_of` in one run. If the run fails, nothing is read."""
    if not lines:
        return []
    first, *others = (Image.fromarray(_shown(line, view)) for line in lines)
    pages = io.BytesIO()
    first.save(pages, "TIFF", save_all=True, append_images=others)
    settings = ("-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1", "--dpi", "300")
    arguments = ("stdin", "stdout", "-l", languages, "--psm", str(view.mode), *settings)
    table = _run(*arguments, given=pages.getvalue()) or ""
    words: list[list[Reading]] = [[] for _ in lines]
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if row["level"] == _WORD_LEVEL and (row["text"] or "").strip():
            words[int(row["page_num"]) - 1].append(Reading(row["text"], float(row["conf"]) / 100))
    return [_joined(own) for own in words]


def ink_of(pixels: Pixels, box: Box) -> Pixels:
    """Cut out a line as black ink on white, whatever its colours."""
    frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
    crop = pixels[box.grown(1, 1).intersection(frame).slices].astype(np.float32)
    ground = np.median(np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]]), axis=0)
    distance = np.linalg.norm(crop - ground, axis=2)
    strength = np.clip(distance / max(1.0, float(np.percentile(distance, 98))), 0, 1)
    return np.asarray(255 * (1 - strength), np.uint8)


def _shown(line: Pixels, view: View) -> Pixels:
    width = min(_WIDEST_PX, max(1, round(line.shape[1] * view.height_px / line.shape[0])))
    method = cv2.INTER_AREA if len(line) > view.height_px else cv2.INTER_CUBIC
    sized = cv2.resize(line, (width, view.height_px), interpolation=method)
    return np.asarray(np.pad(sized, view.margin_px, constant_values=255), np.uint8)


def _joined(words: list[Reading]) -> Reading:
    text = unicodedata.normalize("NFC", " ".join(word.text for word in words))
    shown = "".join(c for c in text if unicodedata.category(c) != "Cf")
    confidence = min((word.confidence for word in words), default=0.0)
    return Reading(_THAI_SPACE.sub("", shown).strip(), confidence)


def _run(*arguments: str, given: bytes = b"") -> str | None:
    if (program := shutil.which("tesseract")) is None:
        return None
    try:
        done = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            check=True,
            timeout=_LONGEST_RUN_S,
            # Its threads spin while they wait, and a line is too little work to share.
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")
