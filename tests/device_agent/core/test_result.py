import pytest

from device_agent._core.errors import ClaimNotPassed
from device_agent._core.result import Result, Verdict, overall


@pytest.mark.parametrize(
    ("verdicts", "exit_code"),
    [
        ("pass pass", 0),
        ("pass inconclusive", 3),
        ("inconclusive error", 4),
        ("error fail inconclusive", 1),
        ("", 3),
    ],
)
def test_a_fail_outranks_an_error_which_outranks_doubt(verdicts, exit_code):
    assert overall(map(Verdict, verdicts.split())).exit_code == exit_code


@pytest.mark.parametrize("verdict", [Verdict.FAIL, Verdict.INCONCLUSIVE, Verdict.ERROR])
def test_only_a_pass_is_true_and_only_a_fail_is_an_assertion_error(verdict):
    result = Result(claim="x", verdict=verdict)
    assert not result
    with pytest.raises(ClaimNotPassed) as raised:
        result.raise_unless_passed()
    assert isinstance(raised.value, AssertionError) == (verdict is Verdict.FAIL)
