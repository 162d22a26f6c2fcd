import random

import numpy as np
import pytest

from device_agent._core.errors import UsageError
from device_agent._core.source import FRAMEBUFFER, PICTURE_FILE, Frame, Hierarchy, Node
from device_agent._frames.normalise import Normaliser
from device_agent._profiles import Profile
from device_agent_protos.geometry import Box
from tests.support.profiles import view_of

SIZES = [(800, 480), (1920, 720), (1080, 2400), (3840, 2160), (10080, 298), (333, 777)]


def box_within(outer, rng, least=24):
    left, top = (rng.randint(outer[i], outer[i + 2] - least) for i in (0, 1))
    right, bottom = rng.randint(left + least, outer.right), rng.randint(top + least, outer.bottom)
    return Box(left, top, right, bottom)


def any_screen(seed):
    rng = random.Random(seed)
    width, height = SIZES[seed % len(SIZES)]
    crop = box_within(Box(0, 0, width, height), rng, least=250)
    screen = {
        "crop": list(crop),
        "rotate": rng.choice([0, 90, 180, 270]),
        "working_short_side": rng.choice([240, 480, 2160]),
    }
    return rng, np.zeros((height, width, 3), np.uint8), crop, screen


def lit_part(pixels):
    rows, columns = (np.flatnonzero(pixels[:, :, 0].any(axis=axis)) for axis in (1, 0))
    return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)


@pytest.mark.parametrize("seed", range(48))
def test_whatever_the_crop_turn_and_scale_a_box_maps_back_to_its_device_pixels(seed):
    rng, pixels, crop, screen = any_screen(seed)
    mark = box_within(crop, rng)
    pixels[mark.slices] = 255
    view = view_of(pixels, screen=screen, regions={"mark": list(mark)}, masks={"m": list(mark)})
    seen, view_pixel = lit_part(view.pixels), (crop.area * 3 / view.pixels.size) ** 0.5
    assert np.abs(np.subtract(seen.mapped(view.to_device), mark)).max() <= view_pixel + 1
    assert np.abs(np.subtract(mark.mapped(view.from_device), seen)).max() <= 1
    assert view.regions["mark"] == view.masked[0] == mark.mapped(view.from_device)


@pytest.mark.parametrize("seed", range(24))
def test_nothing_under_a_redaction_changes_any_pixel_of_the_view(seed):
    rng, pixels, crop, screen = any_screen(seed)
    secret = box_within(crop, rng)
    tables = {"screen": screen, "redact": {"secret": list(secret)}}
    without = view_of(pixels, **tables)
    pixels[secret.slices] = 255
    view = view_of(pixels, **tables)
    assert np.array_equal(view.pixels, without.pixels)
    assert view.redacted == (secret.mapped(view.from_device),)
    assert pixels[secret.slices].min() == 255


def test_a_quarter_turn_is_clockwise():
    pixels = np.zeros((480, 800, 3), np.uint8)
    pixels[:10, :20] = 255
    assert lit_part(view_of(pixels, screen={"rotate": 90}).pixels) == Box(470, 0, 480, 20)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("traits", [FRAMEBUFFER, PICTURE_FILE])
def test_a_screenshot_is_neither_shrunk_nor_copied(size, traits):
    pixels = np.zeros((size[1], size[0], 3), np.uint8)
    assert view_of(pixels, traits).pixels is pixels


def test_areas_follow_the_same_screen_to_another_resolution():
    tables = {"screen": {"size": [1280, 720]}, "redact": {"vin": [100, 50, "50%", 70]}}
    view = view_of(np.zeros((2160, 3840, 3), np.uint8), **tables)
    assert view.redacted == (Box(300, 150, 1920, 210),)


@pytest.mark.parametrize(
    ("screen", "message"),
    [({"size": [480, 800]}, "are for 480x800, but the screen is 800x480"), ({}, "does not fit")],
)
def test_a_redaction_that_would_miss_is_refused(screen, message):
    with pytest.raises(UsageError, match=message):
        view_of(np.zeros((480, 800, 3), np.uint8), screen=screen, redact={"a": [0, 700, 9, 790]})


def test_the_hierarchy_loses_the_words_and_states_under_a_redaction():
    tables = {"screen": {"rotate": 90}, "redact": {"vin": [100, 100, 300, 150]}}
    normaliser = Normaliser(Profile.model_validate(tables), FRAMEBUFFER)
    view = normaliser.view(Frame(np.zeros((480, 800, 3), np.uint8), 0.0))
    nodes = (
        Node(bounds=Box(0, 0, 800, 480), description="secret summary"),
        Node(bounds=Box(110, 110, 290, 140), parent=0, resource_id="secret", checked=True),
        Node(bounds=Box(0, 0, 0, 0), parent=1, text="secret, scrolled away"),
        Node(bounds=Box(290, 140, 600, 200), parent=0, text="secret", hint="secret"),
        Node(bounds=Box(100, 300, 300, 350), parent=0, text="Radio", checked=True),
    )
    kept = normaliser.redact(Hierarchy(nodes, "file"), view).nodes
    assert "secret" not in repr(kept)
    assert [node.checked for node in kept] == [False, False, False, False, True]
    assert kept[-1] == nodes[-1]
