"""Reading a flow and all that it includes, and refusing it whole at the first mistake."""

import difflib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._driving.flows.examples import Example, examples_of
from device_agent._driving.flows.expressions import Cell
from device_agent._driving.flows.file_reader import Loading
from device_agent._driving.flows.flow import PHASES, Flow
from device_agent._driving.flows.variables import names_used
from device_agent._driving.flows.yaml_file import YamlFile
from device_agent_protos.causes import Cause

MAX_STEPS_RUN = 100_000


def load_flows(path: Path, variables: Mapping[str, str] | None = None) -> list[Flow]:
    """One flow for each of the file's examples, or just one.

    An example's values outrank `variables`, which outrank the flow's own. Raises UsageError with
    the file and the line.
    """
    given, file = dict(variables or {}), YamlFile.read(path)
    files = {path.resolve(): file}
    if not (examples := examples_of(file, given)):
        return [_load(path, given, files)]
    flows = [_load_example(path, given, files, example) for example in examples]
    _check_columns(examples[0], {name for f in files.values() for name in names_used(f.text)})
    return _named_apart(flows, examples, names_used(file.data.get("name", "")))


def load_flow(path: Path, variables: Mapping[str, str] | None = None) -> Flow:
    """For callers that can take only one."""
    flow, *others = load_flows(path, variables)
    if others:
        raise UsageError(f"{path}: its examples make it {len(others) + 1} flows; one is needed")
    return flow


def _load(path: Path, given: dict[str, str], files: dict[Path, YamlFile]) -> Flow:
    loading = Loading(files)
    top = loading.open(path, given, chain=())
    setup, steps, teardown, recovery = (top.steps(phase) for phase in PHASES)
    flow = Flow(
        name=top.document.name or path.stem.removesuffix(".flow"),
        path=path,
        tags=tuple(top.document.tags),
        app=top.document.app,
        setup=setup,
        steps=steps,
        teardown=(*loading.teardown, *teardown),
        recovery=recovery,
        included=frozenset(files) - {path.resolve()},
    )
    if flow.most_steps > MAX_STEPS_RUN:
        problem = f"over the limit of {MAX_STEPS_RUN:,} steps, counting every round of a repeat"
        raise UsageError(f"{path}: {problem}", cause=Cause.TOO_LARGE)
    return flow


def _load_example(
    path: Path, given: dict[str, str], files: dict[Path, YamlFile], example: Example
) -> Flow:
    cells = {column: Cell(text) for column, text in example.values.items()}
    try:
        return _load(path, given | cells, files)
    except UsageError as error:
        problem = f"{error} (with the example at {example.place})"
        raise UsageError(problem, cause=error.cause) from None


def _check_columns(example: Example, used: set[str]) -> None:
    """Beside a misspelt column, every row would quietly test the variable's default."""
    for column in sorted(example.values.keys() - used):
        for meant in difflib.get_close_matches(column, used - example.values.keys(), 1, 0.8):
            raise UsageError(f"{example.place}: no step uses {column!r}; did you mean {meant!r}?")
    if not used & example.values.keys():
        columns = ", ".join(example.values)
        raise UsageError(f"{example.place}: no step uses any of the columns: {columns}")


def _named_apart(flows: list[Flow], examples: list[Example], in_name: set[str]) -> list[Flow]:
    """Reports and the history know a flow by its name."""
    named: dict[str, Flow] = {}
    seen: Counter[str] = Counter()
    for flow, example in zip(flows, examples, strict=True):
        name = base = flow.name + ("" if in_name & example.values.keys() else f" [{example.label}]")
        while name in named:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        named[name] = replace(flow, name=name)
    return list(named.values())
