"""The pieces that screens are built from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from device_agent._simulator.ui.paint import text_width
from device_agent._simulator.ui.state import Dialog, UiState
from device_agent._simulator.ui.views import UiView, Windows, at
from device_agent_protos.geometry import Box

Content = Callable[[UiState, Box], Windows]
ROW_HEIGHT = 58
MARGIN = 24


def label(text: str, left: int, middle: int, size: int = 20, **style: Any) -> UiView:
    box = at(left, middle - size * 7 // 10, text_width(text, size) + 2, size * 14 // 10)
    return UiView("text", box, text, size=size, **style)


def centred(text: str, centre: int, middle: int, size: int = 20, **style: Any) -> UiView:
    return label(text, centre - text_width(text, size) // 2, middle, size, **style)


def icon(name: str, centre: int, middle: int, size: int = 26, **style: Any) -> UiView:
    return UiView(
        "icon", at(centre - size // 2, middle - size // 2, size, size), icon=name, **style
    )


def icon_button(name: str, description: str, centre: int, middle: int, **style: Any) -> UiView:
    box = at(centre - 24, middle - 24, 48, 48)
    return UiView("icon_button", box, icon=name, description=description, radius=24, **style)


def button(text: str, box: Box, action: Callable[[], object], **style: Any) -> UiView:
    style = {"fill": "accent", "ink": "on_accent", "size": 18, **style}
    return UiView("button", box, text, centred=True, radius=box.height // 2, action=action, **style)


def resource_name(text: str) -> str:
    return text.lower().replace("-", "").replace(" ", "_")


def row(
    state: UiState, text: str, area: Box, index: int, action: Callable[[], object], symbol: str = ""
) -> UiView:
    box = at(area.left, area.top + index * ROW_HEIGHT, area.width, ROW_HEIGHT)
    middle, left = box.centre[1], box.left + MARGIN + (48 if symbol else 0)
    title = label(
        state.renamed.get(text, state.translated(text)), left, middle, id="android:id/title"
    )
    symbols = (icon(symbol, box.left + MARGIN + 13, middle, ink="muted"),) if symbol else ()
    return UiView("group", box, children=(*symbols, title), id=resource_name(text), action=action)


def switch_row(
    state: UiState, name: str, area: Box, index: int, symbol: str = "", *, enabled: bool = True
) -> UiView:
    plain = row(state, name, area, index, lambda: state.toggle(name), symbol)
    on, travelled = state.switches[name], state.progress(name)
    box = at(area.right - MARGIN - 52, plain.box.centre[1] - 16, 52, 32)
    phase = travelled if on else 1 - travelled
    switch = UiView("switch", box, id=f"{plain.id}_switch", checked=on, phase=phase)
    children = tuple(replace(child, enabled=enabled) for child in (*plain.children, switch))
    return replace(plain, children=children, enabled=enabled)


def dialog_window(state: UiState, dialog: Dialog, screen: Box) -> UiView:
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
    return UiView("dialog", box, children=children, package=state.package, fill="raised", radius=26)


def toast_window(text: str, area: Box) -> UiView:
    width = text_width(text, 17) + 48
    box = at(area.centre[0] - width // 2, area.bottom - 60, width, 44)
    return UiView("toast", box, text, size=17, fill="text", ink="ground", radius=22, centred=True)


def page(views: Callable[[UiState, Box], Iterable[UiView]]) -> Content:
    def content(state: UiState, screen: Box) -> Windows:
        children = tuple(views(state, screen))
        return (
            UiView("app", screen, children=children, package="com.example.page", fill="ground"),
        )

    return content


def text_windows(lines: Sequence[str]) -> Content:
    def views(_: UiState, screen: Box) -> Iterable[UiView]:
        x, top = screen.centre[0], screen.centre[1] - 28 * (len(lines) - 1)
        return (centred(line, x, top + 56 * n, 28) for n, line in enumerate(lines))

    return page(views)
