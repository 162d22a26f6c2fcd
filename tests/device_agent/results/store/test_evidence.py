import json
import os
import time
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from device_agent._core.errors import DeviceError
from device_agent._core.source import Frame, Hierarchy, Node
from device_agent._results.store import evidence_writer
from device_agent._results.store.evidence_folder import Evidence
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.records import attempt, by_model, command, drawn, look, record, result, trail

DAY_S = 86_400
PICTURES = {"raw.png", "normalised.png", "annotated.png"}
ALWAYS = {"result.json", "attempts.jsonl", "request.pb"}


@dataclass
class Unit:
    alive: bool = True

    def properties(self, deadline):
        return self._answer({"ro.build.fingerprint": "maker/unit:14", "persist.vin": "secret"})

    def log_tail(self, deadline):
        return self._answer("E Radio: no tuner\n")

    def _answer(self, value):
        if not self.alive:
            raise DeviceError("unit: the link is lost")
        return value


def names_in(recorded):
    return {path.name for path in Path(recorded.evidence).iterdir()}


def picture(recorded, name):
    return cv2.imread(str(Path(recorded.evidence) / name))


def test_a_failure_keeps_pictures_hierarchy_log_attempts_device_and_build():
    hierarchy = Hierarchy((Node(bounds=Box(30, 90, 130, 130), text="Radio"),), "file")
    asked = attempt("fail", prompt="Look.", reply="No.", served_model="m-1", frame_hash="abc")
    failed = by_model(attempt("error", "network"), asked, device="unit", profile="phone")
    failed = record(failed, seen=trail(look(hierarchy=hierarchy), source=Unit()))
    folder = Path(failed.evidence)
    assert names_in(failed) == ALWAYS | PICTURES | {"hierarchy.xml", "logcat.txt"}
    assert (folder / "logcat.txt").read_text() == "E Radio: no tuner\n"
    assert 'text="Radio"' in (folder / "hierarchy.xml").read_text()
    lost, answered = map(json.loads, (folder / "attempts.jsonl").read_text().splitlines())
    assert (lost["cause"], lost["time"][:2]) == ("network", "20")
    keys = ("prompt", "reply", "served_model", "frame_hash")
    assert [answered[key] for key in keys] == ["Look.", "No.", "m-1", "abc"]
    saved = Evidence.read(folder)
    assert saved.summary["build"] == {"ro.build.fingerprint": "maker/unit:14"}
    assert saved.result == replace(failed, attempts=())


def test_the_annotated_picture_marks_what_decided_and_nothing_else():
    failed = record(result("fail", boxes=((30, 90, 130, 130),)), seen=trail())
    assert np.array_equal(picture(failed, "normalised.png"), drawn())
    rows, columns = np.nonzero((picture(failed, "annotated.png") != drawn()).any(axis=2))
    edges = (columns.min(), rows.min(), columns.max(), rows.max())
    assert edges == pytest.approx((30, 90, 130, 130), abs=8)


