"""What the apps and the vehicle are doing. Screens are drawn from this alone."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from device_agent._simulator.faults import Costs
from device_agent._simulator.ui.languages import translate

LAUNCHER = "com.android.launcher3"
APPS = {
    "com.example.navigation": "navigation",
    "com.example.media": "media",
    "com.example.climate": "climate",
    "com.android.settings": "settings",
}
"""Each package's first screen."""
_PACKAGES = {screen: package for package, screen in APPS.items()}
_PACKAGES |= {"home": LAUNCHER, "update": "com.android.settings"}
_SWITCHES = {"Wi-Fi": True, "Bluetooth": False, "Location": True, "Hotspot": False}
_SWITCHES |= {"Air conditioning": True, "Heated seats": False}


@dataclass(frozen=True)
class Dialog:
    title: str
    message: str = ""
    cancel: str = "Cancel"
    confirm: str = "OK"
    action: Callable[[], object] = lambda: None


@dataclass(slots=True)
class UiState:
    costs: Costs
    is_car: bool
    night: bool
    awake: bool = True
    clock: str = "10:30"
    locale: str = "en-US"
    app_locales: dict[str, str] = field(default_factory=dict)
    screen: str = "home"
    """home, settings, update, climate, media, navigation, or the package of an installed app."""
    dialog: Dialog | None = None
    switches: dict[str, bool] = field(default_factory=_SWITCHES.copy)
    temperature: float = 21.5
    volume: int = 12
    playing: str = ""
    destination: str = ""
    editing: bool = False
    masked: bool = False
    """The destination's field is a password field."""
    input_filter: Callable[[str], str] = str
    """What that field makes of its text, as when it has a maximum length."""
    route: str = ""
    focus: str = ""
    """The label of the control that the rotary knob is on."""
    speed_kmh: float = 0.0
    speed_swing_kmh: float = 2.0
    """How far the shown speed wanders while the vehicle moves."""
    gear: str = "P"
    trip_km: float = 128.4
    telltale: str = ""
    """A warning that blinks on the cluster, once a second."""
    renamed: dict[str, str] = field(default_factory=dict)
    """Labels and resource ids to show as something else, as after an app's update."""
    shift_dp: int = 0
    """Moves the apps' content down."""
    crash_on: str | None = None
    """The label of a control that crashes its app."""
    scroll_limit_dp: float = 0.0
    previous_screen: str = "home"
    _scroll_dp: tuple[float, float] = (0.0, 0.0)
    _toast: tuple[str, float] = ("", 0.0)
    _began: dict[str, float] = field(default_factory=dict)

    @property
    def package(self) -> str:
        return package_of(self.screen)

    @property
    def toast(self) -> str:
        return self._toast[0] if time.monotonic() < self._toast[1] else ""

    @property
    def scroll_dp(self) -> int:
        start, end = self._scroll_dp
        return round(start + (end - start) * self.progress("scroll"))

    @property
    def shown_speed(self) -> int:
        swing = self.speed_swing_kmh * math.sin(2 * time.monotonic()) if self.speed_kmh else 0
        return max(0, round(self.speed_kmh + swing))

    @property
    def is_restless(self) -> bool:
        """Whether accessibility events never cease."""
        return self.screen == "update"

    def translated(self, text: str) -> str:
        """The text in the language of the app in front."""
        return translate(text, self.app_locales.get(self.package) or self.locale)

    def progress(self, animation: str) -> float:
        """From 0 to 1, slowing toward the end."""
        elapsed_s = time.monotonic() - self._began.get(animation, -math.inf)
        if elapsed_s >= self.costs.animation_s:
            return 1.0
        return 1 - (1 - elapsed_s / self.costs.animation_s) ** 2

    def open(self, screen: str) -> None:
        if screen != self.screen:
            self._began["screen"] = time.monotonic()
            self.previous_screen, self.screen = self.screen, screen
            self._scroll_dp = (0, 0)
        self.dialog, self.editing, self.focus = None, False, ""

    def go_home(self) -> None:
        self.open("home")

    def go_back(self) -> None:
        if self.dialog:
            self.dialog = None
        else:
            self.open("settings" if self.screen == "update" else "home")

    def restart(self) -> None:
        self.go_home()
        self.awake, self.playing, self.route, self.destination = True, "", "", ""

    def toggle(self, name: str) -> None:
        self.switches[name] = not self.switches[name]
        self._began[name] = time.monotonic()

    def reset_settings(self) -> None:
        self.switches.update(_SWITCHES)
        self.show_toast(self.translated("Defaults restored"))

    def scroll_by(self, distance_dp: float) -> None:
        end = max(0, min(self.scroll_limit_dp, self._scroll_dp[1] + distance_dp))
        self._scroll_dp = (self.scroll_dp, end)
        self._began["scroll"] = time.monotonic()

    def show_toast(self, text: str, seconds: float = 2.0) -> None:
        self._toast = (text, time.monotonic() + seconds)

    def change_volume(self, steps: int) -> None:
        self.volume = max(0, min(30, self.volume + steps))

    def change_temperature(self, degrees: float) -> None:
        self.temperature = max(16.0, min(30.0, self.temperature + degrees))

    def start_route(self) -> None:
        self.route, self.editing = self.destination, False


def package_of(screen: str) -> str:
    return _PACKAGES.get(screen, screen)


def is_lit() -> bool:
    """The bright half of a blink."""
    return time.monotonic() % 1 < 0.5
