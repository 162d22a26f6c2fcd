"""Finding profile files, and reading each one on top of those it extends."""

import difflib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._core.toml_file import TomlFile, explain
from device_agent._profiles.schema import Profile

FOLDER_NAME = "hw_profiles"
BASE = "generic"
MAX_EXTENDS = 16
_PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = _PACKAGE / FOLDER_NAME
SHIPPED = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / FOLDER_NAME
# These say what one file is for, which is not true of the files that extend it.
_NOT_INHERITED = ("extends", "description", "match")


def project_folder(settings: Settings) -> Path:
    """Beside device_agent.toml, or else in the current folder."""
    config = settings.config_path
    return (config.parent if config else Path.cwd()) / FOLDER_NAME


def is_file_name(reference: str) -> bool:
    return reference.lower().endswith(".toml") or Path(reference).name != reference


class Library:
    """The user's profiles and the shipped ones. An earlier folder hides a later one's names."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        distinct = dict.fromkeys(folder.resolve() for folder in (*folders, SHIPPED))
        self._paths = [path for folder in distinct for path in _profiles_in(folder)]
        self._files: dict[Path, TomlFile] = {}

    @classmethod
    def of(cls, settings: Settings) -> "Library":
        return cls([project_folder(settings), settings.home / FOLDER_NAME])

    def all(self) -> list[Profile]:
        """A broken file raises: skipping it could skip its redactions."""
        if all(path.parent == SHIPPED for path in self._paths):
            return list(_shipped_profiles())
        return self._read_all()

    def _read_all(self) -> list[Profile]:
        visible = {path.stem.casefold(): path for path in reversed(self._paths)}
        return [self._read(path) for _, path in sorted(visible.items())]

    def load(self, name_or_file: str, *, beside: Path | None = None) -> Profile:
        """A relative file is looked for beside the profile that names it, if one does."""
        return self._read(self._find(name_or_file, beside))

    def _find(self, reference: str, beside: Path | None, skip: Sequence[Path] = ()) -> Path:
        reference = reference.strip()
        if is_file_name(reference):
            return ((beside.parent if beside else Path()) / Path(reference).expanduser()).resolve()
        named = [path for path in self._paths if path.stem.casefold() == reference.casefold()]
        if named:
            # A user's `phone.toml` may extend the `phone` that it hides.
            return next((path for path in named if path not in skip), named[0])
        names = sorted({path.stem for path in self._paths})
        guesses = difflib.get_close_matches(reference.casefold(), names, n=1)
        hint = f"did you mean {guesses[0]!r}?" if guesses else "see device_agent profile list"
        raise UsageError(f"no profile {reference!r}; {hint}")

    def _read(self, path: Path) -> Profile:
        own, *parents = self._lineage(path)
        merged: dict[str, Any] = {}
        for file in reversed(parents):
            merged = _merge(merged, {k: v for k, v in file.data.items() if k not in _NOT_INHERITED})
        profile = _validate(_merge(merged, own.data), own)
        if profile.settle.quiet_s >= profile.settle.max_s:
            raise UsageError(f"{own.locate(['settle'])}: quiet_s must be less than max_s")
        return profile.located_at(path)

    def _lineage(self, path: Path) -> list[TomlFile]:
        """The file and then its ancestors, down to the shipped base."""
        files = [self._file(path)]
        while files[-1].path != SHIPPED / f"{BASE}.toml":
            child, seen = files[-1], [file.path for file in files]
            try:
                parent = self._find(child.data.get("extends") or BASE, child.path, seen)
                if parent in seen:
                    raise UsageError(f"{parent.name} ends up extending itself")
                if len(files) > MAX_EXTENDS:
                    raise UsageError(f"over the limit of {MAX_EXTENDS} profiles in a chain")
                if not parent.is_file():
                    raise UsageError(f"{parent}: no such file")
            except UsageError as error:
                raise UsageError(f"{child.locate(['extends'])}: {error}") from None
            files.append(self._file(parent))
        return files

    def _file(self, path: Path) -> TomlFile:
        if path not in self._files:
            file = TomlFile.read(path)
            # Alone first, so that a mistake is blamed on the file that holds it.
            _validate(file.data, file)
            self._files[path] = file
        return self._files[path]


@cache
def _shipped_profiles() -> tuple[Profile, ...]:
    """Reading them takes as long as judging a further claim, and they do not change."""
    return tuple(Library()._read_all())


def _profiles_in(folder: Path) -> list[Path]:
    """Editors and macOS leave hidden companions beside the real files."""
    try:
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}") from error
    return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] not in ".~"]


def _merge(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; what is under a key (an area, a display, a lens) is replaced."""
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value
        for key, value in over.items()
    }


def _validate(data: dict[str, Any], file: TomlFile) -> Profile:
    try:
        return Profile.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UsageError(f"{file.locate(problem['loc'])}: {explain(problem, Profile)}") from None
