import json
import string

import pytest

from device_agent._devices.adb import shell_protocol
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
