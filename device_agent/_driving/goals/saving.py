"""Writing what a model did as a flow that needs no model."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from device_agent._core.errors import UsageError
from device_agent._core.files import save
from device_agent._driving.actions.steps import Step
from device_agent._driving.actions.target import Target
from device_agent._driving.flows.variables import escape
from device_agent._driving.flows.yaml_file import is_in_curly_quotes


class _Dumper(yaml.SafeDumper):
    """Puts straight quotes around curly ones, which a flow would otherwise be refused for."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "'" if is_in_curly_quotes(value) else style)


def check_destination(path: Path) -> None:
    """Before the run, so that no model is paid for what cannot be kept."""
    if path.exists():
        raise UsageError(f"{path}: exists already; remove it, or save under another name")


def save_flow(path: Path, name: str, steps: Sequence[Step], display: str | None) -> None:
    where = {"display": display} if display else {}
    flow = _literal({"name": name, "steps": [{**_written(step), **where} for step in steps]})
    text = yaml.dump(flow, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)
    save(path, text.encode())


def _written(step: Step) -> dict[str, Any]:
    fields = type(step).model_fields
    return {
        key: _short_form(value) if isinstance(value, Target) else value
        for key, value in step
        if value != fields[key].default
    }


def _short_form(target: Target) -> Any:
    given = {key: value for key, value in dataclasses.asdict(target).items() if value is not None}
    if target.point:
        return list(target.point)
    return target.label if list(given) == ["label"] else given


def _literal(value: Any) -> Any:
    """Text from a screen or a model must not turn into a variable when it is read again."""
    if isinstance(value, dict):
        return {key: _literal(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_literal(item) for item in value]
    return escape(value) if isinstance(value, str) else value
