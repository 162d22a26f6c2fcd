"""The screens of the main display."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from device_agent._simulator.ui import parts
from device_agent._simulator.ui.parts import MARGIN, ROW_HEIGHT, centred, icon, icon_button, label
from device_agent._simulator.ui.state import APPS, Dialog, UiState, is_lit, package_of
from device_agent._simulator.ui.views import UiView, Windows, at
from device_agent_protos.geometry import Box

_SYSTEM_UI = "com.android.systemui"
_TOOLBAR_HEIGHT = 64
SONGS = [
    f"{first} {second}"
    for first in ("Amber", "Coastal", "Distant", "Golden", "Midnight", "Winter")
    for second in ("Avenue", "Echoes", "Harbour", "Lights", "Skyline")
]


def app_windows(state: UiState, screen: Box) -> Windows:
    area = Box(0, 36, screen.right, screen.bottom - 60)
    windows = [_app(state, state.screen, area)]
    if (progress := state.progress("screen")) < 1:
        leaving = replace(_app(state, state.previous_screen, area), kind="leaving")
        windows = [leaving, replace(windows[0], phase=1 - progress)]
    windows += [_status_bar(state, screen, area), _navigation_bar(state, screen, area)]
    if dialog := state.dialog:
        windows.append(parts.dialog_window(state, dialog, screen))
    if toast := state.toast:
        windows.append(parts.toast_window(toast, area))
    return tuple(_adjusted(window, state) for window in windows)


def _adjusted(view: UiView, state: UiState) -> UiView:
    """With what was renamed, and the rotary focus."""
    if not state.renamed and not state.focus:
        return view
    return replace(
        view,
        id=state.renamed.get(view.id, view.id),
        description=state.renamed.get(view.description, view.description),
        text=state.renamed.get(view.text, view.text) if view.kind == "button" else view.text,
        focused=view.focused or bool(view.action and state.focus and view.label == state.focus),
        children=tuple(_adjusted(child, state) for child in view.children),
    )


def _app(state: UiState, name: str, area: Box) -> UiView:
    body = area._replace(top=area.top + _TOOLBAR_HEIGHT + state.shift_dp)
    views = list(_SCREENS[name](state, body)) if name in _SCREENS else []
    if name != "home":
        middle = area.top + _TOOLBAR_HEIGHT // 2
        title = "Software update" if name == "update" else name.rpartition(".")[2].title()
        back = icon_button("back", "Navigate up", 37, middle, action=state.go_back)
        views = [back, label(state.translated(title), 72, middle, 26, id="toolbar_title"), *views]
    return UiView("app", area, children=tuple(views), package=package_of(name), fill="ground")


def _status_bar(state: UiState, screen: Box, area: Box) -> UiView:
    shown = ["battery"] * (not state.is_car)
    shown += [parts.resource_name(name) for name in ("Wi-Fi", "Bluetooth") if state.switches[name]]
    symbols = [icon(name, screen.right - 30 - 30 * n, 18, 20) for n, name in enumerate(shown)]
    children = (label(state.clock, MARGIN, 18, 16, id="clock"), *symbols)
    box = screen._replace(bottom=area.top)
    return UiView("bar", box, children=children, package=_SYSTEM_UI, fill="bar")


def _navigation_bar(state: UiState, screen: Box, area: Box) -> UiView:
    box = screen._replace(top=area.bottom)
    x, y = box.centre
    children = (
        icon_button("back", "Back", x - 60, y, id="back", action=state.go_back),
        icon_button("home", "Home", x + 60, y, id="home", action=state.go_home),
    )
    return UiView("bar", box, children=children, package=_SYSTEM_UI, fill="bar")


def _home(state: UiState, area: Box) -> Iterator[UiView]:
    columns = 4 if area.width > 700 else 2
    step = (area.width - MARGIN) // columns
    for index, name in enumerate(APPS.values()):
        left, top = MARGIN + index % columns * step, area.top + 40 + index // columns * 204
        box = at(left, top, step - MARGIN, 180)
        x, title = box.centre[0], state.renamed.get(name.title(), state.translated(name.title()))
        children = (icon(name, x, top + 68, 56, ink="accent"), centred(title, x, top + 136, 22))
        action = partial(state.open, name)
        yield UiView("group", box, "", children, id=name, fill="raised", radius=20, action=action)


def _settings(state: UiState, area: Box) -> Iterator[UiView]:
    def ask() -> None:
        texts = ("Are you sure?", "All switches return to their defaults.", "Cancel", "Reset")
        title, message, cancel, confirm = map(state.translated, texts)
        state.dialog = Dialog(title, message, cancel, confirm, state.reset_settings)

    for index, name in enumerate(("Wi-Fi", "Bluetooth", "Location", "Hotspot")):
        symbol = parts.resource_name(name)
        yield parts.switch_row(state, name, area, index, symbol, enabled=name != "Hotspot")
    yield parts.row(state, "Software update", area, 4, partial(state.open, "update"), "download")
    yield parts.row(state, "Reset options", area, 5, ask, "settings")


def _update(_: UiState, area: Box) -> Iterator[UiView]:
    x, y = area.centre
    turn = int(time.monotonic() * 24) % 24 / 24
    yield UiView("spinner", at(x - 28, y - 80, 56, 56), id="progress", ink="accent", phase=turn)
    yield centred("Checking for updates", x, y + 20, id="status")


def _climate(state: UiState, area: Box) -> Iterator[UiView]:
    x, y = area.centre[0], area.top + 70
    yield centred(f"{state.temperature:.1f}°C", x, y, 56, id="temperature")
    for name, symbol, sign in (("Cooler", "minus", -1), ("Warmer", "plus", 1)):
        action = partial(state.change_temperature, sign / 2)
        style = {"id": name.lower(), "fill": "raised", "action": action}
        yield icon_button(symbol, state.translated(name), x + sign * 150, y, **style)
    rows = area._replace(top=y + 70)
    yield parts.switch_row(state, "Air conditioning", rows, 0)
    yield parts.switch_row(state, "Heated seats", rows, 1)


def _media(state: UiState, area: Box) -> Iterator[UiView]:
    window = area._replace(bottom=area.bottom - 52)
    state.scroll_limit_dp = max(0, len(SONGS) * ROW_HEIGHT - window.height)
    scrolled = window._replace(top=window.top - state.scroll_dp)
    rows = tuple(
        parts.row(state, song, scrolled, n, partial(setattr, state, "playing", song), "media")
        for n, song in enumerate(SONGS)
        if -ROW_HEIGHT < n * ROW_HEIGHT - state.scroll_dp < window.height
    )
    yield UiView("list", window, children=rows, id="songs")
    footer = area._replace(top=window.bottom)
    playing = f"Playing {state.playing}" if state.playing else "Nothing playing"
    texts = (
        label(playing, MARGIN, footer.centre[1], 17, id="now_playing"),
        label(f"Volume {state.volume}", area.right - 110, footer.centre[1], 17, id="volume"),
    )
    yield UiView("group", footer, children=texts, fill="raised")


def _navigation(state: UiState, area: Box) -> Iterator[UiView]:
    field = Box(MARGIN, area.top + 12, area.right - 120, area.top + 68)
    yield UiView(
        "field",
        field,
        "•" * len(state.destination) if state.masked else state.destination,
        id="destination",
        password=state.masked,
        hint=state.translated("Search destination"),
        focused=state.editing,
        phase=float(state.editing and is_lit()),
        action=partial(setattr, state, "editing", True),
    )
    go = at(field.right + 16, field.top + 4, 80, 48)
    caption = state.translated("Go")
    yield parts.button(caption, go, state.start_route, id="go", enabled=bool(state.destination))
    status = f"Route to {state.route}" if state.route else state.translated("No route")
    yield label(status, MARGIN, field.bottom + 50, 22, id="route")


_SCREENS: dict[str, Callable[[UiState, Box], Iterator[UiView]]] = {
    "home": _home,
    "settings": _settings,
    "update": _update,
    "climate": _climate,
    "media": _media,
    "navigation": _navigation,
}
