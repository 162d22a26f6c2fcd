"""Whether two labels mean the same. It lists what may differ, so the unknown never heals."""

import re
from collections.abc import Sequence

from device_agent_protos.common.folding import fold
from device_agent_protos.common.negation import negations_in

_FILLERS = {"the", "a", "an", "my", "your", "please"}
_SYNONYMS = (
    ("sign in", "log in", "login", "log on"),
    ("sign out", "log out", "logout", "log off"),
    ("sign up", "register"),
    ("setting", "preference"),
    ("ok", "okay"),
    ("retry", "try again"),
    ("turn on", "switch on", "enable"),
    ("turn off", "switch off", "disable"),
    ("wi fi", "wifi", "wlan"),
    ("color", "colour"),
    ("favorite", "favourite"),
    ("center", "centre"),
    ("equalizer", "equaliser"),
    ("license", "licence"),
    ("tire", "tyre"),
    ("确 定", "确 认"),
    ("打 开", "开 启", "启 用"),
)
_OPPOSITES = (
    "on off|enable disable|start stop|play pause|open close|show hide|yes no|accept decline|"
    "accept reject|allow deny|allow block|add remove|add delete|save discard|save delete|ok cancel|"
    "confirm cancel|up down|in out|next previous|next back|left right|front rear|day night|"
    "increase decrease|more less|high low|heat cool|call end|+ -|开 关|启 禁|加 减|上 下|左 右"
)
# "Cancel", which goes before a verb as the English prefixes do: 取消订阅 is to unsubscribe.
_CANCEL = "取消"
_PREFIXES = ("un", "dis", "de", "non")
# Any other word may change what a label does: "Delete" is not "Delete account".
_IDLE_ADDITIONS = (("change",), ("更", "改"), ("修", "改"))
# After these, one and many are different things.
_DESTRUCTIVE = {"delete", "remove", "erase", "clear", "reset", "forget", "discard", "uninstall"}
_WIDGET_WORDS = {"btn", "button", "view", "tv", "iv", "text", "label", "item", "row", "new", "v"}


def same_text(one: str, other: str) -> bool:
    """Whether two labels are the same, by the rule that the judge uses for claims."""
    return fold(one) == fold(other)


def same_meaning(wanted: str, seen: str) -> bool:
    first, second = _essence(wanted), _essence(seen)
    return bool(first) and "".join(first) == "".join(second) and _numbers(wanted) == _numbers(seen)


def extends(wanted: str, seen: str) -> bool:
    """`Save` and `Save changes`: enough only where the id vouches for the control too."""
    shorter, longer = sorted((_essence(wanted), _essence(seen)), key=len)
    added = tuple(map(_singular, longer[len(shorter) :]))
    return bool(shorter) and longer[: len(shorter)] == shorter and added in _IDLE_ADDITIONS


def opposes(wanted: str, seen: str) -> bool:
    """Whether one label reverses the other, or names another number."""
    if negations_in(wanted) != negations_in(seen) or (_CANCEL in wanted) != (_CANCEL in seen):
        return True
    if _numbers(wanted) and _numbers(seen) and _numbers(wanted) != _numbers(seen):
        return True
    return any(_reverse(set(split(wanted)), set(split(seen))) for split in (_words, _essence))


def _reverse(first: set[str], second: set[str]) -> bool:
    lost, gained = first - second, second - first
    pairs = [set(pair.split()) for pair in _OPPOSITES.split("|")]
    prefixed = any(a == p + b or b == p + a for a in lost for b in gained for p in _PREFIXES)
    return prefixed or any(pair & lost and pair & gained for pair in pairs)


def id_words(resource_id: str) -> frozenset[str]:
    """What an id says, however it is spelt: `btn_save` and `saveButton` both say `save`."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", resource_id.rpartition("/")[2])
    return frozenset(_words(name.replace("_", " "))) - _WIDGET_WORDS


def _numbers(text: str) -> list[str]:
    return re.findall(r"-?\d+(?:[.,:]\d+)*", fold(text, exact=True))


def _words(text: str) -> list[str]:
    """A Chinese character counts as a word, and so does a symbol such as a lone + or -."""
    folded = fold(text, exact=True).casefold().replace("&", " and ")
    joined = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", folded)
    return re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+|[^\w\s.,:;!?'\"。]", joined)


def _essence(text: str) -> Sequence[str]:
    written = _words(text)
    phrase = f" {' '.join(written if _DESTRUCTIVE & set(written) else map(_singular, written))} "
    for usual, *others in _SYNONYMS:
        for other in others:
            phrase = phrase.replace(f" {other} ", f" {usual} ")
    words = phrase.split()
    # A last "A" is a name, as in "Trip A"; "Not now" is not "Not".
    kept = [w for w in words[:-1] if w not in _FILLERS] + words[-1:]
    ends_in_now = len(kept) > 1 and kept[-1] == "now" and not negations_in(text)
    return kept[:-1] if ends_in_now else kept


def _singular(word: str) -> str:
    """Short words stay, since `News` is not `New`."""
    return word[:-1] if len(word) > 4 and word.endswith("s") and word[-2] != "s" else word
