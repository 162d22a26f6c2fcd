from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.driving import EXAMPLES

VERDICTS = """
import pytest

def test_pass(device):
    device.expect('"Media" is visible', within=30)

def test_fail(device):
    device.expect('"Navigator" is visible', wait=0)

def test_soft(device):
    device.expect('"Jazz" is visible', wait=0, soft=True)
    device.expect('"Blues" is visible', wait=0, soft=True)
    device.tap("Climate")

def test_doubt(device):
    device.expect("the screen looks cheerful", wait=0)

def test_doubt_taken_for_no(device):
    assert not device.check("the screen looks cheerful")

@pytest.mark.xfail
def test_error(device):
    device.launch("com.example.missing")
"""


@pytest.mark.parametrize("flags", [[], ["--device-no-hierarchy"]], ids=["hierarchy", "pixels"])
@pytest.mark.parametrize(("model", "passed"), [("head-unit", 2), ("phone", 1)])
def test_the_example_suite_passes(pytester, simulate, sidecar_address, model, passed, flags):
    pytester.makepyfile((EXAMPLES / "pytest_suite/test_settings.py").read_text())
    run = pytester.runpytest_subprocess("--device-serial", simulate(model).serial, *flags)
    run.assert_outcomes(passed=passed, skipped=2 - passed)


def test_fail_doubt_and_error_stay_apart_and_none_is_green(pytester, car):
    pytester.makepyfile(test_verdicts=VERDICTS)
    run = pytester.runpytest_subprocess("--device-junit=junit.xml", "--device-report=report.html")
    assert run.ret == 1
    assert run.parseoutcomes() == {"passed": 1, "failed": 2, "inconclusive": 2, "errors": 1}
    run.stdout.fnmatch_lines(
        [
            "> * device.expect('\"Navigator\" is visible', wait=0)",
            'E * Expected: "Navigator" is visible',
            'E * Seen: * closest is "Navigation" at *',
            "E * Evidence: *",
            'E * device_agent.ClaimFailed: fail: "Jazz" is visible',
            '*fail: "Blues" is visible',
        ]
    )
    assert "device_agent/_" not in run.stdout.str()
    assert car.state.screen == "climate"
    junit = ElementTree.parse(pytester.path / "junit.xml")
    assert "latency_ms" in (pytester.path / "junit.xml").read_text(encoding="utf-8")
    assert (len(junit.findall(".//failure")), len(junit.findall(".//error"))) == (2, 3)
    assert "test_soft" in Path(pytester.path, "report.html").read_text()


def test_no_device_is_an_error(pytester, adb_server):
    pytester.makepyfile("def test_it(device): pass")
    run = pytester.runpytest_subprocess()
    run.assert_outcomes(errors=1)
    run.stdout.fnmatch_lines(["*no device*"])


def test_a_suite_can_hand_over_its_own_device_object(pytester, car, simulate):
    simulate("phone")
    pytester.makepyfile(f"""
        import adbutils, pytest

        @pytest.fixture
        def device_connection():
            return adbutils.device("{car.serial}")

        def test_it(device):
            device.tap("Media")
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
    assert car.state.screen == "media"


def test_an_unrelated_run_loads_only_the_plugins_entry_point(pytester):
    pytester.makepyfile("""
        import sys

        def test_it():
            ours = {name for name in sys.modules if name.startswith("device_agent")}
            assert ours == {"device_agent", "device_agent._pytest_plugin"}
            assert not {"numpy", "grpc", "pydantic", "adbutils"} & set(sys.modules)
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
