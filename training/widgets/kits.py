"""Controls from real widget kits, drawn by Chromium on a transparent page and cut out as BGRA."""

import json
import os
import random
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from .paint import hsv
from .sprites import Sprites

_CELL_PX, _SCALE, _ACCENTS = 80, 2, 8
_COLUMNS = list(product(("switch", "checkbox", "radio"), ("on", "off"), (False, True)))
_MODULES = {
    "lit": "./lit/index.js",
    "tslib": "./tslib/tslib.es6.js",
    "lit-html": "./lit-html/lit-html.js",
    "@lit/reactive-element": "./@lit/reactive-element/reactive-element.js",
    **{f"{n}/": f"./{n}/" for n in ("lit", "lit-html", "lit-element", "@lit/reactive-element")},
}


@dataclass(frozen=True)
class Kit:
    """Markup in which {on} and {disabled} are filled from `flags`, and {accent} with a colour."""

    head: str
    controls: dict[str, str]
    style: str
    root: str = ""
    # What the root element gains in the dark theme.
    dark: str = ""
    flags: tuple[str, str] = ("checked selected", "disabled")


def _sheet(path: str) -> str:
    return f'<link rel="stylesheet" href="{path}">'


def _ionic(mode: str) -> Kit:
    return Kit(
        head='<script type="module" src="@ionic/core/dist/ionic/ionic.esm.js"></script>'
        + _sheet("@ionic/core/css/core.css")
        + _sheet("@ionic/core/css/palettes/dark.class.css"),
        controls={
            "switch": "<ion-toggle {on} {disabled}></ion-toggle>",
            "checkbox": "<ion-checkbox {on} {disabled}></ion-checkbox>",
        },
        style="--ion-color-primary:{accent}",
        root=f'mode="{mode}"',
        dark='class="ion-palette-dark"',
    )


def _framework7(theme: str) -> Kit:
    def control(name: str, kind: str, icon: str) -> str:
        field = f'<input type="{kind}" {{on}} {{disabled}}><i class="{icon}"></i>'
        return f'<label class="{name} {{disabled}}">{field}</label>'

    return Kit(
        head=_sheet("framework7/framework7-bundle.css"),
        controls={
            "switch": control("toggle", "checkbox", "toggle-icon"),
            "checkbox": control("checkbox", "checkbox", "icon-checkbox"),
            "radio": control("radio", "radio", "icon-radio"),
        },
        style="--f7-theme-color:{accent};--f7-md-on-primary:#fff;--f7-md-outline:#777;"
        "--f7-md-surface-variant:#8884;--f7-md-on-surface-variant:#777",
        root=f'class="{theme}"',
        dark=f'class="{theme} dark"',
    )


KITS = {
    "ionic-ios": _ionic("ios"),
    "ionic-md": _ionic("md"),
    "framework7-ios": _framework7("ios"),
    "framework7-md": _framework7("md"),
    "material": Kit(
        head=f'<script type="importmap">{json.dumps({"imports": _MODULES})}</script>'
        + "".join(
            f'<script type="module" src="@material/web/{name}/{name}.js"></script>'
            for name in ("switch", "checkbox", "radio")
        ),
        controls={
            k: f"<md-{k} {{on}} {{disabled}}></md-{k}>" for k in ("switch", "checkbox", "radio")
        },
        style="--md-sys-color-primary:{accent}",
        dark='style="--md-sys-color-on-surface:#e6e0e9;--md-sys-color-on-surface-variant:#cac4d0;'
        "--md-sys-color-surface-container-highest:#36343b;--md-sys-color-outline:#938f99;"
        '--md-sys-color-on-primary:#201a2e;--md-sys-color-surface:#141218"',
    ),
    "vant": Kit(
        head=_sheet("vant/lib/index.css"),
        controls={
            "switch": '<div class="van-switch {on} {disabled}"><div class="van-switch__node">'
            "</div></div>",
            "checkbox": '<div class="van-checkbox__icon {on}">'
            '<i class="van-icon van-icon-success"></i></div>',
        },
        style="--van-switch-on-background:{accent};--van-checkbox-checked-icon-color:{accent}",
        dark='class="van-theme-dark"',
        flags=("van-switch--on van-checkbox__icon--checked", "van-switch--disabled"),
    ),
    "bootstrap": Kit(
        head=_sheet("bootstrap/dist/css/bootstrap.css")
        + "<style>input:checked{background-color:var(--a)!important;border:0!important}</style>",
        controls={
            kind: f'<div class="form-{kind}"><input class="form-check-input" {{on}} {{disabled}}'
            f' type="{"radio" if kind == "radio" else "checkbox"}"></div>'
            for kind in ("switch", "checkbox", "radio")
        },
        style="--a:{accent};font-size:22px",
        dark='data-bs-theme="dark"',
    ),
    "chromium": Kit(
        head="",
        controls={k: f'<input type="{k}" {{on}} {{disabled}}>' for k in ("checkbox", "radio")},
        style="accent-color:{accent}",
        dark='style="color-scheme:dark"',
    ),
}


