"""Finding the flows that a command names."""

import glob
import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.files import read_text
from device_agent._driving.actions.validation import suggestion
from device_agent._driving.flows.flow import Flow
from device_agent._driving.flows.loader import load_flows
from device_agent._driving.flows.variables import names_used

_SUFFIXES = (".yaml", ".yml")
_log = logging.getLogger(__name__)


def load_suite(
    paths: Sequence[Path], *, variables: Mapping[str, str], tags: Sequence[str] = ()
) -> list[Flow]:
    """Every flow, validated, that has one of the tags; `!tag` leaves flows out."""
    paths = [match for path in paths for match in _expanded(path)]
    files = {file.resolve(): file for path in paths for file in _files_in(path)}
    named = {path.resolve() for path in paths}
    flows: dict[Path, list[Flow]] = {}
    problems: dict[Path, UsageError] = {}
    for key, file in files.items():
        try:
            flows[key] = load_flows(file, variables)
        except UsageError as error:
            problems[key] = error
    # A part that others include is no test of its own, and may need their variables.
    parts = {part for rows in flows.values() for flow in rows for part in flow.included} - named
    for key, problem in problems.items():
        if key not in parts:
            raise problem
    found = [flow for key, rows in flows.items() if key not in parts for flow in rows]
    _warn_of_unused(variables, {*flows, *parts})
    chosen = [flow for flow in found if has_tags(flow, tags)]
    if not chosen:
        known = ", ".join(sorted({tag for flow in found for tag in flow.tags})) or "none"
        raise UsageError(f"no flow matches --tag {', '.join(tags)}; the flows' tags are: {known}")
    return chosen


def has_tags(flow: Flow, tags: Sequence[str]) -> bool:
    own = {tag.casefold() for tag in flow.tags}
    wanted = {tag.casefold() for tag in tags if not tag.startswith("!")}
    unwanted = {tag[1:].casefold() for tag in tags if tag.startswith("!")}
    return (not wanted or bool(own & wanted)) and not own & unwanted


def parse_variables(pairs: Iterable[str]) -> dict[str, str]:
    variables = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise UsageError(f"a variable is given as NAME=VALUE, not {pair!r}")
        variables[name.strip()] = value
    return variables


def _warn_of_unused(variables: Iterable[str], files: Iterable[Path]) -> None:
    """A misspelt name would quietly test the default. One job's variables may serve many suites."""
    if variables:
        used = {name for file in files for name in names_used(read_text(file))}
        for name in sorted(set(variables) - used):
            _log.warning("no flow uses the variable %r%s", name, suggestion(name, used))


def _expanded(path: Path) -> list[Path]:
    """Windows' shells leave wildcards to the program."""
    if path.exists() or not set(str(path)) & set("*?"):
        return [path]
    return sorted(map(Path, glob.glob(str(path)))) or [path]  # noqa: PTH207


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES
        and file.is_file()
        and not any(part.startswith((".", "_")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise UsageError(f"{path}: no .yaml or .yml file in this folder")
    return files