def test_the_annotated_picture_is_dimmed_outside_the_region():
    within = JudgeRequest(region=Box(300, 0, 400, 60).to_wire())
    annotated = picture(record(result("fail"), seen=trail(request=within)), "annotated.png")
    assert np.array_equal(annotated[5:50, 310:390], drawn()[5:50, 310:390])
    assert np.array_equal(annotated[80:], drawn()[80:] // 2)


@pytest.mark.parametrize(
    ("setting", "kept"),
    [("failures", [False, True]), ("all", [True, True]), ("none", [False, False])],
)
def test_the_evidence_setting_chooses_which_results_get_a_folder(setting, kept):
    recorded = [record(result(v), seen=trail(), evidence=setting) for v in ("pass", "fail")]
    assert [one.evidence is not None for one in recorded] == kept


def test_a_failure_has_the_last_pass_and_the_distinct_frames_before_it(home):
    for title in ("Older", "Radio"):
        record(result("pass"), seen=trail(look(drawn(title))))
    earlier = tuple(look(drawn(title), at_s=at) for at, title in enumerate(("A", "B", "B", "Map")))
    failed = record(result("fail"), seen=trail(look(drawn("Map"), at_s=4), earlier=earlier))
    assert cv2.PSNR(picture(failed, "last-pass.jpg"), drawn("Radio")) > 35
    assert np.array_equal(picture(failed, "before-2.png"), drawn("A"))
    seconds = Evidence.read(Path(failed.evidence)).summary["seconds_before"]
    assert seconds == {"before-1.png": 2, "before-2.png": 4}
    assert len(list((home / "last-pass").iterdir())) == 1


def test_even_the_raw_picture_is_redacted():
    secret, painted = Box(20, 80, 200, 140), drawn()
    painted[secret.slices] = 0
    seen = replace(look(painted, redacted=(secret,)), frame=Frame(drawn(), 0))
    failed = record(result("fail"), seen=trail(seen))
    assert not any(picture(failed, name)[secret.slices].any() for name in PICTURES)


def test_a_last_pass_that_shows_what_is_now_redacted_is_left_out():
    first, second = Box(20, 80, 200, 140), Box(320, 0, 400, 40)
    record(result("pass"), seen=trail(look(redacted=(first,))))
    later = [trail(look(redacted=boxes)) for boxes in ((), (first,), (first, second))]
    failed = [record(result("fail"), seen=seen) for seen in (*later, None)]
    assert ["last-pass.jpg" in names_in(one) for one in failed] == [True, True, False, False]


def test_a_dead_device_costs_its_log_and_a_warning(caplog):
    failed = record(result("fail"), seen=trail(source=Unit(alive=False)))
    assert (failed.verdict, names_in(failed)) == ("fail", ALWAYS | PICTURES)
    assert "lacks logcat.txt: unit: the link is lost" in caplog.text


def test_a_folder_that_cannot_be_made_costs_the_evidence_and_a_warning(caplog):
    Path("file").touch()
    failed = record(result("fail"), seen=trail(), out="file/evidence")
    assert (failed.verdict, failed.evidence) == ("fail", None)
    assert "could not write evidence" in caplog.text


def test_no_folder_is_seen_until_it_is_whole_and_an_interrupt_leaves_none(home, monkeypatch):
    def interrupted(_):
        seen_meanwhile.extend(path.name for path in (home / "evidence").iterdir())
        raise KeyboardInterrupt

    seen_meanwhile = []
    monkeypatch.setattr(evidence_writer, "raw_png", interrupted)
    with pytest.raises(KeyboardInterrupt):
        record(result("fail"), seen=trail())
    assert [(name[0], Path(name).suffix) for name in seen_meanwhile] == [(".", ".partial")]
    assert list((home / "evidence").iterdir()) == []


def test_a_claim_cannot_choose_where_its_evidence_goes(home):
    failed = record(result("fail", "../../导航/" + "x" * 500), seen=trail())
    assert Path(failed.evidence).parent == home / "evidence"


def aged(days, **settings):
    at = time.time() - days * DAY_S
    return Path(record(result("fail"), seen=trail(), at=at, **settings).evidence)


def test_pruning_by_age_spares_the_young_the_renamed_and_the_history():
    old, renamed, young = aged(40), aged(41), aged(1)
    renamed = renamed.rename(renamed.with_name("bug-1207"))
    assert str(old) in command("evidence", "prune", "--older-than", "30d", "--dry-run").out
    assert old.exists()
    assert "Removed 1 item" in command("evidence", "prune", "--older-than", "30d").out
    assert [path.exists() for path in (old, renamed, young)] == [False, True, True]
    assert "3 results" in command("history", "--since", "50d").out


def test_pruning_by_size_takes_the_oldest_and_only_what_is_evidence():
    folders = [aged(days, out="out") for days in (3, 1, 2)]
    (notes := Path("out/20200101-000000-notes-abcdef")).mkdir()
    size = sum(path.stat().st_size for path in folders[0].iterdir())
    command("evidence", "prune", "--max-size", f"{int(2.5 * size)}B", "--out", "out")
    assert [path.exists() for path in (*folders, notes)] == [False, True, True, True]


def test_pruning_removes_what_a_killed_writer_left_but_not_what_is_being_written(home):
    left, busy = (home / f"evidence/.20260101-000000-fail-00000{n}.partial" for n in "01")
    left.mkdir(parents=True)
    busy.mkdir()
    os.utime(left, (0, 0))
    command("evidence", "prune", "--max-size", "1GB")
    assert (left.exists(), busy.exists()) == (False, True)


def test_pruning_needs_a_limit():
    assert command("evidence", "prune").code == 2
