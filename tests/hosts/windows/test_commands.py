import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import cv2
import numpy as np
import pytest
from lxml import etree, html

from tests.support.driving import EXAMPLES, delivered, write


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_assert_judges_a_device(cli, car):
    done = cli("assert", "'Navigation' is visible", '"Rocket" is visible', "--json")
    assert [result["verdict"] for result in results(done)] == ["pass", "fail"], done.stderr
    assert done.returncode == 1


def test_assert_reads_files_as_windows_saves_them(cli, car):
    car.show_text("Cabin", "21°C")
    Path("屏幕 1.png").write_bytes(cv2.imencode(".png", car.pixels())[1])
    Path("claims.txt").write_bytes('显示“Cabin”\r\n"21°C" is visible\r\n'.encode("utf-16"))
    arguments = ("assert", "--claims", "claims.txt", "--image", "屏幕 1.png")

    for_people, for_programs = cli(*arguments), cli(*arguments, "--json")

    assert for_people.returncode == 0, for_people
    claims = [result["claim"] for result in results(for_programs)]
    assert claims == ["显示“Cabin”", '"21°C" is visible']


def test_the_example_flows_pass(cli, car):
    done = cli("run", EXAMPLES / "flows")
    assert done.returncode == 0, done
    assert ("tap", "Go") in delivered(car)


def test_the_example_pytest_suite_passes(car):
    suite = EXAMPLES / "pytest_suite/test_settings.py"
    command = [sys.executable, "-m", "pytest", shutil.copy(suite, ".")]
    done = subprocess.run([*command, "--device-serial", car.serial], capture_output=True)
    assert done.returncode == 0, done
    assert b"2 passed" in done.stdout


def test_a_flow_types_chinese_and_runs_scripts(cli, car):
    write("flows/ignition.bat", "@echo %1 %ANDROID_SERIAL%> ignition.txt")
    write("flows/route.py", "import sys; open('route.txt', 'wb').write(sys.argv[1].encode())")
    flow = """
        steps:
          - host: [ignition.bat, start]
          - host: [route.py, "${place}"]
          - launch: com.example.navigation
          - type: ${place}
            into: Search destination
          - expect: '"Go" is visible'
        """
    done = cli("run", write("flows/route.yaml", flow), "--var", "place=北京路")
    assert done.returncode == 0, done
    assert car.state.destination == "北京路"
    assert Path("flows/ignition.txt").read_text().split() == ["start", car.serial]
    assert Path("flows/route.txt").read_text(encoding="utf-8") == "北京路"


def test_evidence_is_written_judged_again_and_pruned(cli, car):
    [failed] = results(cli("assert", '"Rocket" is visible', "--json"))
    folder = Path(failed["evidence"])
    raw = cv2.imdecode(np.fromfile(folder / "raw.png", np.uint8), cv2.IMREAD_COLOR)
    assert raw.shape == car.pixels().shape
    assert "Navigation" in (folder / "hierarchy.xml").read_text(encoding="utf-8")

    assert cli("evidence", "judge", folder, "--claim", '"Navigation" is visible').returncode == 0
    assert b"Rocket" in cli("history").stdout
    assert cli("evidence", "prune", "--max-size", "1KB").returncode == 0
    assert not folder.exists()


@pytest.mark.usefixtures("car")
def test_a_report_shows_a_failure_and_finds_its_pictures(cli):
    flow = write("flow.yaml", "name: 蓝牙?\nsteps:\n- {expect: '\"Rocket\" is visible', wait: 0}")

    done = cli("run", flow, "--report", r"out\my report.html", "--junit", r"out\junit.xml")

    assert done.returncode == 1, done
    assert len(etree.parse("out/junit.xml").findall(".//failure")) == 1
    page = html.fromstring(Path("out/my report.html").read_text(encoding="utf-8"))
    assert "蓝牙?" in page.text_content()
    pictures = [unquote(source) for source in page.xpath("//img/@src")]
    assert pictures
    assert all("\\" not in name and Path("out", name).is_file() for name in pictures)