def kit_sprites(node_modules: Path, seed: int, *, with_disabled: bool = True) -> Sprites:
    """Sprites by class. Each name says whether it was drawn for a light or a dark page."""
    rng, found = random.Random(seed), defaultdict(list)
    side = _CELL_PX * _SCALE
    for (name, kit), shade in product(KITS.items(), ("light", "dark")):
        sheet = _screenshot(node_modules, _page(kit, rng, dark=shade == "dark"))
        for row, (column, (kind, state, disabled)) in product(range(_ACCENTS), enumerate(_COLUMNS)):
            cell = sheet[row * side : (row + 1) * side, column * side : (column + 1) * side]
            x, y, width, height = cv2.boundingRect((cell[..., 3] > 16).view(np.uint8))
            # A disabled switch's track can be too faint to count as part of it.
            whole = height > 16 and width > height * (1.4 if kind == "switch" else 0.8)
            if whole and ((row < 2 and with_disabled) or not disabled):
                sprite = cell[y : y + height, x : x + width].copy()
                found[f"{kind}_{state}"].append((f"{name} {shade}", sprite))
    return dict(found)


def _page(kit: Kit, rng: random.Random, *, dark: bool) -> str:
    cells = []
    for _ in range(_ACCENTS):
        blue, green, red = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.6, 0.95)).astype(
            int
        )
        style = kit.style.format(accent=f"rgb({red},{green},{blue})")
        for kind, state, disabled in _COLUMNS:
            control = kit.controls.get(kind, "").format(
                on=kit.flags[0] * (state == "on"), disabled=kit.flags[1] * disabled
            )
            cells.append(f'<section style="{style}">{control}</section>')
    grid = f"auto-flow {_CELL_PX}px/repeat({len(_COLUMNS)},{_CELL_PX}px)"
    return (
        f'<!doctype html><html {kit.dark * dark} {kit.root}><meta charset="utf-8">{kit.head}<style>'
        "html,body{background:none!important}*,*::before,*::after{transition:none!important}"
        f"body{{margin:0;display:grid;grid:{grid}}}"
        f"section{{display:grid;place-items:center}}</style><body>{''.join(cells)}"
    )


def _screenshot(folder: Path, html: str) -> np.ndarray:
    page, picture = folder.resolve() / "kit.html", folder.resolve() / "kit.png"
    page.write_text(html, encoding="utf-8")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = (
        "headless disable-gpu no-first-run disable-background-networking disable-component-update "
        "disable-sync hide-scrollbars allow-file-access-from-files virtual-time-budget=5000 "
        f"default-background-color=00000000 force-device-scale-factor={_SCALE} "
        f"window-size={len(_COLUMNS) * _CELL_PX},{(_ACCENTS + 3) * _CELL_PX}"
    ).split() + ["no-sandbox"] * as_root
    flags += [f"user-data-dir={folder.resolve() / '.chromium'}", f"screenshot={picture}"]
    command = [shutil.which("chromium") or "chromium", *(f"--{flag}" for flag in flags)]
    subprocess.run([*command, page.as_uri()], check=True, capture_output=True, timeout=120)
    return cv2.imread(str(picture), cv2.IMREAD_UNCHANGED)
