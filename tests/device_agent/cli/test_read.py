"""`device_agent read` and `Device.read`."""

import dataclasses
from pathlib import Path

import pytest

from device_agent import ClaimFailed, ClaimInconclusive, Result, UsageError
from tests.support.judging import lines
from tests.support.providers import ProviderServer, reads
from tests.support.records import command


@pytest.fixture
def picture(sidecar_address):
    lines("Range: 412 km", "Profile: Anna").image.save("trip.png")
    return ("--image", "trip.png")


def test_json_has_the_keys_of_assert_and_the_value(picture):
    ended = command("read", "Range", '"Profile"', *picture, "--json")
    keys = ("verdict", "text", "number", "unit", "entries")
    assert [[one[key] for key in keys] for one in ended.objects] == [
        ["pass", "412 km", 412, "km", None],
        ["pass", "Anna", None, None, None],
    ]
    assert {field.name for field in dataclasses.fields(Result)} < set(ended.objects[0])
    assert ended.code == 0
    assert command("read", "Range", *picture).out.startswith("READ  Range\n  = 412 km\n")


def test_doubt_exits_3_with_evidence_and_no_ticket(picture):
    ended = command("read", "Volume", *picture, "--json")
    (doubt,) = ended.objects
    assert (ended.code, doubt["text"], doubt["ticket"]) == (3, None, None)
    assert Path(doubt["evidence"], "result.json").exists()
    assert command("history").code == 0


def test_a_critical_value_with_one_witness_is_withheld(picture):
    (doubt,) = command("read", "Range", *picture, "--critical", "--json").objects
    assert (doubt["cause"], doubt["text"], doubt["number"]) == ("needs_second_witness", None, None)


@pytest.mark.parametrize("wanted", [(), (" ",), ('the value of ""',)])
def test_nothing_to_read_is_bad_usage(picture, wanted):
    assert command("read", *wanted, *picture).code == 2


def test_a_model_is_asked_only_when_it_is_named(cli):
    lines("Jazz", "News").image.save("radio.png")
    arguments = ("read", "whatever sounds nice", "--image", "radio.png")
    with ProviderServer(reads(["Jazz", "News"])) as provider:
        assert cli(*arguments, env=provider.environment).returncode == 3
        assert not provider.requests
        run = cli(*arguments, "--model", "openai:stand-in", env=provider.environment)
    assert (run.returncode, run.stdout.splitlines()[1:3]) == (0, ["  = Jazz", "  = News"])


def test_a_device_reads_before_and_after_an_action(car, unit):
    car.state.open("climate")
    before = unit.read("the temperature")
    assert (before.text, before.number, before.unit) == ("21.5°C", 21.5, "°C")
    unit.tap("Warmer")
    assert unit.read("the temperature").number == before.number + 0.5
    with pytest.raises(dataclasses.FrozenInstanceError):
        before.number = 0


@pytest.mark.parametrize("no_hierarchy", [False, True])
def test_a_display_reads_a_critical_value(car, drive, no_hierarchy):
    reading = drive(car, no_hierarchy=no_hierarchy).display("cluster").read("Range", critical=True)
    assert (reading.number, "3 fresh frames" in reading.reason) == (412, no_hierarchy)


def test_a_device_raises_in_doubt(unit):
    with pytest.raises(ClaimInconclusive) as raised:
        unit.read("the tyre pressure", wait=0)
    assert (raised.value.result.text, raised.value.result.ticket) == (None, None)
    with pytest.raises(UsageError):
        unit.read("")


def test_a_crash_withdraws_the_value(car, unit):
    car.state.open("climate")
    unit.read("the time")
    car.crash()
    with pytest.raises(ClaimFailed) as raised:
        unit.read("the time")
    assert raised.value.result.text is None
