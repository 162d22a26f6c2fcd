"""Says which class an icon of the public sets teaches. `icon_names.toml` has the names."""

import re
import tomllib
from pathlib import Path

_NAMES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PATTERNS = {label: "|".join(text.split()) for label, text in _NAMES["classes"].items()}
_ANY_CLASS = re.compile(
    "|".join(f"(?P<{label}>{text.replace('(', '(?:')})" for label, text in PATTERNS.items())
)
# Their names are those of firms, so "shell" is no shell, and "next" no arrow.
_SETS_OF_MARKS = ("simple-icons", "logos", "fa6-brands", "bxl")
MARKS = list(PATTERNS)[list(PATTERNS).index("android") :]

# A stem with one of these words may look like a class, so it is no example of "other".
LOOKALIKE = re.compile(
    r"arrow|chevron|caret|angle|left|right|back|undo|redo|reply|search|magnif|zoom|find|setting|"
    r"cog|gear|config|slider|tune|filter|home|house|wifi|signal|network|bluetooth|play|pause|"
    r"skip|forward|rewind|menu|list|align|bars|more|dots|close|cancel|clear|dismiss|^x|warn|alert|"
    r"error|exclam|info|help|question|mic|voice|phone|call|music|audio|volume|speaker|sound|"
    r"bell|notif|power|add|plus|minus|remove|check|done|refresh|sync|rotate|load|share|delete|"
    r"trash|edit|pen|star|heart|favo|like|person|user|account|people|camera|video|locat|pin|"
    r"marker|navig|car|taxi|batter|cellular|lock|app|grid|mail|envelope|chat|message|comment|"
    r"calendar|event|clock|time|schedule|folder|shuffle|repeat|loop|sun|bright|moon|night|"
    r"plane|flight|gas|fuel|flashlight|fan|snow|globe|earth|world|spin|progress|toggle|switch|"
    r"radio|circle|square|record|stop|crop|rectangle|triangle|^up|^down|next|prev|lens|round"
)

# So may a stem with a word that, alone, names a class: "cloud-lock", "file-zip".
_ALSO_LOOKALIKE = re.compile(
    r"view|visible|hide|weather|day|notes?|doc|page|pc|broken|chart|graph|money|coins?|card|face|"
    r"smiling|emoji|cup|mug|paper|seat|dashboard|meter|computer|screen|display|tablet|security|"
    r"protect|shopping|game|light|lamp|flash|water|turn|direction|expand|import|export|hand|"
    r"target|cross|tick|pic|photos?|images|files|books|keys|tags|tuning|widget|magnifer|danger"
)

_STYLE = re.compile(
    r"^(baseline|outline|round|sharp|twotone)-|(-(outline|outlined|rounded|sharp|fill|filled|"
    r"line|linear|bold|light|thin|duotone|solid|twotone|regular|o|12|16|20|24|28|32|48))+$"
)
# Taught apart, so that a barred camera is never taken for a camera.
_CROSSED_OUT = re.compile(
    r"(alert|camera|videocam|video|phone|call|music(-note)?|location|map-pin|airplane(mode)?|"
    r"flashlight|person|heart|star|fan|signal-cellular|battery|cloud|flash|key|link|alarm|timer|"
    r"image|shield|(light)?bulb|gps|head(set|phones)|pin|sync|filter|bookmark)-(off|slash|disabled)"
)


def stem_of(name: str) -> str:
    return _STYLE.sub("", name)


def label_of(icon_set: str, stem: str) -> str | None:
    """Return the class that an icon teaches, or None where it could mislead."""
    unusable = stem in _NAMES["unusable"].get(icon_set, "").split()
    label = _class_of(f"{icon_set}:{stem}") or (None if unusable else _class_of(stem))
    if label:
        return label if label in MARKS or icon_set not in _SETS_OF_MARKS else None
    if _CROSSED_OUT.fullmatch(stem):
        return "crossed_out"
    alike = any(_ALSO_LOOKALIKE.fullmatch(word) or _class_of(word) for word in stem.split("-"))
    return None if unusable or alike or LOOKALIKE.search(stem) else "other"


def _class_of(name: str) -> str | None:
    return match.lastgroup if (match := _ANY_CLASS.fullmatch(name)) else None
