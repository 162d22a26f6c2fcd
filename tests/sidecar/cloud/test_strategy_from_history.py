"""From an assertion's recorded attempts, over gRPC, to what a provider is asked next."""

import pytest

from device_agent._checking.checker import Checker, CheckOptions
from device_agent._checking.sources import StillSource
from device_agent._core.settings import Settings
from device_agent._results.recorder import Recorder
from device_agent_protos import pictures
from tests.support.cloud import CLAIM, drawn
from tests.support.providers import Status, Text, says
from tests.support.services import CENTRAL_TOKEN

TIMED_OUT = Status(504, "", {"retry-after": "0"})


@pytest.fixture
def check(central, home, tmp_path):
    """Each call is a run of its own, as a later night's would be."""
    provider, address = central
    (tmp_path / "map.png").write_bytes(pictures.encode_png(drawn()))

    def run(*replies, claim=CLAIM, assertion_id=None, attempts=None):
        provider.play(*replies)
        settings = Settings(
            home=home,
            sidecar=address,
            sidecar_token=CENTRAL_TOKEN,
            models=["openai:a"],
            no_cache=True,
            evidence="none",
            attempts=attempts,
        )
        options = CheckOptions(assertion_id=assertion_id, skip_precheck=True)
        source = StillSource.read(tmp_path / "map.png", None)
        with Recorder(settings) as recorder:
            checker = Checker(source, settings, history=recorder)
            return recorder.finish(*next(checker.check_with_trails([claim], options)))

    return run


def test_frequent_network_errors_earn_five_attempts_from_two_seconds(check):
    for _ in range(3):
        check(TIMED_OUT, says("pass"))
    result = check(Status(504), *[Text("garbled")] * 3, says("pass"))
    assert (result.verdict, result.cloud_calls) == ("pass", 5)
    assert result.attempts[1].started_unix_s - result.attempts[0].started_unix_s >= 2
    assert check(Text("garbled"), claim="another claim").cloud_calls == 3
    assert check(Text("garbled"), attempts=2).cloud_calls == 2


def test_disagreement_earns_four_attempts_with_prompt_variants_and_survives_rewording(check):
    for verdict in ("pass", "fail", "pass", "fail", "pass"):
        check(says(verdict), assertion_id="calm")
    result = check(says("unsure"), claim="the map is quiet", assertion_id="calm")
    assert ["criteria" in each.prompt for each in result.attempts] == [False, True, True, True]
    assert check(says("unsure")).cloud_calls == 3
