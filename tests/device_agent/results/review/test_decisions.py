import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from device_agent._results.review.tickets import Tickets
from device_agent._results.store.database import Database
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.providers import ProviderServer, says
from tests.support.records import (
    attempt,
    by_model,
    command,
    doubt,
    drawn,
    look,
    record,
    result,
    trail,
)
from tests.support.screens import Canvas

CLOCK, WHOLE = Box(320, 0, 400, 40), Box(0, 0, 400, 240)
DAY_S = 86_400


def decide(verb, *arguments, about=None, seen=None):
    number = record(doubt() if about is None else about, seen=seen or trail()).ticket
    assert command("review", verb, number, *arguments).code == 0


def verdict_on(seen=None, **options):
    return record(doubt(), seen=seen or trail(), **options).verdict


@pytest.mark.parametrize(("verb", "verdict"), [("confirm", "pass"), ("reject", "fail")])
def test_a_decision_answers_the_same_claim_on_the_same_pixels(verb, verdict):
    decide(verb, "--by", "qa", "--note", "checked on the bench")
    answered = record(doubt(), seen=trail())
    assert (answered.verdict, answered.decided_by, answered.cause) == (verdict, "human", None)
    assert answered.reason.endswith("by qa in ticket 1: checked on the bench")
    assert command("review", "--json").objects == []


def test_one_changed_pixel_or_another_claim_region_or_context_needs_a_new_decision():
    decide("confirm")
    changed = drawn()
    changed[200, 200, 0] += 1
    others = (
        trail(look(changed)),
        trail(request=JudgeRequest(region=CLOCK.to_wire())),
        trail(request=JudgeRequest(cloud={"context": "night mode"})),
        trail(over_time=True),
    )
    assert [verdict_on(other) for other in others] == ["inconclusive"] * 4
    assert record(doubt("the radio is off"), seen=trail()).verdict == "inconclusive"


@pytest.mark.parametrize("ignored", ["masked", "live"])
def test_masked_and_live_regions_may_differ(ignored):
    decide("confirm", seen=trail(look(**{ignored: (CLOCK,)})))
    assert verdict_on(trail(look(drawn(clock="11:47")))) == "pass"
    assert verdict_on(trail(look(drawn("Map"), **{ignored: (WHOLE,)}))) == "inconclusive"


def test_a_masked_region_that_the_claim_is_about_must_not_differ():
    decide("confirm", about=doubt(boxes=(CLOCK,)), seen=trail(look(masked=(CLOCK,))))
    assert verdict_on(trail(look(drawn(clock="11:47"), masked=(CLOCK,)))) == "inconclusive"


@pytest.mark.parametrize("ignored", ["masked", "live"])
def test_a_region_that_the_claim_is_limited_to_must_not_differ(ignored):
    within = JudgeRequest(region=CLOCK.to_wire())
    decide("confirm", seen=trail(look(**{ignored: (CLOCK,)}), request=within))
    assert verdict_on(trail(look(drawn(clock="11:47")), request=within)) == "inconclusive"


def test_a_screen_that_moved_all_over_does_not_match_every_screen():
    decide("confirm", seen=trail(look(live=(WHOLE,))))
    assert verdict_on(trail(look(drawn("Map"), live=(WHOLE,)))) == "inconclusive"


@pytest.mark.parametrize("cause", ["redacted", "protected_screen"])
def test_a_picture_that_hides_the_subject_answers_no_later_run(cause):
    decide("confirm", about=doubt(cause=cause))
    assert verdict_on() == "inconclusive"


def test_a_confirmation_overrules_a_model_but_not_what_was_read_from_the_screen():
    decide("confirm")
    assert record(by_model(attempt("fail")), seen=trail()).verdict == "pass"
    assert record(result("fail", decided_by="hierarchy"), seen=trail()).verdict == "fail"


@pytest.mark.parametrize(("arguments", "days"), [((), 30), (("--expires", "2d"), 2)])
def test_a_decision_expires(arguments, days):
    decide("confirm", *arguments)
    later = [verdict_on(at=time.time() + (days + more) * DAY_S) for more in (-0.5, 0.5)]
    assert later == ["pass", "inconclusive"]


def test_a_decision_is_changed_only_by_undoing_it():
    decide("confirm")
    assert "already confirmed" in command("review", "reject", 1).err
    command("review", "undo", 1)
    assert verdict_on() == "inconclusive"
    command("review", "reject", 1)
    assert verdict_on() == "fail"


