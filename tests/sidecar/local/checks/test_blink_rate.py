"""The rate of a blink, from frames that are taken at uneven times."""

import random

import pytest

from device_agent_sidecar.claims.model import Unparsed
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.local.checks.looks.blink_rate import check_rate


def verdict(true_hertz, claimed_hertz, capture_s, *, seed, seconds=12, lit_share=0.5):
    rng, times_s, shown = random.Random(seed), [0.0], []
    phase = rng.random()
    while times_s[-1] < seconds:
        seen_s = times_s[-1] + rng.uniform(0, capture_s)
        shown.append((phase + seen_s * true_hertz) % 1 < lit_share)
        times_s.append(times_s[-1] + capture_s * rng.uniform(1, 1.5))
    finding = check_rate(shown, times_s[:-1], claimed_hertz, "it", ())
    return None if finding.cause else finding.truth > 0.5


@pytest.mark.parametrize("capture_s", [0.06, 0.12])
@pytest.mark.parametrize(("hertz", "true"), [(1, True), (0.95, True), (0.5, False), (1.5, False)])
def test_a_rate_is_measured(hertz, true, capture_s):
    assert {verdict(hertz, 1, capture_s, seed=seed) for seed in range(20)} == {true}


@pytest.mark.parametrize("seconds", [6, 12])
@pytest.mark.parametrize("capture_s", [0.06, 0.15, 0.19, 0.26, 0.5])
def test_a_fast_blink_never_passes_for_a_slow_one(capture_s, seconds):
    for seed in range(300):
        hertz, share = 1.21 + seed / 60, (0.3, 0.5, 0.7)[seed % 3]
        assert not verdict(hertz, 1, capture_s, seed=seed, seconds=seconds, lit_share=share), hertz


def test_a_short_series_is_not_enough():
    assert verdict(1, 1, 0.06, seed=0, seconds=3) is None


@pytest.mark.parametrize("rate", ["at 90 km/h", "at 2", "at 0 Hz", "at 2 kHz"])
def test_only_hertz_is_a_rate(rate):
    assert isinstance(parse(f'"Door open" blinks {rate}'), Unparsed)
