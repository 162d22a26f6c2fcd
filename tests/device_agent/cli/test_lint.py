from pathlib import Path

import pytest

from tests.support.profiles import write_profile
from tests.support.records import command

pytestmark = pytest.mark.usefixtures("sidecar_address")


def test_claims_that_parse_need_no_model():
    ended = command("lint", "Bluetooth is off", "车速不超过 60 km/h")
    assert ended.code == 0
    assert 'read as: not (the control "Bluetooth" is on)' in ended.out
    assert ended.out.endswith("0 of 2 will need a model\n")


def test_a_claim_that_needs_a_model_gets_wording_that_does_not():
    ended = command("lint", "--json", 'the driver is warned about "Low fuel" in good time')
    [advice] = ended.objects
    assert (ended.code, advice["local"]) == (3, False)
    suggested = advice["suggestions"][-1].partition(": ")[2]
    assert suggested == '"Low fuel" is visible'
    assert command("lint", suggested).code == 0


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("Bluetooth is on", "Bluetooth"),
        ("the cabin temperature is 21°C", "cabin"),
        ('the weather card shows "Leeds"', "weather"),
    ],
)
def test_it_says_which_label_an_answer_depends_on(claim, label):
    [advice] = command("lint", "--json", claim).objects
    assert advice["suggestions"] == [
        f'the answer depends on finding the label "{label}" on the screen'
    ]


def test_a_place_is_local_once_the_profile_names_it():
    claim = '"Sunnyvale" is on the dashboard'
    assert command("lint", claim).code == 3
    write_profile("bench", "[regions]\ndashboard = [0, 0, '50%', '100%']\n")
    assert command("lint", "--profile", "bench", claim).code == 0


def test_a_flows_claims_are_named_by_their_line():
    flow = "steps:\n  - tap: Media\n  - expect: ${what} is on\n  - expect: it all looks right\n"
    Path("media.yaml").write_text(flow, encoding="utf-8")
    first, second = command("lint", "--json", "--var", "what=Shuffle", "media.yaml").objects
    assert (first["claim"], first["place"], first["local"]) == (
        "Shuffle is on",
        "media.yaml:3",
        True,
    )
    assert (second["place"], second["local"]) == ("media.yaml:4", False)


def test_a_folder_of_flows_gives_its_offline_share():
    Path("night").mkdir()
    Path("night/a.yaml").write_text("steps:\n  - expect: Wi-Fi is on\n  - expect: it looks right\n")
    assert "50% can run offline\n" in command("lint", "night").out
    assert command("lint", f'"{"long " * 100}" is visible').code == 0


def test_a_long_file_from_windows_is_linted_whole():
    claims = [f'"Track {number}" is visible' for number in range(300)]
    Path("claims.txt").write_bytes("\r\n".join(["# tracks", *claims]).encode("utf-16"))
    ended = command("lint", "--json", "--claims", "claims.txt")
    assert [advice["claim"] for advice in ended.objects] == claims


@pytest.mark.parametrize("arguments", [[], [" "], ["gone.yaml"], ["--var", "x", "a.yaml"]])
def test_bad_usage_gets_one_line(arguments):
    ended = command("lint", *arguments)
    assert (ended.code, ended.out, len(ended.err.splitlines())) == (2, "", 1)
