"""The icons that a claim can name, and the classifier's classes behind each."""

from typing import NamedTuple


class Icon(NamedTuple):
    classes: tuple[str, ...]
    # Pictures that some would call by this name. They bar a claim of absence, and prove nothing.
    akin: tuple[str, ...] = ()


_PLAIN = (
    "search bluetooth_off wifi_off pause close microphone_off music mute power add minus delete "
    "edit star heart person lock download mail calendar clock folder shuffle moon airplane fuel "
    "flashlight cart fan snowflake globe seatbelt car battery share apps help brightness home"
)

MEANINGS: dict[str, Icon] = {
    **{name: Icon((name,)) for name in _PLAIN.split()},
    "back": Icon(("arrow_left", "chevron_left"), ("undo", "triangle_left")),
    "forward": Icon(("arrow_right", "chevron_right")),
    "up": Icon(("arrow_up", "chevron_up")),
    "down": Icon(("arrow_down", "chevron_down"), ("download",)),
    "undo": Icon(("undo",)),
    "settings": Icon(("settings",), ("sliders",)),
    "sliders": Icon(("sliders",)),
    "wifi": Icon(("wifi",), ("wifi_off",)),
    "bluetooth": Icon(("bluetooth",), ("bluetooth_off",)),
    "play": Icon(("play",)),
    "next": Icon(("next",), ("fast_forward", "chevron_right", "arrow_right")),
    "previous": Icon(("previous",), ("rewind", "chevron_left")),
    "fast_forward": Icon(("fast_forward",), ("next",)),
    "rewind": Icon(("rewind",), ("previous",)),
    "menu": Icon(("menu",), ("more", "apps")),
    "more": Icon(("more",)),
    "warning": Icon(("warning",), ("error",)),
    "error": Icon(("error",), ("warning",)),
    "info": Icon(("info",)),
    "microphone": Icon(("microphone",), ("microphone_off",)),
    "phone": Icon(("phone",), ("crossed_out",)),
    "volume": Icon(("volume",), ("mute",)),
    "notification": Icon(("notification",), ("crossed_out",)),
    "check": Icon(("check",), ("checkbox_on",)),
    "refresh": Icon(("refresh",), ("repeat",)),
    "repeat": Icon(("repeat",), ("refresh",)),
    "camera": Icon(("camera",), ("video", "crossed_out")),
    "video": Icon(("video",), ("camera", "play")),
    "location": Icon(("location",), ("navigation", "crossed_out")),
    "navigation": Icon(("navigation",), ("location",)),
    "signal": Icon(("signal",), ("wifi", "crossed_out")),
    "message": Icon(("message",), ("mail",)),
}
ICONS = frozenset(MEANINGS)
