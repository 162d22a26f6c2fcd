"""The pieces that screens are built from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from device_agent._simulator.ui.paint import text_width
from device_agent._simulator.ui.state import Dialog, State
from device_agent._simulator.ui.views import View, Windows, at
from device_agent_protos.geometry import Box

Content = Callable[[State, Box], Windows]
ROW_HEIGHT = 58
MARGIN = 24


def label(text: str, left: int, middle: int, size: int = 20, **style: Any) -> View:
    box = at(left, middle - size * 7 // 10, text_width(text, size) + 2, size * 14 // 10)
    return View("text", box, text, size=size, **style)


def centred(text: str, centre: int, middle: int, size: int = 20, **style: Any) -> View:
    return label(text, centre - text_width(text, size) // 2, middle, size, **style)


def icon(name: str, centre: int, middle: int, size: int = 26, **style: Any) -> View:
    return View("icon", at(centre - size // 2, middle - size // 2, size, size), icon=name, **style)


def icon_button(name: str, description: str, centre: int, middle: int, **style: Any) -> View:
    box = at(centre - 24, middle - 24, 48, 48)
    return View("icon_button", box, icon=name, description=description, radius=24, **style)


def button(text: str, box: Box, action: Callable[[], object], **style: Any) -> View:
    style = {"fill": "accent", "ink": "on_accent", "size": 18, **style}
    return View("button", box, text, centred=True, radius=box.height // 2, action=action, **style)


def resource_name(text: str) -> str:
    return text.lower().replace("-", "").replace(" ", "_")


def row(
    state: State, text: str, area: Box, index: int, action: Callable[[], object], symbol: str = ""
) -> View:
    box = at(area.left, area.top + index * ROW_HEIGHT, area.width, ROW_HEIGHT)
    middle, left = box.centre[1], box.left + MARGIN + (48 if symbol else 0)
    title = label(state.renamed.get(text, text), left, middle, id="android:id/title")
    symbols = (icon(symbol, box.left + MARGIN + 13, middle, ink="muted"),) if symbol else ()
    return View("group", box, children=(*symbols, title), id=resource_name(text), action=action)


def switch_row(
    state: State, name: str, area: Box, index: int, symbol: str = "", *, enabled: bool = True
) -> View:
    plain = row(state, name, area, index, lambda: state.toggle(name), symbol)
    on, travelled = state.switches[name], state.progress(name)
    box = at(area.right - MARGIN - 52, plain.box.centre[1] - 16, 52, 32)
    phase = travelled if on else 1 - travelled
    switch = View("switch", box, id=f"{plain.id}_switch", checked=on, phase=phase)
    children = tuple(replace(child, enabled=enabled) for child in (*plain.children, switch))
    return replace(plain, children=children, enabled=enabled)


def dialog_window(state: State, dialog: Dialog, screen: Box) -> View:
    def dismiss() -> None:
        state.dialog = None

    def confirm() -> None:
        dismiss()
        dialog.action()

    width = min(screen.width - 2 * MARGIN, 440)
    box = at(screen.centre[0] - width // 2, screen.centre[1] - 100, width, 200)
    flat = {"fill": "", "ink": "accent"}
    right = at(box.right - 126, box.bottom - 64, 110, 44)
    left = at(right.left - 110, right.top, 110, 44)
    children = (
        label(dialog.title, box.left + MARGIN, box.top + 42, 24, id="android:id/alertTitle"),
        label(dialog.message, box.left + MARGIN, box.top + 92, 17, id="android:id/message"),
        button(dialog.cancel, left, dismiss, id="android:id/button2", **flat),
        button(dialog.confirm, right, confirm, id="android:id/button1", **flat),
    )
    return View("dialog", box, children=children, package=state.package, fill="raised", radius=26)


def toast_window(text: str, area: Box) -> View:
    width = text_width(text, 17) + 48
    box = at(area.centre[0] - width // 2, area.bottom - 60, width, 44)
    return View("toast", box, text, size=17, fill="text", ink="ground", radius=22, centred=True)


def page(views: Callable[[State, Box], Iterable[View]]) -> Content:
    def content(state: State, screen: Box) -> Windows:
        children = tuple(views(state, screen))
        return (View("app", screen, children=children, package="com.example.page", fill="ground"),)

    return content


def text_windows(lines: Sequence[str]) -> Content:
    def views(_: State, screen: Box) -> Iterable[View]:
        x, top = screen.centre[0], screen.centre[1] - 28 * (len(lines) - 1)
        return (centred(line, x, top + 56 * n, 28) for n, line in enumerate(lines))

    return page(views)
