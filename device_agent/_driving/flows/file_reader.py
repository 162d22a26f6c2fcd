"""Reads the steps of one file, with the blocks and the includes among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from device_agent._driving.actions.steps import Host, Read, Sleep
from device_agent._driving.actions.validation import build, suggestion
from device_agent._driving.flows.blocks import If, Repeat, condition_of
from device_agent._driving.flows.expressions import SAMPLE, Variables
from device_agent._driving.flows.flow import PHASES, FlowDocument, Include, PlacedStep
from device_agent._driving.flows.step_reading import read_step
from device_agent._driving.flows.variables import substitute
from device_agent._driving.flows.yaml_file import Keys, YamlFile
from device_agent_protos.causes import Cause

MAX_STEPS = 10_000
MAX_INCLUDE_DEPTH = 16
_MAX_BLOCK_DEPTH = 16


@dataclass
class Loading:
    """What the files of one flow share."""

    files: dict[Path, YamlFile]
    teardown: list[PlacedStep] = field(default_factory=list)
    step_count: int = 0
    block_depth: int = 0
    readings: set[str] = field(default_factory=set)
    """The variables that have been read by this point, whichever way the flow went."""

    def open(self, path: Path, given: dict[str, str], chain: tuple[Path, ...]) -> "FileReader":
        key = path.resolve()
        if key not in self.files:
            self.files[key] = YamlFile.read(path)
        return FileReader(self, self.files[key], given, (*chain, key))


class FileReader:
    """One file, with the variables that it was given."""

    def __init__(
        self, loading: Loading, file: YamlFile, given: dict[str, str], chain: tuple[Path, ...]
    ) -> None:
        self._loading, self._file, self._chain = loading, file, chain
        self._variables = dict(given)
        self.document = self._read_document()

    def steps(self, phase: str) -> tuple[PlacedStep, ...]:
        return self._read_steps(getattr(self.document, phase), (phase,))

    def _read_document(self) -> FlowDocument:
        if not isinstance(self._file.data, dict):
            raise self._file.error((), "a flow is a mapping with its list under 'steps:'")
        written = {k: v for k, v in self._file.data.items() if v != "" or k == "steps"}
        if isinstance(written.get("tags"), str):
            written["tags"] = written["tags"].replace(",", " ").split()
        if isinstance(written.get("vars"), dict):
            self._define(written["vars"])
        for key in written.keys() & {"name", "tags", "app"}:
            with self._file.blame((key,)):
                written[key] = substitute(written[key], self._variables)
        with self._file.blame(()):
            return build(FlowDocument, written)

    def _define(self, defaults: dict[str, Any]) -> None:
        for name, value in defaults.items():
            if name not in self._variables and isinstance(value, str):
                with self._file.blame(("vars", name)):
                    self._variables[name] = substitute(value, self._variables)

    def _read_steps(self, written: Sequence[Any], keys: Keys) -> tuple[PlacedStep, ...]:
        steps: list[PlacedStep] = []
        for at, one in enumerate(written):
            steps += self._read_step(one, (*keys, at))
            if keys[0] == "recovery" and not all(map(_fits_recovery, steps)):
                problem = "recovery runs while the device is away, so only host and sleep fit"
                raise self._file.error((*keys, at), f"{problem}, without what was read")
        return tuple(steps)

    def _read_step(self, written: Any, keys: Keys) -> Sequence[PlacedStep]:
        self._loading.step_count += 1
        if self._loading.step_count > MAX_STEPS:
            problem = f"over the limit of {MAX_STEPS:,} steps, counting included ones"
            raise self._file.error(keys, problem, Cause.TOO_LARGE)
        variables: Variables = {**dict.fromkeys(self._loading.readings, SAMPLE), **self._variables}
        placed = read_step(self._file, keys, written, variables)
        if isinstance(placed, Include):
            return self._include(placed, keys)
        if isinstance(placed.step, Read) and (name := placed.step.into):
            if name in self._variables:
                raise self._file.error((*keys, "into"), f"{name!r} is already a variable")
            self._loading.readings.add(name)
        return [self._with_block(placed, keys) if isinstance(placed.step, If | Repeat) else placed]

    def _with_block(self, placed: PlacedStep, keys: Keys) -> PlacedStep:
        loading, written = self._loading, dict(placed.step)
        if loading.block_depth == _MAX_BLOCK_DEPTH:
            problem = f"blocks nest over the limit of {_MAX_BLOCK_DEPTH} levels"
            raise self._file.error(keys, problem, Cause.TOO_LARGE)
        loading.block_depth += 1
        before, key = set(loading.readings), "then" if "then" in written else "steps"
        body = self._read_steps(written[key], (*keys, key))
        in_body, loading.readings = loading.readings, before
        otherwise = self._read_steps(written.get("else", ()), (*keys, "else"))
        loading.readings = loading.readings & in_body if condition_of(placed.step) else in_body
        loading.block_depth -= 1
        return replace(placed, body=body, otherwise=otherwise)

    def _include(self, include: Include, keys: Keys) -> Sequence[PlacedStep]:
        path = self._path_of(include, keys)
        inner = self._loading.open(path, self._variables | include.vars, self._chain)
        if inner.document.examples:
            raise self._file.error(keys, f"{path} has examples, so it cannot be included")
        steps = (*inner.steps(PHASES[0]), *inner.steps(PHASES[1]))
        if keys[0] in ("teardown", "recovery"):
            return (*steps, *inner.steps("teardown"))
        readings = set(self._loading.readings)
        undoes = steps[0] if self._loading.block_depth else None
        self._loading.teardown[:0] = [replace(s, undoes=undoes) for s in inner.steps("teardown")]
        self._loading.readings = readings
        return steps

    def _path_of(self, include: Include, keys: Keys) -> Path:
        path = self._file.beside(include.include)
        if not path.is_file():
            near = (file.name for file in path.parent.glob("*.y*ml"))
            raise self._file.error(keys, f"no such file: {path}{suggestion(path.name, near)}")
        if path.resolve() in self._chain:
            circle = " -> ".join(file.name for file in (*self._chain, path))
            raise self._file.error(keys, f"the includes go round in a circle: {circle}")
        if len(self._chain) > MAX_INCLUDE_DEPTH:
            problem = f"includes nest over the limit of {MAX_INCLUDE_DEPTH} levels"
            raise self._file.error(keys, problem, Cause.TOO_LARGE)
        return path


def _fits_recovery(placed: PlacedStep) -> bool:
    return isinstance(placed.step, Host | Sleep) and not placed.late
