"""Names of keys. `input keyevent` ignores a name that it does not know, so typos stop here."""

import difflib
import re
import string

_NAMES = [
    *"""HOME BACK MENU SEARCH ENTER TAB SPACE DEL FORWARD_DEL ESCAPE CLEAR POWER WAKEUP SLEEP
    APP_SWITCH NOTIFICATION SETTINGS CAMERA CALL ENDCALL STAR POUND PLUS MINUS COMMA PERIOD
    DPAD_UP DPAD_DOWN DPAD_LEFT DPAD_RIGHT DPAD_CENTER PAGE_UP PAGE_DOWN MOVE_HOME MOVE_END
    VOLUME_UP VOLUME_DOWN VOLUME_MUTE MUTE BRIGHTNESS_UP BRIGHTNESS_DOWN ZOOM_IN ZOOM_OUT
    MEDIA_PLAY MEDIA_PAUSE MEDIA_PLAY_PAUSE MEDIA_STOP MEDIA_NEXT MEDIA_PREVIOUS MEDIA_REWIND
    MEDIA_FAST_FORWARD HEADSETHOOK CHANNEL_UP CHANNEL_DOWN ASSIST VOICE_ASSIST MUSIC CONTACTS
    SYSTEM_NAVIGATION_UP SYSTEM_NAVIGATION_DOWN SYSTEM_NAVIGATION_LEFT SYSTEM_NAVIGATION_RIGHT
    NAVIGATE_NEXT NAVIGATE_PREVIOUS NAVIGATE_IN NAVIGATE_OUT CUT COPY PASTE""".split(),  # noqa: SIM905
    *string.ascii_uppercase,
    *(f"F{number}" for number in range(1, 13)),
]
_ALIASES = {
    "BACKSPACE": "DEL",
    "RETURN": "ENTER",
    "ESC": "ESCAPE",
    "RECENTS": "APP_SWITCH",
    **{side: f"DPAD_{side}" for side in ("UP", "DOWN", "LEFT", "RIGHT", "CENTER")},
}


def key_code(name: str) -> str:
    """The argument for `input keyevent`. A number or any KEYCODE_ name passes as it is."""
    key = re.sub(r"[\s-]+", "_", name.strip().upper())
    if re.fullmatch(r"[0-9]{1,4}|KEYCODE_[A-Z0-9_]+", key):
        return key
    key = _ALIASES.get(key, key)
    if key in _NAMES:
        return f"KEYCODE_{key}"
    guesses = difflib.get_close_matches(key, [*_NAMES, *_ALIASES], n=1)
    hint = (
        f"did you mean {guesses[0].lower()!r}?" if guesses else "give its number or KEYCODE_ name"
    )
    raise ValueError(f"no key {name!r}; {hint}")
