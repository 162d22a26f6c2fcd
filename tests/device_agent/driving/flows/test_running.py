import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.driving import EXAMPLES, delivered, write


def run(cli, text, *flags):
    done = cli("run", write("flow.yaml", text), "--json", *flags)
    steps = [line for line in map(json.loads, done.stdout.splitlines()) if "step" in line]
    return done.returncode, steps


@pytest.mark.parametrize("flags", [[], ["--no-hierarchy"]], ids=["hierarchy", "pixels"])
@pytest.mark.parametrize(("model", "count"), [("head-unit", 3), ("phone", 2)])
def test_the_example_flows_pass(simulate, sidecar_address, cli, model, count, flags):
    device = simulate(model)
    tags = ["--tag", "!car"] if model == "phone" else []
    done = cli("run", EXAMPLES / "flows", *tags, *flags)
    assert done.returncode == 0, done.stdout
    assert f"{count} flows: {count} pass" in done.stdout
    assert "0 cloud calls" in done.stdout
    assert bool(device.device.list_folder("/data/local/tmp")) != bool(flags)


def test_a_red_step_ends_the_steps_and_the_teardown_still_runs(car, cli):
    text = """
    steps:
      - tap: Media
      - {expect: '"Jazz" is visible', wait: 0, id: jazz}
      - tap: Amber Avenue
    teardown:
      - key: home
    """
    code, steps = run(cli, text, "--report", "report.html", "--junit", "junit.xml")
    assert (code, [step["verdict"] for step in steps]) == (1, ["pass", "fail", None, "pass"])
    assert (steps[1]["assertion_id"], steps[1]["location"]) == ("jazz", "flow.yaml:3")
    assert delivered(car) == [("tap", "Media"), ("key", "HOME")]
    assert "Jazz" in Path("report.html").read_text()
    assert len(ElementTree.parse("junit.xml").findall(".//failure")) == 1


def test_a_soft_step_lets_the_flow_go_on_but_not_pass(car, cli):
    text = """
    steps:
      - {expect: '"Jazz" is visible', wait: 0, soft: true}
      - tap: Media
    """
    assert run(cli, text)[0] == 1
    assert car.state.screen == "media"


def test_a_flow_that_judges_nothing_is_not_green(car, cli):
    assert run(cli, "steps: [wake]")[0] == 3


def test_an_absence_does_not_count_on_the_wrong_screen(car, cli):
    text = """
    steps:
      - expect: '"Error" is not visible'
        anchor: '"Heated seats" is visible'
        wait: 0
    """
    code, (step,) = run(cli, text)
    assert (code, step["claim"]) == (1, '"Heated seats" is visible')
    car.state.open("climate")
    assert run(cli, text)[0] == 0


def test_a_host_step_gets_its_arguments_as_text_and_knows_the_device(car, cli):
    write("can.py", "import os, sys; print(sys.argv[1], os.environ['ANDROID_SERIAL'])")
    text = f"""
    steps:
      - expect: '"Media" is visible'
      - host: ['{sys.executable}', can.py, '${{frame}}']
    """
    code, steps = run(cli, text, "--var", "frame=1A; rm *")
    assert (code, steps[1]["seen"]) == (0, f"1A; rm * {car.serial}\n")


def test_a_crash_fails_the_flow_though_every_claim_is_true(car, cli):
    car.state.crash_on = "Amber Avenue"
    text = """
    app: com.example.media
    steps:
      - tap: Media
      - tap: Amber Avenue
      - expect: '"10:30" is visible'
    """
    code, steps = run(cli, text)
    assert (code, steps[1]["cause"]) == (1, "app_crashed")
