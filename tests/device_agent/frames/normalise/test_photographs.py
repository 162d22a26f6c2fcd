"""Every photograph here comes from a simulated camera."""

import cv2
import numpy as np
import pytest

from device_agent._core.errors import UsageError
from device_agent._core.source import CAMERA, PICTURE_FILE, Frame
from device_agent._frames.normalise import Normaliser
from device_agent._frames.normalise.corners import find_corners
from device_agent._frames.normalise.layout import flat
from device_agent._frames.normalise.recognition import is_photograph
from device_agent._profiles import Profile
from device_agent_protos.geometry import Box, map_point
from tests.support.photographs import Conditions, photograph
from tests.support.profiles import view_of
from tests.support.settings_page import settings_page

DARK, LIGHT = (settings_page(light=light).pixels for light in (False, True))
PAGES = pytest.mark.parametrize("page", [DARK, LIGHT], ids=["dark", "light"])
SIZE = [960, 540]


def calibrated(shot, **camera):
    camera |= {"corners": shot.corners.tolist(), "size": shot.pixels.shape[1::-1]}
    return {"screen": {"size": SIZE}, "camera": camera}


def likeness(pixels, page):
    one, other = (cv2.resize(p, (240, 135), interpolation=cv2.INTER_AREA) for p in (pixels, page))
    return np.corrcoef(one.ravel(), other.ravel())[0, 1]


def covered(view):
    mask = np.zeros(view.pixels.shape[:2], bool)
    for box in view.unreadable:
        mask[box.slices] = True
    return mask


def jpeg(pixels, quality):
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1)


@PAGES
def test_a_screenshot_is_no_photograph_even_compressed_scaled_or_over_a_wallpaper(page):
    wallpaper = photograph(page, seed=3).pixels[:540, :960].copy()
    wallpaper[:84] = page[:84]
    scaled = cv2.resize(page, None, fx=0.77, fy=0.77, interpolation=cv2.INTER_AREA)
    kinds = (page, jpeg(page, 40), jpeg(scaled, 75), wallpaper, page * 0, page[:20, :20])
    assert [is_photograph(pixels) for pixels in kinds] == [False] * len(kinds)


@PAGES
@pytest.mark.parametrize("seed", range(3))
def test_a_photograph_is_recognised_and_its_corners_are_found(page, seed):
    shot = photograph(page, Conditions(tilt_degrees=3 + 3 * seed), seed=seed)
    assert is_photograph(shot.pixels)
    assert np.abs(find_corners(shot.pixels) - shot.corners).max() < 3


def test_a_dialog_is_not_taken_for_the_display():
    page = DARK.copy()
    page[90:470, 300:900] = 200
    assert find_corners(photograph(page).pixels[130:560, 130:1030]) is None


@PAGES
def test_glare_and_uneven_light_are_taken_out(page):
    shot = photograph(page, Conditions(veil=150, vignette=0.5), seed=2)
    plain = view_of(
        shot.pixels, CAMERA, **calibrated(shot), glare={"remove_veil": False, "even_light": False}
    )
    restored = view_of(shot.pixels, CAMERA, **calibrated(shot))
    assert 1 - likeness(restored.pixels, page) < (1 - likeness(plain.pixels, page)) / 3
    assert abs(np.median(restored.pixels) - np.median(page)) < 25
    assert restored.unreadable == ()


def test_faint_text_is_still_there_after_restoring():
    canvas = settings_page()
    box = canvas.text("Unavailable", 420, 250, size=30, colour="#363b44")
    shot = photograph(canvas.pixels, Conditions(noise=1))
    grey = view_of(shot.pixels, CAMERA, **calibrated(shot)).pixels[box.slices].mean(axis=2)
    ink = canvas.pixels[box.slices][:, :, 1] > 50
    assert grey[ink].mean() - np.median(grey[~ink]) > 15


@pytest.mark.parametrize("seed", range(4))
def test_a_box_in_a_restored_photograph_maps_back_to_the_photographs_pixels(seed):
    x, y = np.random.default_rng(seed).integers((400, 100), (700, 480))
    page = DARK.copy()
    page[y - 8 : y + 8, x - 8 : x + 8] = (0, 0, 255)
    shot = photograph(page, seed=seed)
    view = view_of(shot.pixels, PICTURE_FILE)
    rows, columns = np.nonzero(view.pixels[:, :, 2].astype(int) - view.pixels[:, :, 0] > 90)
    found = map_point(view.to_device, columns.mean() + 0.5, rows.mean() + 0.5)
    assert found == pytest.approx(map_point(flat(shot.from_screen), x, y), abs=1.5)


