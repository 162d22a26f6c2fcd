import numpy as np
import pytest

from device_agent._frames.settle.settler import Settler, SettleState
from device_agent._profiles import Settle
from device_agent_protos.geometry import Box
from tests.support import sequences

PANE = Box(480, 104, 960, 544)


def settle(at, capture_s=0.08, masks=(), settings=None):
    """When the screen first stops counting as in motion, and what is known of it then."""
    settler = Settler(settings or Settle())
    for index in range(200):
        stillness = settler.feed(at(index * capture_s), index * capture_s, masks)
        if stillness.state is not SettleState.MOVING:
            return index * capture_s, stillness
    pytest.fail("the settler never came to an outcome")


@pytest.mark.parametrize(("capture_s", "expected_s"), [(0.02, 0.3), (0.08, 0.32), (0.5, 0.5)])
def test_the_quiet_period_is_measured_in_time_and_not_in_frames(capture_s, expected_s):
    at_s, stillness = settle(lambda _: sequences.page(1), capture_s)
    assert (at_s, stillness.state) == (pytest.approx(expected_s), SettleState.SETTLED)


@pytest.mark.parametrize("capture_s", [0.1, 0.5])
@pytest.mark.parametrize("kind", sequences.TRANSITIONS)
def test_a_transition_beside_a_spinner_is_waited_out(kind, capture_s):
    run = sequences.transition(kind, 1.8, "ease-out", "spinner")
    at_s, stillness = settle(run.at, capture_s)
    assert at_s >= run.ends_s
    assert stillness.state is SettleState.LIVE


@pytest.mark.parametrize("endless", ["spinner", "speed", "progress_bar"])
def test_an_endless_animation_is_learnt_as_live_and_nothing_else_is(endless):
    at_s, stillness = settle(sequences.at_rest(endless).at)
    assert stillness.state is SettleState.LIVE
    assert at_s < 1.3
    (box,) = stillness.grid.boxes(stillness.live)
    assert box.intersection(sequences.CORNER) == box


@pytest.mark.parametrize("run", [sequences.video(PANE), sequences.moving_map(PANE)])
def test_a_video_or_a_map_is_live_but_takes_longer_to_prove_it(run):
    at_s, stillness = settle(run.at, 0.2)
    assert stillness.state is SettleState.LIVE
    assert 2.5 < at_s < 4


@pytest.mark.parametrize(
    "run",
    [
        sequences.transition("scroll", 12, seed=5),
        sequences.transition("fade", 7),
        sequences.video(Box(0, 0, 960, 544)),
    ],
    ids=lambda run: run.name,
)
def test_a_scroll_a_fade_or_a_whole_screen_in_motion_never_becomes_live(run):
    assert settle(run.at, 0.2)[1].state is SettleState.NEVER


def test_a_profiles_mask_is_live_from_the_first_frame():
    at_s, stillness = settle(sequences.at_rest("spinner").at, masks=[sequences.CORNER])
    assert (at_s, stillness.state) == (pytest.approx(0.32), SettleState.LIVE)


def test_a_cameras_noise_is_no_motion():
    rng, page = np.random.default_rng(0), sequences.page(1)

    def noisy(_):
        return np.clip(page + rng.normal(0, 4, page.shape), 0, 255).astype(np.uint8)

    camera = Settle(pixel_threshold=28, min_changed_pixels=12)
    assert settle(noisy, settings=camera)[1].state is SettleState.SETTLED


def test_a_rotation_starts_the_quiet_period_again():
    page = sequences.page(1)
    at_s, _ = settle(lambda t: page if t < 0.2 else np.ascontiguousarray(np.rot90(page)))
    assert at_s >= 0.5


@pytest.mark.parametrize(("endless", "blinks"), [("cursor", True), ("spinner", False)])
def test_going_back_and_forth_is_told_from_other_motion(endless, blinks):
    settler, run = Settler(Settle()), sequences.at_rest(endless)
    stillness = [settler.feed(run.at(i / 10), i / 10) for i in range(16)][-1]
    assert stillness.blinking.any() == blinks


def test_a_cursor_does_not_hold_up_the_rest():
    run = sequences.at_rest("cursor")
    assert settle(lambda t: run.at(t + 0.4), 0.2)[0] == pytest.approx(0.4)


@pytest.mark.parametrize("tail_px", [3, 200], ids=["needle", "progress"])
def test_a_thin_edge_that_advances_is_no_cursor(tail_px):
    def at(t):
        pixels, right = np.zeros((240, 480, 3), np.uint8), 300 + round(min(t, 0.6) * 15)
        pixels[100:132, max(250, right - tail_px) : right] = 255
        return pixels

    assert settle(at, 0.2)[0] > 0.8


def titled(title, page, seconds):
    """A page whose title stands just under a clock."""
    pixels = sequences.page(1).copy()
    pixels[160:] = sequences.page(page)[160:]
    sequences.write(pixels, f"9:{seconds:02}", 32, 40)
    sequences.write(pixels, title, 32, 88)
    return pixels


def test_a_title_that_changes_beside_a_live_clock_does_not_join_it():
    settler = Settler(Settle())
    for i in range(42):
        stillness = settler.feed(titled("Media" if i < 41 else "Phone", 1, i // 10), i / 10)
    assert [box.bottom for box in stillness.grid.boxes(stillness.live)] == [48]
    assert stillness.state is SettleState.MOVING


def test_a_title_that_changed_with_its_page_is_not_learnt_from_the_clock_above_it():
    settler, titles = Settler(Settle()), ["Media", "Phone", "Sound", "Doors"]
    for i in range(8):
        step = min(i, 3)
        stillness = settler.feed(titled(titles[step], step, (i + 3) // 4), i / 4)
    assert not (stillness.live & stillness.grid.covering([Box(0, 64, 400, 112)])).any()


def test_the_digits_of_a_clock_that_seldom_change_are_live_with_the_rest():
    settler = Settler(Settle())
    for i in range(50, 101):
        stillness = settler.feed(titled("Media", 1, i // 10), i / 10)
    assert stillness.state is SettleState.LIVE
