import json
import re
from pathlib import Path

import pytest

from tests.support.screens import Canvas

VISIBLE, MISSING, DOUBTFUL = '"Radio" is visible', '"Navigation" is visible', "it feels premium"


@pytest.fixture
def picture(sidecar_address):
    canvas = Canvas()
    canvas.text("Radio", 60, 60, size=32)
    canvas.text("Navigator", 60, 200, size=32)
    # A wrong extension, and a name beyond ASCII.
    canvas.image.save("屏幕 1.jpg", "PNG")
    return "屏幕 1.jpg"


def test_json_is_one_object_a_claim_and_a_fail_sets_the_exit_code(cli, picture):
    done = cli("assert", VISIBLE, MISSING, DOUBTFUL, "--image", picture, "--json")
    passed, failed, unsure = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (passed["verdict"], passed["decided_by"], passed["evidence"]) == ("pass", "local", None)
    assert re.search(r'no "Navigation"; closest is "Navigator" at \d+,2\d\d', failed["reason"])
    assert Path(failed["evidence"]).is_dir()
    assert (unsure["verdict"], unsure["decided_by"]) == ("inconclusive", None)
    assert "--model" in unsure["reason"]


def test_claims_come_from_a_file_as_notepad_saves_it(cli, picture):
    Path("claims.txt").write_bytes(f"# home\r\n\r\n {VISIBLE} \r\n".encode("utf-16"))
    done = cli("assert", "--claims", "claims.txt", "--image", picture)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, f"PASS  {VISIBLE}")


def test_a_region_limits_where_the_judge_looks(cli, picture):
    assert cli("assert", VISIBLE, "--image", picture, "--region", "0,150,800,480").returncode == 1


def test_one_picture_is_no_critical_pass(cli, picture):
    done = cli("assert", VISIBLE, "--image", picture, "--critical")
    assert (done.returncode, "second witness" in done.stdout) == (3, True)


def test_output_survives_a_legacy_console_and_escape_sequences(cli, picture):
    legacy = {"PYTHONIOENCODING": "cp437"}
    done = cli("assert", "显示“导航\x1b[2J”", "--image", picture, env=legacy)
    assert "\\u5bfc\\u822a\\x1b[2J" in done.stdout
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x", "--image", "missing.png"], "missing.png: no such file"),
        (["x", "--image", "empty.png"], "empty.png: the picture is empty"),
        ([" ", "--image", "empty.png"], "a claim is empty"),
        (['"" is not visible', "--image", "empty.png"], "quotes no text"),
        (["--claims", "empty.png"], "no claims in it"),
        (["x", "--model", "gpt"], "PROVIDER:NAME"),
        (["x", "--timeout", "0"], "--timeout"),
        (["x", "--timeout", "1e18"], "--timeout"),
        (["x", "--max-calls", "99999999999"], "--max-calls"),
        (["x", "--serial", "127.0.0.1:99999"], "a port is from"),
        (["x", "--serial", "a", "--image", "empty.png"], "only one of"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(cli, arguments, message):
    Path("empty.png").touch()
    done = cli("assert", *arguments, "--json")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout, message in line) == (2, "", True)


def test_a_sidecar_that_is_not_there_is_an_error(cli, picture, tmp_path):
    done = cli("assert", VISIBLE, "--image", picture, "--sidecar", "unix:absent.sock", "--json")
    assert (done.returncode, json.loads(done.stdout)["cause"]) == (4, "sidecar_unavailable")
