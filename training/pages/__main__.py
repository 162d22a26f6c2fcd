"""Draws pages into a folder: `python -m training.pages FOLDER COUNT`. It resumes."""

import argparse
import json
from pathlib import Path

import cv2

from .assets import gather_assets
from .browser import PAGES_PER_SHOT, draw_pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("--node-modules", type=Path, default=Path("training/node_modules"))
    given = parser.parse_args()
    assets = gather_assets(given.node_modules, given.folder / "assets")
    shots = range(given.count // PAGES_PER_SHOT)
    missing = [s for s in shots if not (given.folder / f"{s * PAGES_PER_SHOT}.json").exists()]
    for page in draw_pages(missing, assets):
        stem = given.folder / str(page.seed)
        cv2.imwrite(f"{stem}.jpg", page.pixels, [cv2.IMWRITE_JPEG_QUALITY, 94])
        stem.with_suffix(".json").write_text(json.dumps(page.truth), encoding="utf-8")


main()
