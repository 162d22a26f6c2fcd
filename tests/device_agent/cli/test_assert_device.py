"""The whole path: the command, the real adb server, a simulated device, gRPC and HTTP."""

import json
import re
import threading
from contextlib import closing

import pytest

from device_agent._checking.checker import Checker, CheckOptions
from device_agent._checking.sources import open_source
from device_agent._core.result import Verdict
from device_agent._core.settings import load_settings
from tests.support.adb import soon
from tests.support.providers import KEY, ProviderServer, says


@pytest.fixture
def check(head_unit, sidecar_address):
    def run(claim, display=None, **options):
        settings = load_settings(display=display, no_hierarchy=True)
        with closing(open_source(settings, soon())) as source:
            return Checker(source, settings).check([claim], CheckOptions(**options))[0]

    return run


def test_only_a_doubtful_claim_reaches_the_model_and_only_when_one_is_named(cli, head_unit, home):
    def ask(claim, *flags):
        done = cli("assert", claim, "--json", *flags, env=provider.environment)
        result = json.loads(done.stdout)
        return done.returncode, result["decided_by"], result["cloud_calls"], len(provider.requests)

    named, doubtful = ("--model", "openai:stand-in"), "the layout feels calm and welcoming"
    with ProviderServer(says("pass")) as provider:
        assert ask('"Navigation" is visible', *named) == (0, "hierarchy", 0, 0)
        assert ask('"Parking" is visible', *named) == (1, "local", 0, 0)
        assert ask(doubtful) == (3, None, 0, 0)
        assert ask(doubtful, *named) == (0, "cloud", 1, 1)
    stored = (path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not any(KEY.encode() in data for data in stored)


def test_the_demo_shows_a_pass_a_fail_and_a_doubt(cli):
    done = cli("demo")
    labels = re.findall(r"^[A-Z]{4,}", done.stdout, re.MULTILINE)
    assert (done.returncode, labels) == (0, ["PASS", "FAIL", "INCONCLUSIVE"]), done.stdout


def test_no_device_is_one_line_and_exit_4(cli, adb_server):
    done = cli("assert", '"Navigation" is visible', '"Media" is visible')
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout, "no device" in line) == (4, "", True)


def test_a_wait_catches_a_toast(check, head_unit):
    threading.Timer(2, head_unit.state.show_toast, ["Route saved", 3.5]).start()
    assert check('"Route saved" is visible', wait_s=30).verdict is Verdict.PASS


def test_a_claim_that_stops_being_true_does_not_hold(check, head_unit):
    head_unit.state.show_toast("Route saved", 3)
    assert check('"Route saved" is visible', holds_s=20).verdict is not Verdict.PASS
    assert check('"Navigation" is visible', holds_s=1).verdict is Verdict.PASS


def test_a_blinking_warning_is_never_absent(check, head_unit):
    head_unit.state.telltale = "Low fuel"
    assert check('"Low fuel" is not visible', display="2").verdict is not Verdict.PASS
    assert check('"Low fuel" is blinking', display="2", wait_s=15).verdict is Verdict.PASS


def test_a_claim_of_blinking_does_not_excuse_an_absence_from_being_watched(check, head_unit):
    head_unit.state.telltale = "Low fuel"
    both = '"Low fuel" is blinking and "{}" is not visible'
    assert check(both.format("Low fuel"), display="2", wait_s=4).verdict is not Verdict.PASS
    assert check(both.format("Door open"), display="2", wait_s=15).verdict is Verdict.PASS


def test_a_live_value_is_judged_and_holds_up_nothing_else(check, head_unit):
    head_unit.state.speed_kmh = 72
    assert check("speed is above 50", display="2").verdict is Verdict.PASS
    assert check("speed is above 90", display="2").verdict is Verdict.FAIL
    assert check('"Reset trip" is visible', display="2").verdict is Verdict.PASS


def test_a_black_frame_proves_nothing_absent(check, head_unit):
    head_unit.faults.secure_window = "black"
    assert check('"Navigation" is not visible').verdict is Verdict.INCONCLUSIVE


def test_a_critical_pass_on_pixels_alone_says_so(check):
    result = check('"Navigation" is visible', critical=True)
    assert (result.verdict, "3 fresh frames" in result.reason) == (Verdict.PASS, True)
