"""The library, through the real `robot` runner."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

from robot.api import ExecutionResult
from robot.libdocpkg import LibraryDocumentation

from device_agent._driving.flows.step_reading import STEPS
from tests.support.driving import EXAMPLES, delivered, write

SUITE = r"""
*** Settings ***
Library    device_agent.robot    no_hierarchy=True

*** Test Cases ***
Soft
    Expect    "<b>Jazz" is visible    wait=0    soft=True
    Key    home
Doubt
    Expect    the map looks lovely    wait=0
Swallowed doubt
    Run Keyword And Return Status    Expect    the map looks lovely    wait=0
Quoted doubt
    ${_}    ${error} =    Run Keyword And Ignore Error    Expect    the map looks lovely    wait=0
    Pass Execution    ${error}
Reading
    ${time} =    Read    the time
    Should Be Equal    at ${time}    at 10:30
Doubtful condition
    TRY
        Is True    the map looks lovely
    EXCEPT
        No Operation
    END
Expected failure
    Run Keyword And Expect Error    *Jazz*    Expect    "Jazz" is visible    wait=0
Arguments
    ${target} =    Target    Navigation    index=0
    Tap    ${target}
    Repeat Until    "Climate" is visible    Key    home    times=1    at_most=1
    Run Keyword And Expect Error    *still false after 1 round*
    ...    Repeat Until    "Jazz" is visible    Length Should Be    \${x}    4    at_most=1
Never
    Stimulus    No Operation
    Never    "Media" is visible    within=1
Swallowed crash
    Run Keyword And Ignore Error    Shell    am crash com.example.media
"""
TORN_DOWN = """
*** Settings ***
Library    device_agent.robot    no_hierarchy=True
Suite Teardown    Run Keyword And Ignore Error    Expect    the map looks lovely    wait=0

*** Test Cases ***
Doubt in the suite's teardown
    No Operation
"""


def robot(*suites):
    command = [sys.executable, "-m", "robot", "--outputdir", "out put", *map(str, suites)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert "[ ERROR ]" not in done.stderr
    tests = ExecutionResult("out put/output.xml").suite.all_tests
    return done.returncode, {test.name: test for test in tests}


def pictures(test):
    messages = (message for step in test.body for message in getattr(step, "messages", ()))
    links = (link for one in messages for link in re.findall('<img src="(.*?)"', one.message))
    return [Path("out put", unquote(link)) for link in links]


def test_the_example_passes_and_shows_its_screenshot(car, steady):
    code, tests = robot(EXAMPLES / "robot_suite")
    assert (code, [test.message for test in tests.values()]) == (0, ["", ""])
    assert delivered(car) == [("tap", "Warmer"), ("tap", "Cooler")]
    assert [path.is_file() for path in pictures(tests["The page is translated"])] == [True]


def test_doubt_is_never_green_and_evidence_is_in_the_log(car, steady):
    code, tests = robot(write("suite.robot", SUITE), write("last.robot", TORN_DOWN))
    assert {name: (test.status, list(test.tags)) for name, test in tests.items()} == {
        "Soft": ("FAIL", []),
        "Doubt": ("FAIL", ["device:inconclusive"]),
        "Swallowed doubt": ("FAIL", ["device:inconclusive"]),
        "Quoted doubt": ("FAIL", ["device:inconclusive"]),
        "Reading": ("PASS", []),
        "Doubtful condition": ("FAIL", ["device:inconclusive"]),
        "Expected failure": ("PASS", []),
        "Arguments": ("PASS", []),
        "Never": ("FAIL", []),
        "Swallowed crash": ("FAIL", []),
        "Doubt in the suite's teardown": ("FAIL", []),
    }, "\n".join(test.message for test in tests.values())
    assert (code, delivered(car)[0]) == (8, ("key", "HOME"))
    assert tests["Doubt"].message.count("inconclusive: the map looks lovely") == 1
    assert tests["Never"].message.startswith("ClaimFailed: ")
    assert [path.is_file() for path in pictures(tests["Soft"])] == [True]


def test_each_step_has_a_keyword_unless_robot_has_its_own():
    keywords = LibraryDocumentation("device_agent.robot").keywords
    names = {keyword.name.lower().replace(" ", "_") for keyword in keywords}
    assert STEPS.keys() - names == {"if", "repeat", "sleep", "host"}
    assert all(keyword.doc for keyword in keywords)
