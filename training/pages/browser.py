"""Runs the page renderer of `web/` in one Chromium."""

import base64
import json
import random
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from device_agent_protos.pictures import Pixels

PAGES_PER_SHOT = 6
# Width over height: phones, upright head units, and wide ones.
_SHAPES = (0.45, 0.47, 0.5, 0.5625, 0.5625, 0.5625, 0.75, 1.33, 1.6, 1.67, 1.78, 1.78, 2.0, 2.67)
_AREA_PX = 450_000
# Screens come scaled, so their type has no hinting and no coloured fringes.
_FLAGS = (
    "--allow-file-access-from-files --disable-gpu --font-render-hinting=none --disable-lcd-text "
    "--enable-font-subpixel-positioning --num-raster-threads=1"
)
_STROKE = 'fill="none" stroke="currentColor" stroke-width="2"'
# Enough to draw pages with no more than what `.ci/run` installs.
PLAIN_ASSETS: dict[str, Any] = {
    "fonts": ["Roboto", "Liberation Sans", "DejaVu Sans", "Noto Sans CJK SC"],
    "photos": [],
    "controls": {},
    "icons": {
        family: [("0 0 24 24", f'<path d="{path}" {_STROKE}/>') for path in paths]
        for family, paths in {
            "any": ("M3 11l9-8 9 8v10H3z", "M3 6h18v13H3zl9 7 9-7", "M13 2L5 14h6v8l8-12h-6z"),
            "check": ("M4 13l5 5L20 6",),
            "add": ("M4 12h16M12 4v16",),
            "dash": ("M4 12h16",),
            "chevron_left": ("M15 5l-7 7 7 7",),
            "chevron_right": ("M9 5l7 7-7 7",),
        }.items()
    },
}


@dataclass(frozen=True)
class Page:
    """A drawn page. `truth` is what `web/truth.js` measured."""

    seed: int
    pixels: Pixels
    truth: dict[str, Any]


def draw_pages(shots: Iterable[int], assets: dict[str, Any], zoom: int = 1) -> Iterator[Page]:
    """Yield `PAGES_PER_SHOT` pages for each number. Boxes are in pixels before the zoom."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_FLAGS.split()
        )
        tab = browser.new_page()
        tab.goto((Path(__file__).parent / "web" / "index.html").as_uri())
        tab.evaluate("text => useAssets(JSON.parse(text))", json.dumps(assets))
        protocol = tab.context.new_cdp_session(tab)
        for shot in shots:
            shape = random.Random(shot).choice(_SHAPES)
            width, height = round((_AREA_PX * shape) ** 0.5), round((_AREA_PX / shape) ** 0.5)
            seeds = [shot * PAGES_PER_SHOT + index for index in range(PAGES_PER_SHOT)]
            size = {"width": width, "height": height * PAGES_PER_SHOT, "deviceScaleFactor": zoom}
            protocol.send("Emulation.setDeviceMetricsOverride", {**size, "mobile": False})
            truths = tab.evaluate(
                "given => drawPages(...given).then(JSON.stringify)", [seeds, width, height]
            )
            shown = protocol.send("Page.captureScreenshot", {"format": "jpeg", "quality": 96})
            sheet = cv2.imdecode(np.frombuffer(base64.b64decode(shown["data"]), np.uint8), 1)
            pictures = np.split(sheet, PAGES_PER_SHOT)
            for seed, pixels, truth in zip(seeds, pictures, json.loads(truths), strict=True):
                yield Page(seed, pixels, truth)
