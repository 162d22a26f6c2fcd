"""Settings: from flags, then DEVICE_AGENT_* variables, then device_agent.toml."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, SecretStr, ValidationError

from device_agent._core.errors import UsageError
from device_agent._core.files import BACKSLASH_HINT
from device_agent._core.toml_file import TomlFile, explain

CONFIG_NAME = "device_agent.toml"
_PREFIX = "DEVICE_AGENT_"
# Each of these is validated by the feature that reads it, through `Settings.table`.
_TABLES = ("cloud", "records", "review", "quarantine", "farm")
_PATHS = ("home", "out", "references", "sidecar_ca", "sidecar_cert", "sidecar_key")
_A_YEAR_S = 365 * 86_400
_MOST_CALLS = 10**9

_Table = TypeVar("_Table", bound=BaseModel)
_Seconds = Annotated[float, Field(ge=0, le=_A_YEAR_S, allow_inf_nan=False)]


def _default_home() -> Path:
    import platformdirs

    return platformdirs.user_state_path("device_agent", appauthor=False)


class Settings(BaseModel):
    """Every top-level setting, with its default. `load_settings` fills it in."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    serial: str | None = None
    display: str | None = None
    camera: str | None = None
    profile: str | None = None
    no_hierarchy: bool = False
    no_stream: bool = False
    stream_lag: Annotated[_Seconds, Field(le=5)] = 0.09
    timeout: Annotated[_Seconds, Field(gt=0)] = 60.0
    references: Path = Path("references")

    models: tuple[str, ...] = ()
    local_only: bool = False
    context: str = ""
    glossary: Mapping[str, str] = {}
    no_cache: bool = False
    attempts: Annotated[int, Field(ge=1, le=_MOST_CALLS)] | None = None
    max_cost: Annotated[float, Field(ge=0)] | None = None
    max_calls: Annotated[int, Field(ge=0, le=_MOST_CALLS)] | None = None

    sidecar: str | None = None
    sidecar_token: SecretStr | None = None
    sidecar_tls: bool = False
    sidecar_ca: Path | None = None
    sidecar_cert: Path | None = None
    sidecar_key: Path | None = None
    sidecar_loopback: bool = False
    sidecar_idle: _Seconds = 900.0

    app: str | None = None
    allow_crashes: bool = False

    home: Path = Field(default_factory=_default_home)
    out: Path | None = None
    evidence: Literal["failures", "all", "none"] = "failures"
    review_wait: _Seconds = 0.0
    redis_url: SecretStr | None = None

    _file: TomlFile | None = PrivateAttr(default=None)

    @property
    def config_path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def consented_models(self) -> tuple[str, ...]:
        """The models that may be shown a screen."""
        return () if self.local_only else self.models

    def table(self, name: str, model: type[_Table]) -> _Table:
        """One feature's table of the file, under its DEVICE_AGENT_<TABLE>_<KEY> variables."""
        from_file = self._file.data.get(name, {}) if self._file else {}
        if not isinstance(from_file, dict):
            raise UsageError(f"{self.config_path}: {name} must be a table, written [{name}]")
        variables = _variables(model, f"{_PREFIX}{name.upper()}_")
        return _validate(model, self._file, from_file, variables, {}, table=(name,))

    @property
    def has_external_source(self) -> bool:
        """Whether a source other than the device's own display is named, such as a camera."""
        return bool(self.camera)

    def without_external_source(self) -> "Settings":
        """The same settings, for looking at the device's own display."""
        return self.with_(camera=None)

    def with_(self, **changes: object) -> "Settings":
        """A copy with changes that need no validation."""
        return self.model_copy(update=changes)


def load_settings(**flags: object) -> Settings:
    """Merge and validate the flags, the variables and the file.

    Flags that are None, False or an empty list count as not given.
    """
    file = _find_config()
    from_file = _top_level(file) if file else {}
    variables = _variables(Settings, _PREFIX)
    if "models" not in variables and (model := os.environ.get(f"{_PREFIX}MODEL", "").strip()):
        variables["models"] = (f"{_PREFIX}MODEL", model.replace(",", " ").split())
    if "serial" not in variables and os.environ.get("ANDROID_SERIAL"):
        variables["serial"] = ("ANDROID_SERIAL", os.environ["ANDROID_SERIAL"])
    given = {k: v for k, v in flags.items() if v is not None and v is not False and v != []}
    settings = _validate(Settings, file, from_file, variables, given)
    settings._file = file
    return settings


def _find_config() -> TomlFile | None:
    """The named file, or the nearest one in this folder or above it."""
    if named := os.environ.get(f"{_PREFIX}CONFIG"):
        return TomlFile.read(Path(named))
    here = Path.cwd()
    candidates = (folder / CONFIG_NAME for folder in (here, *here.parents))
    return next((TomlFile.read(path) for path in candidates if path.is_file()), None)


def _top_level(file: TomlFile) -> dict[str, Any]:
    """A key may be spelt as its flag is: `local-only`, or `model` for one model."""
    values: dict[str, Any] = {}
    for written, value in file.data.items():
        key = written.lower().replace("-", "_")
        key = "models" if key == "model" else key
        if key in values:
            raise UsageError(f"{file.locate([written])}: {key} is set twice")
        if written not in _TABLES:
            values[key if key in Settings.model_fields else written] = value
    if isinstance(values.get("models"), str):
        values["models"] = [values["models"]]
    for key in _PATHS:
        if set(str(values.get(key))) & set("\b\t\n\f\r"):
            raise UsageError(f"{file.locate([key])}: {BACKSLASH_HINT}")
    _anchor_paths(values, file.path.parent)
    return values


def _anchor_paths(values: dict[str, Any], folder: Path) -> None:
    """A path in the file means the same from whichever folder the command runs."""
    values.setdefault("references", "references")
    for key, value in values.items():
        if isinstance(value, str) and (
            key in _PATHS or (key == "profile" and value.endswith(".toml"))
        ):
            values[key] = str(folder / Path(value).expanduser())


def _variables(model: type[BaseModel], prefix: str) -> dict[str, tuple[str, Any]]:
    """Each setting that the environment holds: its variable's name and its value."""
    found: dict[str, tuple[str, Any]] = {}
    for key, field in model.model_fields.items():
        name = prefix + key.upper()
        if value := os.environ.get(name, "").strip():
            is_list = isinstance(field.default, tuple)
            found[key] = (name, value.replace(",", " ").split() if is_list else value)
    return found


def _validate(
    model: type[_Table],
    file: TomlFile | None,
    from_file: Mapping[str, Any],
    variables: Mapping[str, tuple[str, Any]],
    flags: Mapping[str, Any],
    table: tuple[str, ...] = (),
) -> _Table:
    values = {**from_file, **{key: value for key, (_, value) in variables.items()}, **flags}
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0]) if problem["loc"] else ""
        if key in flags:
            where = f"--{key.replace('_', '-')}"
        elif key in variables:
            where = variables[key][0]
        else:
            where = file.locate((*table, *problem["loc"])) if file else key
        raise UsageError(f"{where}: {explain(problem, model)}") from None
