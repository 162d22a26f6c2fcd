"""All that programs may rely on, one fact a line.

`python -m tests.compatibility.surface` adds the present facts to released.txt, at a release.
"""

import dataclasses
import importlib
import inspect
from pathlib import Path
from types import SimpleNamespace

import typer

import device_agent
from device_agent import _pytest_plugin
from device_agent._cli.main import COMMANDS
from device_agent._core.result import Attempt
from device_agent._core.settings import Settings
from device_agent._driving.flows.flow import FlowDocument, Include
from device_agent._driving.flows.step_reading import STEPS
from device_agent_protos.causes import Cause
from device_agent_protos.v1 import sidecar_pb2

RELEASED = Path(__file__).with_name("released.txt")


def surface():
    return {*python_names(), *flags(), *json_keys(), *file_keys(), *contract()}


def python_names():
    for name in device_agent.__all__:
        exported = getattr(device_agent, name)
        yield f"python {name}"
        if inspect.isfunction(exported):
            yield from parameters(name, exported)
        if exported is device_agent.Target:
            yield f"python Target({', '.join(f.name for f in dataclasses.fields(exported)[:2])})"
        if inspect.isclass(exported):
            bases = (base for base in exported.__mro__[1:-1] if base.__module__ != "enum")
            yield from (f"python {name} is {base.__name__}" for base in bases)
            for member, value in vars(exported).items():
                if not member.startswith("_"):
                    yield f"python {name}.{member}"
                    if inspect.isfunction(value):
                        yield from parameters(f"{name}.{member}", value)


def parameters(name, function):
    for at, one in enumerate(inspect.signature(function).parameters.values()):
        place = f" at {at}" if one.kind is one.POSITIONAL_OR_KEYWORD else ""
        default = f"={one.default!r}" if isinstance(one.default, str | int | float | None) else ""
        if one.name != "self":
            yield f"python {name}({one.name}{default}){place}"


def flags():
    def of(path, command):
        yield f"command {path}"
        for option in command.params:
            yield from (f"command {path} {flag}" for flag in option.opts if flag.startswith("-"))
        for name, inner in getattr(command, "commands", {}).items():
            yield from of(f"{path} {name}", inner)

    for name in COMMANDS:
        app = importlib.import_module(f"device_agent._cli.{name}_command").app
        yield from of(name, typer.main.get_command(app))
    added = []
    group = SimpleNamespace(addoption=lambda flag, **_: added.append(f"pytest {flag}"))
    _pytest_plugin.pytest_addoption(SimpleNamespace(getgroup=lambda *_: group))
    yield from added


def json_keys():
    for kind in (device_agent.Result, device_agent.Reading, Attempt):
        yield from (f"json {kind.__name__}.{field.name}" for field in dataclasses.fields(kind))
    yield from (f"json cause {cause}" for cause in Cause)
    yield from (f"exit {verdict} {verdict.exit_code}" for verdict in device_agent.Verdict)


def file_keys():
    yield from (f"setting {name}" for name in Settings.model_fields)
    for verb, kind in {"file": FlowDocument, "include": Include, **STEPS}.items():
        yield from (f"flow {verb}.{name}" for name in kind.model_fields)


def contract():
    files, seen = [sidecar_pb2.DESCRIPTOR], set()
    while files:
        file = files.pop()
        seen.add(file.name)
        files += [other for other in file.dependencies if other.name not in seen]
        yield from _types(file.message_types_by_name.values(), file.enum_types_by_name.values())
        for service in file.services_by_name.values():
            for rpc in service.methods:
                yield f"proto {rpc.full_name}({rpc.input_type.name}) {rpc.output_type.name}"


def _types(messages, enums):
    for enum in enums:
        yield from (f"proto {enum.full_name}.{one.name} = {one.number}" for one in enum.values)
    for message in messages:
        for field in message.fields:
            kind = (field.message_type or field.enum_type or SimpleNamespace(name=field.type)).name
            yield f"proto {field.full_name} = {field.number} {kind}{'[]' * field.is_repeated}"
        yield from _types(message.nested_types, message.enum_types)


if __name__ == "__main__":
    earlier = RELEASED.read_text(encoding="utf-8").splitlines() if RELEASED.exists() else []
    RELEASED.write_text("\n".join(sorted({*earlier, *surface()})) + "\n", encoding="utf-8")
