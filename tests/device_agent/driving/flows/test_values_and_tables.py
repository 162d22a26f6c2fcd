"""Read values, blocks and examples are checked when a flow is loaded."""

from pathlib import Path

import pytest

from device_agent import UsageError
from device_agent._core.settings import load_settings
from device_agent._driving.flows.expressions import Value
from device_agent._driving.flows.loader import load_flow, load_flows
from device_agent._driving.flows.preflight import check_needs
from tests.support.driving import write

READ = "vars: {step-size: '0,2'}\nsteps:\n- {read: A, into: a}\n- {read: B, into: b}\n"
WARM, COOL = Value("21.1°C", 21.1, "°C"), Value("-4 °C", -4.0, "°C")


def filled(step, a=WARM, b=COOL):
    placed = load_flow(write("flow.yaml", f"{READ}- {step}")).steps[-1]
    return placed.late.fill({"a": a, "b": b})


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        *(("a", "21.1°C"), ("a.text", "21.1°C"), ("a.number", "21.1"), ("a.unit", "°C")),
        *(("b.number", "-4"), ("a.number + 0.1", "21.2"), ("a.number-1", "20.1")),
        *(("a.number - b.number", "25.1"), ("a + step-size", "21.3"), ("1 - b.number", "5")),
    ],
)
def test_a_variable_gives_its_parts_and_exact_sums(expression, text):
    assert filled(f"type: ${{{expression}}}").type == text


def test_numbers_in_two_units_are_not_added():
    with pytest.raises(UsageError, match=r"is in °C, but b\.number is in °F"):
        filled("type: ${a.number + b.number}", b=Value("70°F", 70, "°F"))


def test_words_from_a_screen_stay_text():
    words = Value('A" or "B; reboot', None, None)
    assert filled("expect: the title is ${a}", words).expect == 'the title is «A" or "B; reboot»'
    assert filled("shell: echo ${a}", words).shell == """echo 'A" or "B; reboot'"""
    with pytest.raises(UsageError, match="would not stay text"):
        filled("shell: sh -c ${a}", words)


def test_blocks_and_values_are_listed_as_written():
    step = "- {repeat: 2, until: 'it is ${a.number + 1}', steps: [{if: X, else: [wake]}]}"
    flow = load_flow(write("flow.yaml", READ + step))
    assert flow.outline[2:] == [
        "repeat at most 2, until it is ${a.number + 1}",
        "  if X",
        "  else",
        "    wake",
    ]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("- type: ${a.nmuber}", "flow.yaml:5: type: 'a' has no 'nmuber'; did you mean 'number'?"),
        ("- type: ${a.number * 2}", "one number plus or minus another"),
        ("- type: ${a.number + 1 + 2}", "one number plus or minus another"),
        ("- type: ${a.unit + 1}", "a.unit is not a number"),
        ("- type: ${c}\n- {read: C, into: c}", "flow.yaml:5: type: no variable 'c'"),
        ("- {if: X, then: [{read: C, into: c}]}\n- type: ${c}", "flow.yaml:6: type: no variable"),
        ("- {repeat: 2, until: X, steps: [{read: C, into: c}]}\n- type: ${c}", "no variable 'c'"),
        ("- {expect: '${a}', hold: 2}", "did you mean 'holds'"),
        ("- {read: C, into: c.d}", "into: must be a variable's name"),
        ("- screenshot: ${a}", "screenshot cannot use 'a'"),
        ("- screenshot: a.jpg", "must name a PNG file"),
        ("- screenshot: flow.yaml/a", "a file or a folder is in the way"),
        ("- locale: German", "must be a language tag"),
        ("- locale: device", "only an app can follow"),
        ("- if: X", "needs its steps under 'then:'"),
        ("- if: X\n  then:\n  - tpa: A", "flow.yaml:7: no step 'tpa'"),
        ("- if: X\n  then: [wake]\n- else: [wake]", "'else' belongs to an 'if'"),
        ("- {if: X, region: '5,5,1', then: [wake]}", "no region '5,5,1'"),
        ("- {if: X, else: [host: no-such-program]}", "no program"),
        ("- {until: X, steps: [wake]}", "'until' needs 'repeat: N'"),
        ("- {repeat: {until: X}, steps: [wake]}", "takes the most rounds"),
        ("- {repeat: 0, steps: [wake]}", "repeat: must be greater than or equal to 1"),
        ("- {repeat: 2, wait: 1, steps: [wake]}", "'wait' belongs to the claim of an 'until:'"),
        ("- {repeat: 999, steps: [{repeat: 999, steps: [wake]}]}", "over the limit"),
        ("examples: []", "must be a CSV file's name, or a list of rows"),
        ("examples: gone.csv", "gone.csv: no such file"),
        ("examples: [{x: 1}, {y: 2}]", "'x' is not in every example"),
        ("examples: [{x: 1}]", "no step uses any of the columns"),
        ("- type: ${step-size}\nexamples: [{step-szie: 1}]", "did you mean 'step-size'"),
        ("- expect: the ${x} switch is on\nexamples: [{x: ''}]", "expect: ${x} is empty"),
        ("- key: ${x}\nexamples:\n- x: home\n- x: hoem", "(with the example at flow.yaml:8)"),
    ],
)
def test_a_mistake_is_found_without_a_device(steps, message):
    with pytest.raises(UsageError) as caught:
        check_needs(load_flows(write("flow.yaml", READ + steps)), load_settings())
    assert message in str(caught.value)


def rows(table, encoding="utf-8"):
    Path("table.csv").write_bytes(table.encode(encoding))
    path = write("go.yaml", "examples: table.csv\nsteps:\n- type: ${city}|${km}")
    return [(flow.name, flow.steps[0].step.type) for flow in load_flows(path, {"km": "0"})]


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ('city,km\nKöln,"1,5"\n北京,007\n', "utf-8"),
        ("City;KM;\r\nKöln;1,5;\r\n;;\r\n北京;007;\r\n", "utf-8-sig"),
        ("city\tkm\r\nKöln\t1,5\r\n北京\t007", "utf-16"),
        ('sep=;\nTrips, May;\n\n"city"; "km"\nKöln ; 1,5\n北京; 007\n\n', "utf-8"),
    ],
)
def test_a_table_reads_as_spreadsheets_save_it(table, encoding):
    assert rows(table, encoding) == [("go [Köln]", "Köln|1,5"), ("go [北京]", "北京|007")]


def test_rows_that_begin_alike_get_names_apart_without_their_other_cells():
    assert rows("city,km\nA,${x}\nA,2") == [("go [A]", "A|${x}"), ("go [A] (2)", "A|2")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("city,km\n", "table.csv:1: there is no row"),
        ("city,km\nA,1\nB,1,5\n", "table.csv:3: the header has 2 cells, and this row 3"),
        ('city,km\nA,"1\nB,2\n', "table.csv:2: a double quote is not closed"),
        ("city,km,City\nA,1,B\n", "'city' is given twice"),
        ("\n", "the file is empty"),
    ],
)
def test_a_broken_table_is_refused_with_its_line(table, message):
    with pytest.raises(UsageError, match=message):
        rows(table)
