import itertools
import json
import shlex
import string
from contextlib import suppress

import pytest

from device_agent import UsageError
from device_agent._devices.adb import shell_protocol
from device_agent._driving.flows.loader import load_flow
from tests.support.adb import soon
from tests.support.driving import write

AWKWARD = [
    "Main  Street",
    "$(echo RAN) `echo RAN` ${PATH} $((1+1))",
    "a; echo RAN && echo RAN | cat #",
    'O\'Neil said "hi" \\n \\',
    "') \") '\"",
    "/* ~ {a,b} [a-z] !!",
]
# Each prints the value and nothing else.
PLACES = [
    "printf %s ${v}",
    'printf %s "${v}"',
    "printf %s '${v}'",
    'x=${v}; printf %s "$x"',
    'printf %s "$(printf %s ${v})"',
    'printf %s "$(printf %s "${v}")"',
    "printf %s \"$(printf %s '${v}')\"",
]
# In these, mksh wants a name or a number, and works out an array's index to get one.
NAMES_AND_NUMBERS = [
    *("echo $((${v}))", "[ ${v} -eq 1 ]", ["test", "${v}", "-eq", "1"], "shift ${v}"),
    *("x[${v}]=1", "unset x[${v}]", "export ${v}=1", "read ${v}", "[[ -v ${v} ]]"),
    *("typeset -i n=${v}", "SECONDS=${v}", "ulimit -n ${v}", "n=${v}; echo $${PATH:n}"),
]
VALUES = [*AWKWARD, "", "-n", "two\nlines", "北京 🚗"]


@pytest.mark.parametrize(
    "text",
    [" ".join(AWKWARD), f"-n {string.punctuation} 100%s", "'" * 450, "北京路 $(echo RAN)"],
    ids=["shell syntax", "punctuation", "longest when quoted", "Chinese"],
)
def test_typed_text_arrives_as_it_is(car, unit, text):
    car.state.open("navigation")
    unit.type(text, into="Search destination")
    assert car.state.destination == text


@pytest.mark.usefixtures("car")
def test_a_variable_stays_text_in_a_shell_step(cli, root):
    cases = [(place, n) for place in PLACES for n in range(len(VALUES))]
    steps = [
        {"shell": place.replace("${v}", f"${{v{n}}}") + f" > /data/{at}"}
        for at, (place, n) in enumerate(cases)
    ]
    flow = write("flow.yaml", json.dumps({"steps": [*steps, {"expect": '"Media" is visible'}]}))

    done = cli("run", flow, *(f"--var=v{n}={value}" for n, value in enumerate(VALUES)))

    assert done.returncode == 0, done
    for at, (place, n) in enumerate(cases):
        assert (root / f"data/{at}").read_text() == VALUES[n], place


def test_a_variable_is_never_run_as_an_index(link, root):
    ran = root / "data/RAN"
    link.shell("shift 'a[$(touch /data/RAN)]'", soon())
    ran.unlink()  # So quotes alone would not do.
    values = ["a[$(touch /data/RAN)]", "a[`touch /data/RAN`]", "$(touch /data/RAN)"]
    for place, value in itertools.product(NAMES_AND_NUMBERS, values):
        flow = write("flow.yaml", json.dumps({"steps": [{"shell": place}]}))
        assert load_flow(flow, {"v": "1"}).steps
        with suppress(UsageError):
            command = load_flow(flow, {"v": value}).steps[0].step.shell
            link.shell(command if isinstance(command, str) else shlex.join(command), soon())
        assert not ran.exists(), (place, value)


def test_each_item_of_a_list_is_one_argument(unit):
    assert unit.shell(["printf", "<%s>", *VALUES]) == "".join(f"<{value}>" for value in VALUES)


def test_a_reply_keeps_its_streams_and_its_status(link):
    command = "echo \"it's\"; echo bad >&2; exit 3 # '"
    reply = link.shell(command, soon())
    assert (reply.stdout, reply.stderr, reply.exit_code) == ("it's\n", "bad\n", 3)

    legacy = link.exchange(shell_protocol.legacy_service(command), soon())
    assert shell_protocol.parse_legacy(legacy) == shell_protocol.ShellReply("it's\nbad\n", "", 3)


def test_a_command_near_the_limit_arrives_whole(link):
    assert link.shell(f"echo {'x' * 64_900}", soon()).stdout == "x" * 64_900 + "\n"
