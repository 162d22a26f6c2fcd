"""Reading a flow and all that it includes, and refusing it whole at the first mistake."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from device_agent._driving.actions.steps import ACTIONS, Expect, Host, Sleep, Step
from device_agent._driving.actions.validation import InvalidValue, build, suggestion
from device_agent._driving.flows.flow import PHASES, Flow, FlowDocument, Include, PlacedStep
from device_agent._driving.flows.variables import (
    split_command,
    substitute,
    substitute_for_shell,
    substitute_in_arguments,
    substitute_in_claim,
)
from device_agent._driving.flows.yaml_file import CLAIM_KEYS, Keys, YamlFile
from device_agent_protos.causes import Cause

MAX_STEPS = 10_000
MAX_INCLUDE_DEPTH = 16
STEPS: dict[str, type[Step]] = {**ACTIONS, "expect": Expect, "sleep": Sleep, "host": Host}
_VERBS = (*STEPS, "include")
# What people bring from other tools.
_OTHER_NAMES = {
    "assert": "expect",
    "assertvisible": "expect",
    "check": "expect",
    "click": "tap",
    "inputtext": "type",
    "press": "key",
    "runflow": "include",
    "set": "turn_on",
    "wait": "sleep",
}


def load_flow(path: Path, variables: Mapping[str, str] | None = None) -> Flow:
    """`variables` outrank the flow's own. Raises UsageError with the file and the line."""
    loading = _Loading()
    top = loading.open(path, dict(variables or {}), chain=())
    setup, steps, teardown = (top.steps(phase) for phase in PHASES[:3])
    return Flow(
        name=top.document.name or path.stem.removesuffix(".flow"),
        path=path,
        tags=tuple(top.document.tags),
        app=top.document.app,
        setup=tuple(setup),
        steps=tuple(steps),
        teardown=(*loading.teardown, *teardown),
        recovery=tuple(top.steps("recovery")),
        included=frozenset(loading.files) - {path.resolve()},
    )


@dataclass
class _Loading:
    """What the files of one flow share."""

    files: dict[Path, YamlFile] = field(default_factory=dict)
    teardown: list[PlacedStep] = field(default_factory=list)
    step_count: int = 0

    def open(self, path: Path, given: dict[str, str], chain: tuple[Path, ...]) -> "_Reader":
        key = path.resolve()
        if key not in self.files:
            self.files[key] = YamlFile.read(path)
        return _Reader(self, self.files[key], given, (*chain, key))


