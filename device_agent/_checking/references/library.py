"""The folder of pictures. A picture's name is its file's, and baselines have a folder inside."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes
from device_agent._core.settings import Settings
from device_agent_protos.limits import MAX_MESSAGE_BYTES
from device_agent_protos.pictures import BASELINES, thing_shown_by
from device_agent_protos.v1.screen_pb2 import Picture, Reference

# Where two files have one name, the earlier format wins.
_SUFFIXES = (".png", ".webp", ".bmp", ".jpg", ".jpeg")
_MAX_FILE_BYTES = MAX_MESSAGE_BYTES // 2


def reference_files(settings: Settings) -> dict[str, Path]:
    """By name. A baseline's begins with BASELINES, so "home" can be an icon and a baseline."""
    return {
        prefix + unicodedata.normalize("NFC", path.stem): path
        for prefix in ("", BASELINES)
        for path in _pictures_in(settings.references / prefix)
    }


def reference_names(settings: Settings) -> list[str]:
    return sorted(reference_files(settings))


def references_for(texts: Sequence[str], settings: Settings) -> list[Reference]:
    """Those whose names occur in the texts, give or take case and separators."""
    said = [squeezed(text) for text in texts]
    return [
        _load(name, path)
        for name, path in sorted(reference_files(settings).items())
        if any(squeezed(thing_shown_by(name)) in text for text in said)
    ]


def reference_named(name: str, settings: Settings) -> Reference:
    """The picture that an action aims at, under the name that the user gave."""
    files = {n: path for n, path in reference_files(settings).items() if "/" not in n}
    spellings = (squeezed(name), squeezed(re.sub(r"\.\w{3,4}$", "", name)))
    alike = (path for known, path in files.items() if squeezed(known) in spellings)
    if path := files.get(name) or next(alike, None):
        return _load(name, path)
    import difflib

    guesses = difflib.get_close_matches(name, files, n=1)
    hint = f"did you mean {guesses[0]!r}?" if guesses else "`device_agent reference crop` makes one"
    raise UsageError(f"no reference picture {name!r} in {settings.references}; {hint}")


def squeezed(text: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", text)).casefold()


def _pictures_in(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}") from error
    # macOS leaves a "._name.png" beside each file that it copies.
    shown = (path for path in paths if not path.name.startswith(".") and squeezed(path.stem))
    return sorted(shown, key=lambda path: -_SUFFIXES.index(path.suffix.lower()))


def _load(name: str, path: Path) -> Reference:
    encoded = read_bytes(path, max_bytes=_MAX_FILE_BYTES)
    return Reference(name=name, picture=Picture(encoded=encoded))
