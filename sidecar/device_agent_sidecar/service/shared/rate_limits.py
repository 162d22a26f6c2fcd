"""One window of provider calls for all replicas."""

import uuid
from typing import cast

from device_agent_sidecar.cloud.rate_limits import RateLimits
from device_agent_sidecar.service.shared.store import PREFIX, SharedStore

# Gives the milliseconds to wait. The clock is Redis's, since the replicas' clocks may differ.
_TAKE = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - 60000)
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[1]) then
  return redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] + 60000 - now
end
redis.call('ZADD', KEYS[1], now, ARGV[2])
redis.call('PEXPIRE', KEYS[1], 60000)
return 0
"""


class SharedRateLimits:
    def __init__(self, store: SharedStore, own: RateLimits) -> None:
        self._store = store
        self._own = own

    def take(self, model: str, per_minute: int) -> float:
        arguments = (f"{PREFIX}calls:{model}", str(per_minute), uuid.uuid4().hex)
        return self._store.use(
            lambda redis: cast(int, redis.eval(_TAKE, 1, *arguments)) / 1000,
            lambda: self._own.take(model, per_minute),
        )