@pytest.mark.parametrize("trim", [False, True])
def test_a_screen_with_no_outline_is_levelled_by_its_text_whatever_the_trim_does(trim):
    page = np.where(DARK.max(axis=2, keepdims=True) > 70, DARK, 0).astype(np.uint8)
    page = cv2.copyMakeBorder(page, 200, 0, 0, 0, cv2.BORDER_CONSTANT)
    shot = photograph(page, Conditions(tilt_degrees=9, bezel=0, surround=8), seed=1)
    for top in range(20, 200, 30) if trim else ():
        cv2.line(shot.pixels, (0, top), (2000, top + 60), (230, 230, 230), 6, cv2.LINE_AA)
    view = view_of(shot.pixels, CAMERA)
    ends = [map_point(flat(shot.from_screen), x, 450) for x in (40, 900)]
    (left, left_y), (right, right_y) = (map_point(view.from_device, *end) for end in ends)
    assert abs(ends[1][1] - ends[0][1]) > 50
    assert abs(right_y - left_y) < 0.015 * (right - left)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_blown_out_is_marked_and_the_rest_is_not(seed):
    across, down = np.random.default_rng(seed).uniform(0.1, 0.9, 2)
    shot = photograph(DARK, Conditions(hot_spot=(across, down, 0.12)), seed=seed)
    marked = covered(view_of(shot.pixels, CAMERA, **calibrated(shot)))
    seen = cv2.warpPerspective(shot.pixels, np.linalg.inv(shot.from_screen), SIZE)
    clipped = cv2.blur(seen.min(axis=2), (5, 5)) >= 250
    assert marked[clipped].all()
    assert 0 < marked.sum() < 2.2 * clipped.sum()


def test_a_part_of_the_screen_outside_the_frame_is_unreadable():
    shot = photograph(DARK)
    tables = {"screen": {"size": SIZE}, "camera": {"corners": shot.corners.tolist()}}
    marked = covered(view_of(shot.pixels[:, :800], CAMERA, **tables))
    assert marked[:, 800:].all()
    assert not marked[:, :600].any()


def test_a_given_lens_is_undone():
    shot = photograph(DARK, Conditions(veil=0, vignette=0))
    height, width = shot.pixels.shape[:2]
    matrix = np.array([[900, 0, width / 2], [0, 900, height / 2], [0, 0, 1]])
    terms = np.array([-0.2, 0, 0, 0])
    grid = np.mgrid[:height, :width][::-1].reshape(2, -1).T.astype(np.float32)
    ideal = cv2.undistortImagePoints(grid[:, None], matrix, terms).reshape(height, width, 2)
    surround = shot.pixels[:20].mean(axis=(0, 1))
    bent = cv2.remap(shot.pixels, ideal, None, cv2.INTER_LINEAR, borderValue=surround)
    rays = np.c_[shot.corners, np.ones(4)] @ np.linalg.inv(matrix).T
    corners = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), matrix, terms)[0][:, 0].tolist()
    lens = {"focal_px": [900, 900], "centre_px": matrix[:2, 2].tolist(), "distortion": [*terms]}
    for camera in ({"corners": corners, "lens": lens}, {"lens": lens}):
        view = view_of(bent, CAMERA, screen={"size": SIZE}, camera=camera)
        assert likeness(view.pixels, DARK) > 0.97
    assert likeness(view_of(bent, CAMERA, camera={"corners": corners}).pixels, DARK) < 0.8


@pytest.mark.parametrize(
    ("page", "variant", "kept"), [(DARK, "auto", 0), (LIGHT, "auto", 2), (DARK, "day", 2)]
)
def test_the_night_tone_is_for_dark_pictures_unless_the_profile_says(page, variant, kept):
    colour = {"variant": variant, "day": {"gain": [1, 0.1, 0.1]}, "night": {"gain": [0.1, 0.1, 1]}}
    shot = photograph(page, Conditions(veil=20))
    view = view_of(shot.pixels, CAMERA, **calibrated(shot), colour=colour)
    assert view.pixels.mean(axis=(0, 1)).argmax() == kept


@pytest.mark.parametrize("seed", range(3))
def test_a_redaction_covers_its_area_of_the_screen_in_a_cameras_picture(seed):
    secret, page = Box(400, 200, 700, 260), DARK.copy()
    page[secret.slices] = (0, 0, 255)
    shot = photograph(page, seed=seed)

    def red(view):
        return np.count_nonzero(view.pixels[:, :, 2].astype(int) - view.pixels[:, :, 0] > 60)

    assert red(view_of(shot.pixels, CAMERA, **calibrated(shot))) > 0.9 * secret.area
    assert red(view_of(shot.pixels, CAMERA, **calibrated(shot), redact={"a": list(secret)})) == 0


def test_an_uncalibrated_camera_is_refused_where_the_profile_redacts():
    with pytest.raises(UsageError, match="run device_agent profile calibrate"):
        view_of(photograph(DARK).pixels, PICTURE_FILE, redact={"a": [0, 0, 9, 9]})


def test_a_frame_of_another_shape_than_was_calibrated_is_refused():
    shot = photograph(DARK)
    with pytest.raises(UsageError, match=r"camera\.size: it was calibrated at"):
        view_of(shot.pixels[:, :800], CAMERA, **calibrated(shot))


def test_the_pose_holds_through_noise_and_follows_a_camera_that_moves():
    normaliser = Normaliser(Profile(), CAMERA)
    first, second = (photograph(DARK, noise_seed=n).pixels for n in (1, 2))
    moved = np.roll(first, 30, axis=1)
    views = [normaliser.view(Frame(pixels, 0.0)) for pixels in (first, second, moved)]
    assert views[0].to_device == views[1].to_device
    assert likeness(views[2].pixels, DARK) > 0.93
