"""What one check learns of a screen serves the next, until an input or a change outdates it."""

import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from device_agent._checking import timeline
from device_agent._checking.overlap import second_capture_at_s
from device_agent._core.source import FRAMEBUFFER, Frame
from device_agent_protos.clock import Deadline
from tests.support import sequences
from tests.support.timed import Rig, drawn

DARK, LIT = drawn(0), drawn(1)


def took_s(rig, claim, **options):
    began_s = rig.clock.now()
    assert rig.check(claim, **options)
    return rig.clock.now() - began_s


def test_an_unchanged_screen_is_neither_settled_nor_dumped_again():
    rig = Rig(lambda t: LIT)
    assert took_s(rig, "lamp") >= 0.3
    assert (took_s(rig, "lamp"), rig.dumps) == (0, 1)
    assert took_s(rig.tap(), "lamp") >= 1
    assert rig.dumps == 2


def test_a_live_region_is_learnt_once():
    video = sequences.video(sequences.Box(480, 204, 960, 544))
    rig = Rig(lambda t: drawn(t > 0.1, video.at(rig.clock.now())))
    assert took_s(rig, "lamp or not") > 2.8
    assert took_s(rig.tap(), "lamp") < 0.7


def test_a_page_that_slides_over_a_live_region_is_waited_for():
    video = sequences.video(sequences.Box(0, 104, 960, 544))
    slide = sequences.transition("slide", 2)
    rig = Rig(lambda t: drawn(1, slide.at(t) if t > 0 else video.at(rig.clock.now())))
    assert took_s(rig.tap(), "lamp") > 2


def test_a_value_that_each_tap_changes_does_not_become_a_live_region():
    rig = Rig(lambda t: drawn(taps % 2 == (t > 0.1)))
    for taps in range(6):  # noqa: B007
        rig.tap()
    rig.check("lamp or not")
    assert not rig.checker.timeline.latest.stillness.live.any()


def test_a_change_during_a_long_pause_is_waited_for():
    rig = Rig(lambda t: LIT if rig.clock.now() > 60.15 else drawn(rig.clock.now() > 50 and 0.1))
    rig.check("lamp or not")
    rig.clock.seconds = 60
    assert rig.check("lamp")


def test_watching_already_done_counts_toward_an_absence():
    rig = Rig(lambda t: DARK)
    assert 2 <= took_s(rig, "no lamp") < 2.2
    assert took_s(rig, "no lamp") == 0


def test_watching_from_before_an_action_or_a_pause_does_not_count():
    rig = Rig(lambda t: DARK)
    rig.check("no lamp")
    assert took_s(rig.tap(), "no lamp") >= 2
    rig.checker.timeline.inputs.doubt_until(rig.clock.now())
    assert took_s(rig, "no lamp") >= 2
    rig.clock.sleep(1)
    assert took_s(rig, "no lamp") >= 2


def test_the_oldest_looks_give_way_and_equal_frames_cost_nothing(monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_BYTES", 5 * DARK.nbytes)
    rig = Rig(lambda t: drawn(min(rig.captures, 20) / 20))
    record, look, counts = rig.checker.timeline, None, []
    for _ in range(40):
        (look,) = record.after(look, Deadline.after(1, rig.clock))
        counts.append(len(record.recent(0).looks))
    assert (counts[20], counts[-1]) == (5, 24)


def test_a_capture_from_before_an_input_holds_up_no_reader_and_keeps_its_place():
    began, overtaken = [], threading.Semaphore(0)
    rig = Rig(lambda t: DARK)
    rig.traits = FRAMEBUFFER
    record = rig.checker.timeline

    def grab(deadline):
        began.append(at_s := rig.clock.now())
        if len(began) == 1:
            assert overtaken.acquire(timeout=20)
        overtaken.release()
        return Frame(DARK, at_s)

    rig.grab, deadline = grab, Deadline.after(60, rig.clock)
    with ThreadPoolExecutor() as pool:
        early = pool.submit(record.after, None, deadline)
        while not began:
            time.sleep(0.001)
        with record.inputs.sending("the tap"):
            rig.clock.sleep(1)
        assert record.current(deadline).number == 1
        assert early.result()[0].at_s == began[0] < began[1]


def test_a_second_capture_starts_only_where_the_first_just_misses_the_quiet_period():
    def starts_s(capture_s):
        rig = Rig(lambda t: DARK, capture_s)
        look = rig.checker.timeline.current(Deadline.after(60, rig.clock))
        return second_capture_at_s(look.latest_s, None, look) - look.at_s

    assert starts_s(0.24) == pytest.approx(0.3)
    assert starts_s(0.08) == starts_s(0.15) == starts_s(0.4) == math.inf
