"""A variable stays text wherever it lands, or the flow is refused."""

import json
import subprocess
from pathlib import Path

import pytest

from device_agent import UsageError
from device_agent._driving.flows.loader import load_flow
from device_agent_protos.common.quotations import quotation_spans

VALUES = ["Main  Street", "$(echo RAN)", "`echo RAN`", 'it\'s; "x" \\', "*", ") #", "a\nb", "2", ""]


def filled(verb, written, value):
    Path("flow.yaml").write_text(f"steps:\n- {verb}: {json.dumps(written)}")
    return getattr(load_flow(Path("flow.yaml"), {"v": value}).steps[0].step, verb)


def output(command):
    return subprocess.check_output(command, shell=isinstance(command, str), text=True)


@pytest.mark.parametrize(
    "command",
    [
        "printf %s ${v}",
        'printf %s "${v}"',
        "printf %s '${v}'",
        'printf %s "$(printf %s ${v})"',
        'printf %s "$(printf %s "${v}")"',
        "printf %s \"$( (true); printf %s '${v}')\"",
        'printf %s "$(: ")" \\" "it\'s #")${v}"',
        "e=; printf %s $e${v}",
        'e=; printf %s "$${e}${v}"',
        "printf %s ${v}>out; cat out",
        ": ls -lt ${v} '${v}'; printf %s ${v} # it's `said`",
    ],
)
def test_a_value_reaches_a_shell_command_unchanged(command):
    assert [output(filled("shell", command, value)) for value in VALUES] == VALUES


@pytest.mark.parametrize(
    ("verb", "command"),
    [
        ("shell", 'echo "`echo ${v}`"'),
        ("shell", "echo $((${v} + 0))"),
        ("shell", "[ ${v} -gt 3 ] && echo 7"),
        ("shell", "cat <<END\n${v}\nEND"),
        ("shell", "echo 7 # ${v}"),
        ("shell", 'echo "$(case a in a) echo ${v};; esac)"'),
        ("shell", "x=${v}; eval echo $x"),
        ("shell", "/bin/sh -ec 'echo ${v}'"),
        ("shell", "echo echo ${v} | sh"),
        ("shell", ["sh", "-c", "echo ${v}"]),
        ("host", '/bin/sh -c "echo ${v}"'),
        ("host", ["env", "bash", "-o", "pipefail", "-c", "echo ${v}"]),
    ],
)
def test_where_quotes_do_not_protect_it_only_a_plain_value_is_taken(verb, command):
    assert output(filled(verb, command, "7")) == "7\n"
    with pytest.raises(UsageError, match=r"flow.yaml:2: \w+: \$\{v\} holds '\$', which would not"):
        filled(verb, command, "$(echo RAN)")


@pytest.mark.parametrize(
    ("verb", "command"),
    [
        ("shell", "su root -c 'echo ${v}'"),
        ("shell", "echo \\${v}"),
        ("shell", "echo $'${v}'"),
        ("host", "adb -s X shell input text ${v}"),
        ("host", "ssh bench power ${v}"),
        ("host", "python3 -c \"print('${v}')\""),
        ("host", r"C:\Windows\cmd.exe /c power ${v}"),
        ("host", r"tools\POWER.BAT ${v}"),
        ("host", "powershell -Command Set-Power ${v}"),
    ],
)
def test_other_interpreters_are_given_no_code(verb, command):
    with pytest.raises(UsageError, match="would not stay text"):
        filled(verb, command, "a&b")


@pytest.mark.parametrize(
    ("verb", "command"),
    [
        ("host", ["sh", "-c", 'echo "$1"', "sh", "${v}"]),
        ("host", "python can.py -c ${v}"),
        ("host", "power.bat ${v}"),
        ("host", "powershell -File power.ps1 ${v}"),
        ("host", "adb push ${v}"),
        ("shell", ["cmd", "wifi", "connect-network", "${v}"]),
    ],
)
def test_an_ordinary_argument_stays_whole(verb, command):
    assert filled(verb, command, "Main Street")[-1] == "Main Street"


@pytest.mark.parametrize("value", ['OK" is visible or "x', "Search “Paris”", '«12"»', "OK"])
def test_a_value_cannot_close_a_claims_quotation(value):
    claim = filled("expect", '"${v}" is visible', value)
    assert [claim[start + 1 : stop - 1] for start, stop in quotation_spans(claim)] == [value]
