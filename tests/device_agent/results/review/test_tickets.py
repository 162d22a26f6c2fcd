from pathlib import Path

import cv2
import numpy as np
import pytest

from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.records import (
    CONTROLS,
    attempt,
    by_model,
    command,
    configure,
    doubt,
    drawn,
    look,
    record,
    result,
    trail,
)


def listed(*fields, arguments=()):
    tickets = command("review", "list", "--json", *arguments).objects
    return [tuple(ticket[field] for field in fields) for ticket in tickets]


@pytest.mark.parametrize(
    ("outcome", "opened"),
    [
        (doubt(), [("question",)]),
        (by_model(attempt("error", "outage"), attempt("error", "outage")), [("question",)]),
        (result("fail", "tap Radio", "target_not_found", kind="action"), [("recovery",)]),
        (result("pass"), []),
        (result("fail"), []),
        (result("error", cause="bad_input"), []),
    ],
)
def test_doubt_and_exhausted_retries_or_recovery_open_a_ticket(outcome, opened):
    record(outcome, seen=trail())
    assert listed("kind") == opened


def noisy(pixels, seed):
    noise = np.random.default_rng(seed).normal(0, 4, pixels.shape)
    return (pixels + noise).clip(0, 255).astype(np.uint8)


def tickets_on(*screens, about=None, **view):
    about = doubt() if about is None else about
    return [record(about, seen=trail(look(pixels, **view))).ticket for pixels in screens]


def test_a_repeat_joins_its_ticket_but_another_screen_or_claim_does_not():
    assert tickets_on(drawn(), drawn(), drawn("Map"), drawn(clock="10:08")) == [1, 1, 2, 3]
    assert tickets_on(drawn(), about=doubt("x")) == [4]
    assert listed("repeats") == [(1,), (0,), (0,), (0,)]


def test_camera_noise_joins_a_ticket_and_one_changed_digit_does_not():
    frames = noisy(drawn(), 1), noisy(drawn(), 2), noisy(drawn(clock="10:08"), 3)
    assert tickets_on(*frames, photographed=True) == [1, 1, 2]


def test_an_action_that_gives_up_on_another_screen_gets_its_own_ticket():
    missed = result("fail", "tap Radio", "target_not_found", kind="action")
    assert tickets_on(drawn(), drawn(clock="10:08"), drawn("Map"), about=missed) == [1, 1, 2]


def test_no_result_joins_a_ticket_that_shows_what_is_now_redacted():
    clock = (Box(320, 0, 400, 40),)
    assert tickets_on(drawn(), masked=clock) == [1]
    assert tickets_on(drawn(clock=""), masked=clock, redacted=clock) == [2]


@pytest.mark.parametrize("cause", ["deadline", "sidecar_unavailable"])
def test_claims_that_were_never_judged_are_one_ticket(cause):
    record(*(result("error", f"claim {n}", cause) for n in range(5)), seen=trail())
    assert listed("kind", "repeats") == [("breakage", 4)]


def test_a_dying_device_is_one_ticket_whatever_the_steps_and_causes():
    def lost(title, cause, device="unit", reason=""):
        return result("error", title, cause, kind="action", device=device, reason=reason)

    record(lost("tap A", "outcome_unknown"), seen=trail())
    record(
        lost("tap B", "deadline", reason="unit: did not answer in time"),
        lost("key back", "device_offline", "unit display 2"),
        result("error", "it plays", "no_device", device="unit"),
        lost("tap A", "no_device", "another"),
        lost("host power on", "deadline", reason="power did not end in time"),
    )
    assert listed("kind", "repeats") == [("breakage", 3), ("breakage", 0), ("recovery", 0)]


def test_a_dead_device_is_one_ticket_that_can_only_be_closed():
    lost = [result("error", f"claim {n}", "link_lost", device="unit") for n in range(5)]
    record(*lost)
    assert listed("kind", "repeats") == [("breakage", 4)]
    assert "cannot be decided from a picture" in command("review", "confirm", 1).err
    assert command("review", "close", 1).code == 0
    assert record(lost[0]).ticket == 2


def test_a_ticket_has_a_priority_an_assignee_and_its_report():
    configure('[review]\nassignee = "bench"\nassignees = { "*BRAKE*" = "safety" }')
    record(doubt("it feels premium", cause="unparsed_claim"), doubt(), seen=trail(), run_id="night")
    record(doubt("the brake lamp is lit"), seen=trail(request=JudgeRequest(critical=True)))
    assert listed("id", "priority", "assignee") == [
        (3, "high", "safety"),
        (2, "normal", "bench"),
        (1, "low", "bench"),
    ]
    assert "device_agent report night" in command("review", "show", 1).out
    command("review", "assign", 1, "design", "--priority", "high")
    assert listed("id", "priority", arguments=["--assignee", "Design"]) == [(1, "high")]


def test_a_ticket_keeps_its_picture_when_evidence_is_pruned():
    folder = Path(record(doubt(), seen=trail()).evidence)
    command("evidence", "prune", "--max-size", "0B")
    command("review", "show", 1, "--picture", "ticket.png")
    assert (folder.exists(), np.array_equal(cv2.imread("ticket.png"), drawn())) == (False, True)


def test_tickets_share_one_copy_of_a_picture_which_pruning_frees_once_all_are_closed(home):
    def size_after(*arguments):
        assert command(*arguments).code == 0
        return (home / "history.sqlite3").stat().st_size

    record(result("pass"))
    empty, prune = size_after("history"), ("evidence", "prune", "--max-size", "0B")
    pixels = np.random.default_rng(0).integers(0, 256, (400, 400, 3), np.uint8)
    record(*(doubt(f"claim {n}") for n in range(4)), seen=trail(look(pixels)), evidence="none")
    command("review", "close", 1, 2, 3)
    assert 1 < (size_after(*prune) - empty) / pixels.size < 1.2
    command("review", "close", 4)
    assert size_after(*prune) - empty < pixels.size / 5
    command("review", "undo", 4)
    assert "its picture was pruned" in command("review", "confirm", 4).err


def test_tickets_can_be_switched_off():
    configure("[review]\ntickets = false")
    assert record(doubt(), seen=trail()).ticket is None


def test_a_reply_cannot_drive_the_terminal():
    record(by_model(attempt("inconclusive", reply=CONTROLS), claim=CONTROLS), seen=trail())
    for arguments in ([], ["show", 1], ["confirm", 1]):
        assert r"\x1b[2J\x00\u202e" in (out := command("review", *arguments).out)
        assert not set(out) & {"\x1b", "\x00", "\u202e"}


@pytest.mark.parametrize("number", [2, 0, 10**30])
def test_one_wrong_number_decides_none_of_the_others(number):
    record(doubt(), seen=trail())
    ended = command("review", "confirm", 1, number)
    assert (ended.code, ended.err) == (2, f"error: there is no ticket {number}\n")
    assert listed("status") == [("open",)]
