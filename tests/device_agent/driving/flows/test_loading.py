"""A flow is validated whole, with file, line and a suggestion, before any device is touched."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml

from device_agent import UsageError
from device_agent._driving.actions.steps import Type
from device_agent._driving.flows.loader import load_flow
from device_agent._driving.flows.schema import flow_schema
from device_agent._driving.flows.suite import load_suite
from device_agent._driving.goals.saving import save_flow
from tests.support.driving import EXAMPLES, write


def titles(text, **variables):
    return [p.step.title for p in load_flow(write("flow.yaml", text), variables).all_steps]


def test_what_yaml_would_take_for_booleans_and_numbers_stays_text():
    text = "steps:\n- tap: On\n- tap: No\n- type: 007\n- tap: 1.10\n- type: null\n- tap: 12:30"
    assert titles(text) == [
        *('tap "On"', 'tap "No"', 'type "007"', 'tap "1.10"', 'type "null"', 'tap "12:30"')
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps:\n- tap: A\n- tpa: B", "flow.yaml:3: no step 'tpa'; did you mean 'tap'?"),
        ("steps:\n- click: B", "flow.yaml:2: no step 'click'; did you mean 'tap'?"),
        ("steps:\n- expect: A\n  hold: 2", "flow.yaml:3: hold: unknown key; did you mean 'holds'"),
        ("steps:\n- expect: A\n  wait: soon", "flow.yaml:3: wait: must be a number of seconds"),
        ("step:\n- tap: A", "flow.yaml:1: step: unknown key; did you mean 'steps'?"),
        ("steps:\n- tap: A\n  expect: B", "flow.yaml:3: 'tap' and 'expect' are two steps"),
        ('steps:\n- expect: "OK" is visible', "flow.yaml:2: not valid YAML: put the whole value"),
        ("steps:\n\t- tap: A", "flow.yaml:2: not valid YAML: indent with spaces"),
        ("steps:\n- expect: Track #3 is shown", "flow.yaml:2: YAML drops the text from ' #' on"),
        ("vars: {name: A}\nsteps:\n- tap: ${nmae}", "no variable 'nmae'; did you mean 'name'?"),
        ("steps:\n- include: flow.yaml", "the includes go round in a circle"),
        ("vars: {e: ''}\nsteps:\n- expect: no “${e}”", "flow.yaml:3: expect: quotes no text"),
        ("steps:\n- include: gone.yaml", "flow.yaml:2: no such file"),
        ("steps:\n- host: on && off", "runs without a shell"),
        ("steps:\n- key: home\nrecovery:\n- tap: A", "flow.yaml:4: recovery runs while the device"),
        ("steps:\n- type: “Main Street”", "flow.yaml:2: curly quotes would be part of the text"),
        ("vars: {a: ‘it’s’}\nsteps: [wake]", "flow.yaml:1: curly quotes"),
        ('steps:\n- expect: ‘"OK" is visible’', "flow.yaml:2: curly quotes"),
        ("steps:\n- type: “To: home”", "in straight quotes: type: 'To: home'"),
        ('steps:\n- install: "C:\\Users\\a.apk"', "use single quotes: 'C:\\Users\\a.apk'"),
        ('steps:\n- install: "C:\\new\\a.apk"', "use single quotes: 'C:\\new\\a.apk'"),
        ('steps:\n- install: "out\\mine.apk"', "a backslash starts an escape"),
        ("", "the file is empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(UsageError) as caught:
        titles(text)
    assert message in str(caught.value)


ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    "text",
    [
        ALIAS_BOMB,
        "steps: " + "[" * 5000 + "]" * 5000,
        "steps:\n" + "- key: back\n" * 100_000,
        "steps:\n- shell: echo " + "${a}" * 501,
    ],
    ids=["aliases", "depth", "size", "variables"],
)
def test_a_flow_over_a_limit_is_refused(text):
    with pytest.raises(UsageError, match="over the limit"):
        titles(text)


def test_includes_that_multiply_are_refused():
    for level in range(8):
        write(f"{level}.yaml", "steps:\n" + f"- include: {level + 1}.yaml\n" * 10)
    write("8.yaml", "steps: [wake]")
    with pytest.raises(UsageError, match="over the limit of 10,000 steps"):
        titles("steps:\n- include: 0.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_flow_saved_on_windows_reads_the_same(encoding):
    path = write("flow.yaml", "")
    path.write_bytes("\r\nsteps:  \r\n\r\n  - tap: 蓝牙 \r\n  - swipe: UP\r\n".encode(encoding))
    assert [p.step.title for p in load_flow(path).steps] == ['tap "蓝牙"', "swipe up"]


def test_an_include_takes_variables_and_its_teardown_comes_last():
    write("parts/open.yaml", "steps:\n- tap: ${app}\nteardown:\n- key: home")
    text = "vars: {song: A}\nsteps:\n- include: parts/open.yaml\n  vars: {app: M}\n- tap: ${song}"
    assert titles(text, song="B") == ['tap "M"', 'tap "B"', "key home"]


def test_quotes_and_backslashes_that_are_meant_stay():
    text = r"""
    steps:
    - type: '“Hi”'
    - expect: “蓝牙”
    - expect: “A” is above “B”
    - type: "C:\\new"
    """
    assert titles(text) == [
        'type "“Hi”"',
        "expect “蓝牙”",
        "expect “A” is above “B”",
        r'type "C:\new"',
    ]


def test_a_saved_flow_keeps_curly_quotes_that_were_typed():
    save_flow(Path("saved.yaml"), "greet", [Type(type="“Hi”")], None)
    assert load_flow(Path("saved.yaml")).steps[0].step.type == "“Hi”"


def test_wildcards_that_no_shell_expanded_find_their_flows():
    for name in ("b.yaml", "a.yaml", "c.yml"):
        write(f"suite/{name}", "steps: [wake]")
    assert [flow.name for flow in load_suite([Path("suite/*.yaml")], variables={})] == ["a", "b"]
    with pytest.raises(UsageError, match=r"\*.json: no such file"):
        load_suite([Path("suite/*.json")], variables={})


def test_tags_choose_flows_and_parts_are_no_tests():
    def names(*tags):
        return [
            flow.path.stem for flow in load_suite([EXAMPLES / "flows"], variables={}, tags=tags)
        ]

    assert names() == ["bluetooth", "cluster", "navigation"]
    assert names("Smoke") == ["bluetooth"]
    assert names("!car") == ["bluetooth", "navigation"]
    with pytest.raises(UsageError, match="the flows' tags are: car, smoke"):
        names("smok")


def test_the_shipped_schema_is_current_and_fits_the_examples():
    schema = json.loads((files("device_agent") / "flow.schema.json").read_text())
    assert schema == flow_schema(), "run: device_agent run --schema > device_agent/flow.schema.json"
    for path in EXAMPLES.rglob("*.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_bytes()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"steps": [{"tpa": "A"}]}, schema)


def test_a_mistake_in_the_last_flow_keeps_the_first_off_the_device(head_unit, cli):
    write("suite/a.yaml", "steps:\n- tap: Media")
    write("suite/b.yaml", "steps:\n- tap: {picture: gone}")
    done = cli("run", "suite")
    assert (done.returncode, head_unit.commands) == (2, [])
    assert "b.yaml:2: no reference picture 'gone'" in done.stderr


@pytest.mark.parametrize(
    ("keys", "flags", "message"),
    [
        ("region: '5,5,1'", [], "flow.yaml:2: no region '5,5,1'"),
        ("holds: 10, timeout: 2", [], "flow.yaml:2: holds: 10 s does not fit"),
        ("wait: 0", ["--profile", "nosuch"], "nosuch"),
        ("wait: 0", ["--junit", "flow.yaml/junit.xml"], "flow.yaml is a file"),
    ],
)
def test_what_could_only_go_wrong_later_is_refused_now(cli, keys, flags, message):
    flow = write("flow.yaml", f"steps:\n- {{expect: it is on, {keys}}}")
    done = cli("run", "--check", flow, *flags)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_variable_that_no_flow_uses_is_pointed_out(cli):
    flow = write("flow.yaml", "vars: {radio: A}\nsteps:\n- tap: ${radio}")
    assert "did you mean 'radio'" in cli("run", "--check", flow, "--var", "radoi=B").stderr
