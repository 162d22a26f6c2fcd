import tomllib
from pathlib import Path

import pytest

from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from device_agent._profiles.library import Library
from device_agent_protos.geometry import Box
from tests.support.profiles import write_profile

STORED = Path(__file__).parents[2] / "formats" / "v1" / "profile.toml"


def load(name):
    return Library.of(load_settings()).load(str(name))


def test_a_profile_of_the_first_format_keeps_every_value():
    read = load(STORED).model_dump(mode="json", exclude_none=True)
    written = tomllib.loads(STORED.read_text())
    written["displays"] |= {"passenger": {"id": 3}, "rear": {"name": "Rear*"}}
    written["colour"]["night"] |= {"black": [0, 0, 0], "gamma": 1}
    written["settle"] |= {"max_gap_s": 0.5}
    written["regions"] = load("generic").model_dump(mode="json")["regions"] | written["regions"]
    assert read == written


def test_a_file_inherits_key_by_key_but_not_what_its_parent_is_for():
    write_profile("mine", 'extends = "aftermarket-800x480"\n[settle]\nquiet_s = 1\n')
    profile = load("mine")
    assert (profile.settle.quiet_s, profile.settle.max_s) == (1, 8)
    assert (profile.match, profile.description) == (None, "")
    assert profile.regions["left_half"].on((800, 480)) == Box(0, 0, 400, 480)


def test_a_users_file_may_extend_the_shipped_one_that_it_hides():
    write_profile("4k", 'extends = "4k"\nno_hierarchy = true\n')
    assert (load("4K").no_hierarchy, load("4k").settle.max_s) == (True, 10)


def test_a_parent_file_is_found_beside_its_child():
    write_profile("base", "[redact]\nvin = [0, 0, 9, 9]\n", "工作台")
    assert "vin" in load(write_profile("child", 'extends = "base.toml"\n', "工作台")).redact


def test_the_projects_profile_hides_the_one_in_the_home_folder(home):
    write_profile("bench", 'description = "home"', home / "hw_profiles")
    assert load("bench").description == "home"
    write_profile("bench", 'description = "project"')
    assert load("bench").description == "project"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_notepad_saves_it(encoding):
    Path("a.toml").write_bytes('[regions]\r\n"空调" = [0, 0, 10, 20]\r\n'.encode(encoding))
    assert load("a.toml").regions["空调"].on((99, 99)) == Box(0, 0, 10, 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[settle]\nquiet = 1", r":2: settle.quiet: unknown key; did you mean 'quiet_s'"),
        ("[redacts]\na = [0, 0, 1, 1]", r":1: redacts: unknown key; did you mean 'redact'"),
        ("[settle]\nquiet_s = -1", r":2: settle.quiet_s: .*greater than or equal to 0"),
        ("[settle]\nquiet_s = nan", r":2: settle.quiet_s: .*finite"),
        ("[settle]\nquiet_s = 9", r":1: settle: quiet_s must be less than max_s"),
        ("[redact]\nvin = [500, 40, 200, 30]", r":2: redact.vin: is empty; .* not a width"),
        ("[masks]\nclock = [0, 0, 0.5, 0.5]", r":2: masks.clock: must be \[left, top"),
        ('[masks]\nclock = [0, 0, "120%", 9]', r":2: masks.clock: a percentage must be"),
        ("[screen]\nrotate = 45", r":2: screen.rotate: .*0, 90, 180 or 270"),
        ("[screen]\nsize = [30000, 30000]", r":2: screen.size: is over the limit"),
        ("[displays]\nrear = {}", r":2: displays.rear: needs one of id"),
        ("[camera]\ncorners = [[0,0],[99,0],[0,99],[99,99]]", r":2: camera.corners: must go top"),
        ('\nextends = "phon"', r":2: extends: no profile 'phon'; did you mean 'phone'"),
        ('extends = "bad.toml"', r":1: extends: bad.toml ends up extending itself"),
        ("[settle\n", r":1: not valid TOML"),
    ],
)
def test_a_mistake_is_reported_with_its_file_line_and_key(text, message):
    with pytest.raises(UsageError, match=r"bad\.toml" + message):
        load(write_profile("bad", text))


def test_a_mistake_in_a_parent_is_blamed_on_the_parent():
    write_profile("parent", "[glare]\nblown_level = 3")
    with pytest.raises(UsageError, match=r"parent\.toml:2: glare\.blown_level"):
        load(write_profile("child", 'extends = "parent"'))
