"""The instrument cluster."""

from functools import partial

from device_agent._simulator.ui.parts import button, centred, icon, label
from device_agent._simulator.ui.state import UiState, is_lit
from device_agent._simulator.ui.views import UiView, Windows, at
from device_agent_protos.geometry import Box

_WHITE, _GREY, _AMBER = "#f1f3f4", "#aab2bd", "#ffb300"


def cluster_windows(state: UiState, screen: Box) -> Windows:
    x, y = screen.centre
    right = screen.right - 270
    reset = partial(setattr, state, "trip_km", 0.0)
    views = [
        centred(str(state.shown_speed), x, y - 20, 96, id="speed", ink=_WHITE),
        centred("km/h", x, y + 52, 22, id="speed_unit", ink=_GREY),
        centred(f"Gear {state.gear}", x, y + 120, 22, id="gear", ink=_WHITE),
        label("Range 412 km", 48, y - 60, 22, id="range", ink=_WHITE),
        label(f"Trip {state.trip_km:.1f} km", 48, y, 22, id="trip", ink=_WHITE),
        button("Reset trip", at(48, y + 44, 130, 44), reset, id="reset_trip"),
        label(f"Cabin {state.temperature:.1f}°C", right, y - 60, 22, id="cabin", ink=_WHITE),
        label(state.playing, right, y, 22, id="song", ink=_WHITE),
        label(state.route, right, y + 60, 22, id="route", ink=_WHITE),
    ]
    if state.telltale and is_lit():
        warning = centred(state.telltale, x + 20, 44, 24, id="telltale", ink=_AMBER)
        views += [icon("warning", warning.box.left - 28, 44, 32, ink=_AMBER), warning]
    shown = tuple(view for view in views if view.text or view.icon)
    return (UiView("app", screen, children=shown, package="com.example.cluster", fill="#0b0f16"),)
