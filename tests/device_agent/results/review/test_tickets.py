from pathlib import Path

import cv2
import numpy as np
import pytest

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


def test_repeats_join_even_through_camera_noise_but_another_screen_or_claim_does_not():
    noisy = drawn() + np.random.default_rng(0).integers(0, 2, (240, 400, 3), np.uint8) * (
        drawn() < 255
    )
    seen = [(doubt(), drawn()), (doubt(), noisy), (doubt(), drawn("Map")), (doubt("x"), drawn())]
    assert [record(one, seen=trail(look(pixels))).ticket for one, pixels in seen] == [1, 1, 2, 3]
    assert listed("repeats") == [(1,), (0,), (0,)]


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
