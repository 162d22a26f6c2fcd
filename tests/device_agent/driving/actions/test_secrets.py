"""A secret reaches no record and no judge, though the screen shows it."""

from pathlib import Path

import numpy as np
import pytest

from device_agent import ClaimError
from device_agent._checking.client import SidecarClient
from device_agent._core.source import Hierarchy, Node
from device_agent._devices.adb.secrets import Secrets
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import decode
from tests.support.cameras import NetworkCamera
from tests.support.driving import write

SECRET = "hunter 2'x"
FIELD = "Search destination"


@pytest.fixture(autouse=True)
def _at_the_field(car):
    car.state.open("navigation")
    car.faults.logs_commands = True


@pytest.fixture
def judged(monkeypatch):
    """Each request that goes to the sidecar, with its frame."""
    sent, judge = [], SidecarClient.judge

    def spy(client, request, *arguments, frame=None, **options):
        sent.append((request, frame))
        return judge(client, request, *arguments, frame=frame, **options)

    monkeypatch.setattr(SidecarClient, "judge", spy)
    return sent


def is_flat(pixels, box):
    return np.ptp(pixels[box.slices].reshape(-1, 3), axis=0).max() < 16


def text_box(car):
    """Where the field draws the first letters."""
    field = car.box_of("destination")
    return Box(field.left + 30, field.centre[1] - 10, field.left + 110, field.centre[1] + 10)


def files_with(word, *folders):
    files = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return [path.name for path in files if word.encode() in path.read_bytes()]


@pytest.mark.parametrize("no_hierarchy", [False, True], ids=["hierarchy", "pixels"])
def test_a_secret_in_a_plain_field_is_in_no_request_or_evidence(
    car, drive, home, judged, no_hierarchy
):
    unit = drive(car, no_hierarchy=no_hierarchy)
    unit.type(SECRET, into=FIELD, secret=True)
    assert car.state.destination == SECRET
    assert not is_flat(car.pixels(), text_box(car))
    car.state.shift_dp = 90
    assert unit.check('"No route" is visible')
    evidence = Path(unit.check('"Cancel" is not visible').evidence)
    pictures = [decode((evidence / name).read_bytes()) for name in ("raw.png", "normalised.png")]
    assert all(is_flat(pixels, text_box(car)) for pixels in pictures + [f for _, f in judged])
    assert not any(b"hunter" in request.SerializeToString() for request, _ in judged)
    assert (evidence / "logcat.txt").exists()
    assert not files_with("hunter", home)
    unit.key("home")
    assert unit.check('"Cancel" is not visible')


def test_a_report_shows_a_secret_neither_in_its_field_nor_where_it_is_repeated(car, cli, home):
    write(
        "flow.yaml",
        f"""
        steps:
          - {{type: "hunter", into: {FIELD}, secret: true}}
          - {{type: "密码", secret: true}}
          - tap: Go
          - key: volume_up
          - expect: '"10:30" is visible'
        """,
    )
    ran = cli("run", "flow.yaml", "--report", "out/report.html", "--evidence", "all")
    assert (ran.returncode, car.state.route) == (0, "hunter密码"), ran.stdout
    assert "hunter" not in ran.stdout + ran.stderr
    assert not files_with("hunter", home, "out") + files_with("u5bc6", home, "out")
    pictures = [decode(path.read_bytes()) for path in sorted(Path("out").glob("*/screen-*"))]
    whole = [pixels for pixels in pictures if pixels.shape == car.pixels().shape]
    hidden = [car.box_of("route").grown(-8, -8), text_box(car)]
    assert any(all(is_flat(pixels, box) for box in hidden) for pixels in whole)
    assert all(is_flat(pixels, hidden[0]._replace(left=150)) for pixels in whole)


def test_all_is_hidden_if_the_hierarchy_fails_after_a_secret(car, unit, judged):
    unit.type(SECRET, into=FIELD, secret=True)
    car.faults.missing_programs, car.faults.automation_crashes = {"uiautomator"}, True
    car.faults.automation_disconnects, car.state.clock = 1, "10:31"
    assert unit.check('"No route" is visible').verdict == "inconclusive"
    assert all(np.ptp(frame) == 0 for _, frame in judged)


def test_a_masked_secret_hides_nothing(car, unit):
    car.state.masked = True
    unit.type(SECRET, into=FIELD, secret=True)
    assert unit.check('"Cancel" is not visible')


def test_a_secret_that_is_cut_short_is_not_quoted_in_the_error(car, unit, home, impatient):
    car.state.input_filter = lambda text: text[:6]
    with pytest.raises(ClaimError, match="did not take the text") as caught:
        unit.type(SECRET, into=FIELD, secret=True)
    assert "hunter" not in str(caught.value)
    assert not files_with("hunter", home)


def test_a_camera_sees_nothing_while_the_device_shows_a_secret(car, drive, judged):
    with NetworkCamera(car.pixels()) as camera:
        unit = drive(car, camera=camera.url)
        unit.type(SECRET, into=FIELD, secret=True)
        assert unit.check('"No route" is visible').verdict == "inconclusive"
    assert judged
    assert all(np.ptp(frame) == 0 for _, frame in judged)


@pytest.mark.parametrize(
    ("kind", "text", "is_secret"),
    [
        ("TextView", "Signed in with HUNTER-2X", True),
        ("TextView", "Hunt for a station", False),
        ("EditText", "hunt", True),
        ("EditText", "Pier 7", False),
    ],
)
def test_a_secret_is_known_reformatted_and_in_a_field_also_in_part(kind, text, is_secret):
    secrets = Secrets()
    secrets.add(SECRET)
    views = Hierarchy((Node(bounds=Box(0, 0, 9, 9), class_name=kind, text=text),), "file")
    assert (secrets.without(views).nodes[0].text != text) == is_secret