class _Reader:
    """One file, with the variables that it was given."""

    def __init__(
        self, loading: _Loading, file: YamlFile, given: dict[str, str], chain: tuple[Path, ...]
    ) -> None:
        self._loading, self._file, self._chain = loading, file, chain
        self._variables = dict(given)
        self.document = self._read_document()

    def steps(self, phase: str) -> list[PlacedStep]:
        steps = []
        for at, written in enumerate(getattr(self.document, phase)):
            steps += self._read_step(written, (phase, at))
            if phase == "recovery" and not all(isinstance(s.step, Host | Sleep) for s in steps):
                problem = "recovery runs while the device is away, so only host and sleep fit"
                raise self._file.error((phase, at), problem)
        return steps

    def _read_document(self) -> FlowDocument:
        if not isinstance(self._file.data, dict):
            raise self._file.error((), "a flow is a mapping with its list under 'steps:'")
        written = {k: v for k, v in self._file.data.items() if v != "" or k == "steps"}
        if isinstance(written.get("tags"), str):
            written["tags"] = written["tags"].replace(",", " ").split()
        if isinstance(written.get("vars"), dict):
            self._define(written["vars"])
        for key in written.keys() & {"name", "tags", "app"}:
            with self._blame((key,)):
                written[key] = substitute(written[key], self._variables)
        with self._blame(()):
            return build(FlowDocument, written)

    def _define(self, defaults: dict[str, Any]) -> None:
        for name, value in defaults.items():
            if name not in self._variables and isinstance(value, str):
                with self._blame(("vars", name)):
                    self._variables[name] = substitute(value, self._variables)

    def _read_step(self, written: Any, keys: Keys) -> list[PlacedStep]:
        self._loading.step_count += 1
        if self._loading.step_count > MAX_STEPS:
            problem = f"over the limit of {MAX_STEPS:,} steps, counting included ones"
            raise self._file.error(keys, problem, Cause.TOO_LARGE)
        if isinstance(written, str) and written:
            written = {written: ""}
        verb = self._verb_of(written, keys)
        values = {}
        for key, value in written.items():
            with self._blame((*keys, key)):
                values[key] = self._fill(key, value)
        with self._blame(keys):
            step = build(Include, values) if verb == "include" else build(STEPS[verb], values)
        if isinstance(step, Include):
            return self._include(step, keys)
        return [PlacedStep(step, self._file.place(keys), self._file.path.parent)]

    def _verb_of(self, written: Any, keys: Keys) -> str:
        if not written or not isinstance(written, dict):
            raise self._file.error(keys, "a step looks like '- tap: Bluetooth'")
        verbs = [key for key in written if key in _VERBS]
        if len(verbs) > 1:
            problem = f"{verbs[0]!r} and {verbs[1]!r} are two steps; start each with '- '"
            raise self._file.error((*keys, verbs[1]), problem)
        if verbs:
            return str(verbs[0])
        word = next((key for key in written if key not in Step.model_fields), next(iter(written)))
        if ":" in word or "：" in word:
            raise self._file.error(
                keys, f"put a plain colon and a space after the step in {word!r}"
            )
        hint = suggestion(_OTHER_NAMES.get(word.lower(), word), _VERBS)
        raise self._file.error(keys, f"no step {word!r}{hint}")

    def _fill(self, key: str, value: Any) -> Any:
        if isinstance(value, str):
            if key == "shell":
                return substitute_for_shell(value, self._variables)
            if key in CLAIM_KEYS:
                return substitute_in_claim(value, self._variables)
            if key == "install":
                return self._beside(substitute(value, self._variables))
            if key == "host" and value.strip():
                value = split_command(value)
        is_words = isinstance(value, list) and all(isinstance(item, str) for item in value)
        if key in ("host", "shell") and is_words:
            return substitute_in_arguments(value, self._variables)
        return substitute(value, self._variables)

    def _include(self, include: Include, keys: Keys) -> list[PlacedStep]:
        path = self._beside(include.include)
        if not path.is_file():
            near = (file.name for file in path.parent.glob("*.y*ml"))
            raise self._file.error(keys, f"no such file: {path}{suggestion(path.name, near)}")
        if path.resolve() in self._chain:
            circle = " -> ".join(file.name for file in (*self._chain, path))
            raise self._file.error(keys, f"the includes go round in a circle: {circle}")
        if len(self._chain) > MAX_INCLUDE_DEPTH:
            problem = f"includes nest over the limit of {MAX_INCLUDE_DEPTH} levels"
            raise self._file.error(keys, problem, Cause.TOO_LARGE)
        inner = self._loading.open(path, self._variables | include.vars, self._chain)
        setup, steps, teardown = (inner.steps(phase) for phase in PHASES[:3])
        if keys[0] in ("teardown", "recovery"):
            return [*setup, *steps, *teardown]
        self._loading.teardown[:0] = teardown
        return [*setup, *steps]

    def _beside(self, name: str) -> Path:
        """A flow written on Windows must run elsewhere too."""
        return self._file.path.parent / name.strip().replace("\\", "/")

    @contextmanager
    def _blame(self, keys: Keys) -> Iterator[None]:
        try:
            yield
        except InvalidValue as error:
            raise self._file.error((*keys, *error.keys), str(error)) from None
        except ValueError as error:
            raise self._file.error(keys, f"{keys[-1]}: {error}") from None
