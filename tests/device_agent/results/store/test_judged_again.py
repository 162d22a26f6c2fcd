import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support.providers import ProviderServer, says
from tests.support.records import command, record, result
from tests.support.screens import Canvas

RADIO, MAP = '"Radio" is visible', '"Map" is visible'


@pytest.fixture
def screen():
    canvas = Canvas()
    canvas.text("Radio", 60, 60, size=32)
    canvas.text("Phone", 60, 300, size=32)
    canvas.image.save("screen.png")
    return "screen.png"


def asserted(*arguments):
    return command("assert", *arguments, "--json").objects[0]


def test_moved_evidence_gives_the_same_verdict_in_the_same_region(screen, sidecar_address):
    failed = asserted(RADIO, "--image", screen, "--region", "0,200,800,480")
    shutil.move(failed["evidence"], "证据 1")
    Path(screen).unlink()
    ended = command("evidence", "judge", "证据 1", "--json")
    (again,) = ended.objects
    assert (ended.code, again["saved_verdict"], again["reason"]) == (1, "fail", failed["reason"])
    assert command("evidence", "judge", "证据 1", "--claim", '"Phone" is visible').code == 0
    assert "1 result of 1 assertion" in command("history").out


def test_a_model_is_asked_afresh_and_only_with_new_consent(screen, monkeypatch):
    model = ("--model", "openai:stand-in")
    with ProviderServer(says("fail", "cheap plastic"), says("pass")) as provider:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        folder = asserted("it feels premium", "--image", screen, *model)["evidence"]
        asked = json.loads(Path(folder, "attempts.jsonl").read_text(encoding="utf-8"))
        assert ("it feels premium" in asked["prompt"], "plastic" in asked["reply"]) == (True, True)
        assert (asked["served_model"], bool(asked["frame_hash"])) == ("stand-in-2026", True)
        assert (command("evidence", "judge", folder).code, len(provider.requests)) == (3, 1)
        assert (command("evidence", "judge", folder, *model).code, len(provider.requests)) == (0, 2)


def test_a_full_disk_costs_the_large_pieces_and_never_the_verdict(cli, screen, sidecar_address):
    resource = pytest.importorskip("resource")
    pixels = np.array(Image.open(screen))
    pixels += np.random.default_rng(0).integers(0, 2, pixels.shape, np.uint8) * (pixels < 255)
    Image.fromarray(pixels).save(screen)
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))  # noqa: E731
    # Under the limit, Python would cache a cut-off module, and every later import of it would fail.
    uncached = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = cli("assert", RADIO, MAP, "--image", screen, "--json", preexec_fn=limit, env=uncached)
    passed, failed = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, passed["verdict"], failed["verdict"]) == (1, "pass", "fail")
    kept = {path.name for path in Path(failed["evidence"]).iterdir()}
    assert kept == {"result.json", "attempts.jsonl", "request.pb"}
    assert "warning: the evidence lacks raw.png" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("result.json", b"{", "result.json: damaged"),
        ("result.json", b"[]", "result.json: damaged"),
        ("result.json", b"{}", "not an evidence folder"),
        ("result.json", b'{"format": "device_agent evidence", "version": 2}', "upgrade"),
        ("request.pb", b"\xff\xff", "request.pb: damaged"),
        ("normalised.png", b"\x89PNG", "normalised.png"),
    ],
)
def test_damaged_evidence_gets_one_line(screen, sidecar_address, name, content, message):
    folder = Path(asserted(MAP, "--image", screen)["evidence"])
    (folder / name).write_bytes(content)
    ended = command("evidence", "judge", folder)
    assert (ended.code, ended.err.count("\n"), message in ended.err) == (2, 1, True)


def test_evidence_without_a_picture_says_why():
    folder = record(result("error", cause="no_device", reason="adb sees no device")).evidence
    assert (
        "has no picture to judge (adb sees no device)" in command("evidence", "judge", folder).err
    )
