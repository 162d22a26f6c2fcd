"""Writes steps as a flow that reads back as the same steps."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import yaml

from device_agent._driving.actions.steps import Step, Type
from device_agent._driving.actions.target import Target
from device_agent._driving.flows.variables import escape
from device_agent._driving.flows.yaml_file import is_in_curly_quotes


class _Dumper(yaml.SafeDumper):
    """Lays a flow out as people write one."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """Put straight quotes around curly ones, which a flow would otherwise be refused for."""
        return super().represent_scalar(tag, value, "'" if is_in_curly_quotes(value) else style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def serialize(self, node: yaml.Node) -> None:
        """Write each target on its step's line, as the manual does."""
        for step in node.value[-1][1].value:
            for _, value in step.value:
                if isinstance(value, yaml.CollectionNode):
                    value.flow_style = True
        super().serialize(node)


def flow_text(name: str, steps: Sequence[Step]) -> str:
    """Return the YAML. Each secret is left to a variable of the environment."""
    variables = secret_variables(steps)
    written = [_literal(_written(step)) for step in steps]
    for step, values in zip(steps, written, strict=True):
        if isinstance(step, Type) and step.secret:
            values["type"] = f"${{env.{variables[step.type]}}}"
    flow = {"name": escape(name), "steps": written}
    return yaml.dump(flow, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


def secret_variables(steps: Sequence[Step]) -> dict[str, str]:
    """Name a variable for each text that is typed as a secret."""
    texts = dict.fromkeys(step.type for step in steps if isinstance(step, Type) and step.secret)
    return {text: f"SECRET_{number}" for number, text in enumerate(texts, 1)}


def _written(step: Step) -> dict[str, Any]:
    fields = type(step).model_fields
    given = {key: value for key, value in step if value != fields[key].default}
    return {
        key: _short_form(value) if isinstance(value, Target) else value
        for key, value in {step.verb: getattr(step, step.verb), **given}.items()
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
