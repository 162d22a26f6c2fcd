"""What replicas share, against a real Redis."""

import time

import pytest

from device_agent._checking.client import SidecarClient
from device_agent._core.settings import Settings
from device_agent_protos.clock import SYSTEM_CLOCK, Deadline, VirtualClock
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import JudgeRequest, JudgeResponse
from device_agent_protos.v1.sidecar_pb2_grpc import SidecarStub
from device_agent_sidecar.cloud.cache import CachedVerdict, SqliteCache
from device_agent_sidecar.cloud.rate_limits import LocalRateLimits
from device_agent_sidecar.service.shared.answers import SharedAnswers
from device_agent_sidecar.service.shared.rate_limits import SharedRateLimits
from device_agent_sidecar.service.shared.store import PREFIX, SharedStore
from device_agent_sidecar.service.shared.verdicts import SharedVerdicts
from tests.support.providers import ProviderServer, says
from tests.support.screens import Canvas
from tests.support.services import RedisServer, ServedSidecar

MODEL = "openai:stand-in"


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield server


def test_replicas_share_one_rate_limit_and_keep_their_own_without_redis(redis):
    one, other = (
        SharedRateLimits(SharedStore(redis.url), LocalRateLimits(SYSTEM_CLOCK)) for _ in range(2)
    )
    assert (one.take(MODEL, 2), other.take(MODEL, 2)) == (0, 0)
    assert 0 < one.take(MODEL, 2) <= 60
    redis.stop()
    assert [one.take(MODEL, 2) > 0 for _ in range(3)] == [False, False, True]


def test_the_shared_cache_is_bounded_and_comes_back_with_redis(redis, tmp_path):
    clock, now = VirtualClock(), time.time()
    own = SqliteCache(tmp_path / "own.sqlite", max_entries=2)
    cache = SharedVerdicts(SharedStore(redis.url, clock), own, max_entries=2)
    for age, key in enumerate("abc"):
        cache.put(key, CachedVerdict(key.encode(), now + age))
    assert [cache.get(key) for key in "abc"] == [
        None,
        CachedVerdict(b"b", now + 1),
        CachedVerdict(b"c", now + 2),
    ]
    redis.stop()
    cache.put("d", CachedVerdict(b"d", now))
    assert cache.get("d") == CachedVerdict(b"d", now)
    redis.start()
    clock.sleep(60)
    cache.put("e", CachedVerdict(b"e", now))
    assert SharedVerdicts(SharedStore(redis.url), own, max_entries=2).get("e") == CachedVerdict(
        b"e", now
    )
    assert own.get("e") is None


def test_a_repeat_does_the_work_that_a_dead_replica_left(redis):
    store = SharedStore(redis.url)
    store.use(lambda client: client.set(f"{PREFIX}request:key", b"", px=300), pytest.fail)
    answer = JudgeResponse(results=[{"reason": "taken over"}])
    assert (
        SharedAnswers(store, keep_s=60).answer("key", lambda: answer, Deadline.after(60)) == answer
    )


def test_two_replicas_share_answers_and_outlive_redis_and_each_other(redis, tmp_path):
    def request(text, request_id, **cloud):
        canvas = Canvas()
        canvas.text(text, 60, 60)
        return JudgeRequest(
            request_id=request_id,
            claims=[{"text": "the layout feels calm and welcoming"}],
            screen=canvas.screen(),
            cloud={"models": [MODEL], **cloud},
        )

    def ask(replica, message):
        with replica.channel() as channel:
            return SidecarStub(channel).Judge(message, timeout=120).results[0]

    with ProviderServer(says("pass")) as provider:
        env = {**provider.environment, "DEVICE_AGENT_REDIS_URL": redis.url}
        with (
            ServedSidecar(tmp_path / "a", "--model", MODEL, env=env) as one,
            ServedSidecar(tmp_path / "b", "--model", MODEL, env=env) as other,
        ):
            assert ask(one, request("Radio", "1")).decided_by == verdict_pb2.DECIDER_CLOUD
            assert ask(other, request("Radio", "2")).decided_by == verdict_pb2.DECIDER_CACHE
            repeated = request("Radio", "3", bypass_cache=True)
            assert ask(one, repeated) == ask(other, repeated)
            assert len(provider.requests) == 2

            redis.stop()
            with SidecarClient(Settings(sidecar=f"{one.address},{other.address}")) as client:
                for number in range(4):
                    if number == 2:
                        one.process.kill()
                    response = client.judge(request(f"Song {number}", "4"), Deadline.after(120))
                    assert response.results[0].verdict == verdict_pb2.VERDICT_PASS
