import pytest

from device_agent._tools.triage.conclusion import bisect_code, compare
from device_agent._tools.triage.exact import chance_of_excess, rate_interval
from device_agent._tools.triage.tally import Tally


def failing(times, of=20):
    return Tally([1] * times + [0] * (of - times))


@pytest.mark.parametrize(
    ("head", "good", "verdict", "bisect"),
    [
        (20, 0, "regression", 1),
        (20, 20, "external", 125),
        (7, 0, "intermittent_regression", 1),
        (1, 0, "intermittent_regression", 1),
        (6, 5, "flaky", 0),
        (2, 12, "flaky", 0),
        (20, 18, "flaky", 0),
        (14, 3, "intermittent_regression", 1),
        (20, 5, "intermittent_regression", 1),
        (7, 20, "flaky", 0),
        (0, 0, "not_reproduced", 0),
        (0, 7, "not_reproduced", 0),
        (0, 20, "not_reproduced", 0),
    ],
)
def test_two_failure_counts_give_the_verdict(head, good, verdict, bisect):
    found = compare(failing(head), failing(good))
    assert (found, bisect_code(found, failing(head))) == (verdict, bisect)


def test_runs_without_a_result_are_counted_apart():
    tally = Tally([0, 0, 2, 3, 4, 125, 1, 5, 127, -9])
    assert (tally.passes, tally.no_result, tally.failures) == (2, 4, 4)
    assert tally.failure_rate == 4 / 6


def test_a_side_without_results_convicts_and_clears_nobody():
    blind = Tally([4] * 20)
    assert {compare(blind, failing(0)), compare(failing(20), blind)} == {"no_result"}
    barely = Tally([0] + [4] * 19)
    assert bisect_code(compare(barely, failing(0)), barely) == 125


def test_intervals_match_the_closed_forms():
    assert rate_interval(0, 20) == pytest.approx((0, 1 - 0.025 ** (1 / 20)))
    assert rate_interval(20, 20) == pytest.approx((0.025 ** (1 / 20), 1))
    assert rate_interval(1, 20)[0] == pytest.approx(1 - 0.975 ** (1 / 20))
    assert rate_interval(0, 0) == (0, 1)


def test_many_runs_overflow_nothing_and_approach_the_normal_curve():
    assert rate_interval(1000, 2000) == pytest.approx((0.478, 0.522), abs=0.001)
    assert chance_of_excess(1000, 2000, 1000, 2000) == pytest.approx(0.51, abs=0.01)


def test_the_exact_test_matches_the_tea_tasting_experiment():
    assert chance_of_excess(4, 4, 0, 4) == pytest.approx(1 / 70)
    assert chance_of_excess(3, 4, 1, 4) == pytest.approx(17 / 70)


def test_a_head_that_mostly_gave_no_result_is_not_cleared():
    assert compare(Tally([0] + [4] * 19), failing(0)) == "no_result"
