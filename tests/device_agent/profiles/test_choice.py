import pytest

from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from device_agent._core.source import CAMERA, FRAMEBUFFER
from device_agent._devices.camera.capture import public_name
from device_agent._profiles import choose_profile
from tests.support.profiles import write_profile

AUTOMOTIVE = {"ro.build.characteristics": "emulator,automotive"}
BENCH = AUTOMOTIVE | {"ro.product.model": "Bench 7"}
MATCHES_BENCH = '[match.properties]\nro.product.model = "bench*"\n'


def chosen(size, properties=None, *, name=None, traits=FRAMEBUFFER, camera="", **flags):
    settings = load_settings(**flags)
    return choose_profile(
        name,
        settings=settings,
        properties=properties or {},
        size=size,
        traits=traits,
        source_name=public_name(camera),
    )


@pytest.mark.parametrize(
    ("size", "properties", "name"),
    [
        ((1080, 2400), {}, "phone"),
        ((1408, 792), AUTOMOTIVE, "aaos-landscape"),
        ((1920, 720), AUTOMOTIVE, "aaos-landscape"),
        ((1080, 1920), AUTOMOTIVE, "aaos-portrait"),
        ((1920, 720), {}, "aftermarket-1920x720"),
        ((800, 480), {}, "aftermarket-800x480"),
        ((10080, 298), AUTOMOTIVE, "ultra-wide"),
        ((3840, 2160), AUTOMOTIVE, "4k"),
        ((1000, 1000), {}, "generic"),
    ],
)
def test_a_shipped_profile_is_picked_by_size_and_properties(size, properties, name):
    assert chosen(size, properties).name == name


def test_the_cluster_and_the_camera_have_profiles_of_their_own():
    assert chosen((1920, 720), AUTOMOTIVE, display="Cluster").name == "cluster"
    assert chosen((1920, 1080), traits=CAMERA).name == "camera-rig"


def test_a_users_match_outranks_every_shipped_one_but_only_where_it_holds():
    write_profile("bench", MATCHES_BENCH)
    assert chosen((3840, 2160), BENCH).name == "bench"
    assert chosen((3840, 2160), AUTOMOTIVE).name == "4k"
    assert chosen((3840, 2160), BENCH, name="phone").name == "phone"


def test_two_equal_matches_are_refused_until_one_has_priority():
    write_profile("a", MATCHES_BENCH)
    write_profile("b", MATCHES_BENCH)
    with pytest.raises(UsageError, match=r"a\.toml and .*b\.toml match equally well"):
        chosen((800, 480), BENCH)
    write_profile("b", "[match]\npriority = 1\n" + MATCHES_BENCH)
    assert chosen((800, 480), BENCH).name == "b"


def test_a_broken_file_is_not_skipped_since_it_might_redact():
    write_profile("bench", MATCHES_BENCH + "[redact]\nvin = [0, 0]")
    with pytest.raises(UsageError, match=r"redact\.vin"):
        chosen((800, 480), BENCH)


def test_a_named_display_takes_its_own_profile_and_keeps_the_devices_rules():
    rear = '[displays]\nrear = { id = 4, profile = "ultra-wide" }\n'
    write_profile("bench", "no_hierarchy = true\n" + MATCHES_BENCH + rear)
    for display in ("rear", "4"):
        profile = chosen((800, 480), BENCH, display=display)
        assert (profile.name, profile.no_hierarchy) == ("ultra-wide", True)
        assert profile.displays["rear"].id == 4


def test_a_stream_is_matched_without_its_password():
    write_profile("rig", '[match]\ncamera = "rtsp://192.0.2.9/live"')
    assert chosen(None, traits=CAMERA, camera="rtsp://me:pw@192.0.2.9/live?k=1").name == "rig"
    assert chosen(None, traits=CAMERA, camera="rtsp://192.0.2.8/live").name == "camera-rig"


def test_a_camera_raises_the_noise_thresholds_that_a_profile_leaves_unset():
    write_profile("rig", "[settle]\nmin_changed_pixels = 2")
    by_camera, by_adb = (chosen(None, name="rig", traits=t).settle for t in (CAMERA, FRAMEBUFFER))
    assert by_camera.pixel_threshold > by_adb.pixel_threshold
    assert by_camera.min_changed_pixels == 2