def test_an_expired_decision_is_shown_as_expired(home):
    record(doubt(), seen=trail())
    with Database(home) as database:
        Tickets(database).settle(1, "confirmed", by="qa", expire_days=0)
    assert command("review", "show", 1).out.startswith("Ticket 1, expired")
    assert command("review", "show", 1, "--json").objects[0]["expired"]


def open_twins():
    """Two tickets whose pictures differ only where one of them saw the clock move."""
    record(doubt(), seen=trail(look(drawn(clock="11:47"))))
    record(doubt(), seen=trail(look(live=(CLOCK,))))


@pytest.mark.parametrize("verb", ["confirm", "reject"])
def test_after_an_undo_the_claim_does_not_pass_through_a_twin_ticket(verb):
    open_twins()
    decide("confirm", seen=trail(look(drawn("Map"))))
    command("review", "confirm", 2)
    command("review", verb, 1)
    assert "So is ticket 2" in command("review", "undo", 1).out
    assert verdict_on(trail(look(drawn(clock="11:47")))) == "inconclusive"
    assert verdict_on(trail(look(drawn("Map")))) == "pass"


def test_an_undo_does_not_overrule_a_colleague_who_confirmed_a_twin_later():
    open_twins()
    command("review", "confirm", 1, "--by", "qa")
    command("review", "confirm", 2, "--by", "design")
    ended = command("review", "undo", 1)
    assert (ended.code, "design has since confirmed" in ended.err) == (2, True)
    assert command("review", "--json").objects == []


def test_a_waiting_run_takes_the_decision_when_it_comes(home):
    with ThreadPoolExecutor() as pool, Database(home) as database:
        waiting = pool.submit(record, doubt(), seen=trail(), review_wait=120)
        while not Tickets(database).open() and not waiting.done():
            time.sleep(0.02)
        command("review", "confirm", 1)
        assert (waiting.result().verdict, waiting.result().decided_by) == ("pass", "human")


def test_a_wait_ends_inconclusive_with_the_ticket_open(caplog):
    assert verdict_on(review_wait=0.1) == "inconclusive"
    assert "device_agent review show 1" in caplog.text
    assert [ticket["status"] for ticket in command("review", "--json").objects] == ["open"]


def test_a_doubt_goes_from_assert_through_review_to_a_pass_and_an_eval_case(sidecar_address):
    canvas = Canvas()
    canvas.text("Radio", 60, 60, size=32)
    canvas.image.save("screen.png")
    asking = ("assert", "界面很高级", "it looks broken", "--image", "screen.png", "--json")
    assert command(*asking).code == 3
    command("review", "confirm", 1)
    command("review", "reject", 2)
    answers = [(one["verdict"], one["decided_by"]) for one in command(*asking).objects]
    assert answers == [("pass", "human"), ("fail", "human")]

    assert "Wrote 2 cases" in command("review", "export", "labels/cases.jsonl").out
    evaluated = command("eval", "labels/cases.jsonl", "--local-only", "--json")
    assert (evaluated.code, evaluated.objects[0]["claim"]) == (0, "界面很高级")
    assert '"expected": "fail"' in Path("labels/cases.jsonl").read_text("utf-8").splitlines()[1]


def test_no_model_is_paid_for_a_claim_that_a_person_has_decided(monkeypatch):
    Image.fromarray(drawn()[:, :, ::-1]).save("screen.png")
    asking = ("--image", "screen.png", "--context", "night", "--json")
    with ProviderServer(says("fail")) as provider:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        decide("confirm", seen=trail(request=JudgeRequest(cloud={"context": "night"})))
        ended = command("assert", "it is calm", "the radio plays", *asking, "--model", "openai:m")
    assert [one["decided_by"] for one in ended.objects] == ["cloud", "human"]
    assert ["radio" in request.text for request in provider.requests] == [False]


def test_an_export_replaces_an_earlier_one_but_no_other_file():
    decide("confirm")
    assert [command("review", "export", "mine.jsonl").code for _ in range(2)] == [0, 0]
    Path("theirs.jsonl").write_text("{}")
    assert command("review", "export", "theirs.jsonl").code == 2
    assert Path("theirs.jsonl").read_text() == "{}"
