"""Hierarchies, as `uiautomator dump` and uiautomator2 write them."""

import re
from collections.abc import Sequence
from xml.sax.saxutils import quoteattr

from device_agent._simulator.ui.display import SimulatedDisplay
from device_agent._simulator.ui.state import UiState
from device_agent._simulator.ui.views import UiView, to_pixels
from device_agent_protos.geometry import Box

_PROLOGUE = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_ANDROID_11 = 30
_CLASSES = {
    "button": "android.widget.Button",
    "field": "android.widget.EditText",
    "group": "android.widget.LinearLayout",
    "icon": "android.widget.ImageView",
    "icon_button": "android.widget.ImageButton",
    "list": "androidx.recyclerview.widget.RecyclerView",
    "spinner": "android.widget.ProgressBar",
    "switch": "android.widget.Switch",
    "text": "android.widget.TextView",
}


def merged_dump(displays: Sequence[SimulatedDisplay], state: UiState, sdk: int) -> str:
    """uiautomator2's: every display at once, all clipped to the size of the first."""
    if slide := displays[0].slide:
        return slide.hierarchy or _hierarchy("", displays[0])
    clip, nodes = Box(0, 0, *displays[0].size), ""
    for display in displays if sdk >= _ANDROID_11 else displays[:1]:
        extra = ' visible-to-user="true"' + f' display-id="{display.id}"' * (sdk >= _ANDROID_11)
        for window in reversed(_listed(display, state)):
            nodes += _node(window, 0, window.package, display.scale, clip, extra)
    # It mangles what lies outside the Basic Multilingual Plane.
    return _PROLOGUE + _hierarchy(re.sub("[\U00010000-\U0010ffff]", "..", nodes), displays[0])


def active_window_dump(display: SimulatedDisplay, state: UiState) -> str | None:
    if slide := display.slide:
        return slide.hierarchy
    active = [window for window in _listed(display, state) if window.kind != "bar"][-1]
    return _PROLOGUE + _window(active, display)


def all_windows_dump(displays: Sequence[SimulatedDisplay], state: UiState) -> str | None:
    if slide := displays[0].slide:
        return slide.hierarchy
    body = ""
    for display in displays:
        windows = "".join(
            f'<window index="{index}">{_window(window, display)}</window>'
            for index, window in enumerate(reversed(_listed(display, state)))
        )
        body += f'<display id="{display.id}">{windows}</display>'
    return f"{_PROLOGUE}<displays>{body}</displays>"


def _listed(display: SimulatedDisplay, state: UiState) -> list[UiView]:
    """Toasts are never listed, nor is the app under a dialog."""
    windows = display.windows(state)
    covered = any(window.kind == "dialog" for window in windows)
    return [w for w in windows if w.kind in ("bar", "dialog" if covered else "app")]


def _window(window: UiView, display: SimulatedDisplay) -> str:
    clip = Box(0, 0, *display.size)
    return _hierarchy(_node(window, 0, window.package, display.scale, clip, ""), display)


def _hierarchy(nodes: str, display: SimulatedDisplay) -> str:
    return f'<hierarchy rotation="{display.rotation}">{nodes}</hierarchy>'


def _node(view: UiView, index: int, package: str, scale: float, clip: Box, extra: str) -> str:
    box = to_pixels(view.box, scale).intersection(clip)
    if not box.area:
        return ""
    attributes = {"index": str(index), **_attributes(view, package)}
    attributes["bounds"] = "[{},{}][{},{}]".format(*box)
    written = " ".join(f"{name}={_quoted(value)}" for name, value in attributes.items())
    children = (_node(c, n, package, scale, box, extra) for n, c in enumerate(view.children))
    return f"<node {written}{extra}>{''.join(children)}</node>"


def _attributes(view: UiView, package: str) -> dict[str, str]:
    flags = {
        "checkable": view.kind == "switch",
        "checked": view.checked,
        "clickable": view.action is not None,
        "enabled": view.enabled,
        "focusable": view.action is not None,
        "focused": view.focused,
        "scrollable": view.kind == "list",
        "long-clickable": view.action is not None,
        "password": view.password,
        "selected": False,
    }
    return {
        "text": view.text or view.hint,  # An empty field gives its hint as its text.
        "resource-id": f"{package}:id/{view.id}" if view.id and ":" not in view.id else view.id,
        "class": _CLASSES.get(view.kind, "android.widget.FrameLayout"),
        "package": package,
        "content-desc": view.description,
        **{name: str(value).lower() for name, value in flags.items()},
        "hint": view.hint,
    }


def _quoted(value: str) -> str:
    return quoteattr(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", ".", value), {'"': "&quot;"})
