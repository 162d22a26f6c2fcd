"""The verdict cache in Redis."""

import struct
from typing import TYPE_CHECKING, cast

from device_agent_sidecar.cloud.cache import KEEP_S, CachedVerdict, VerdictCache
from device_agent_sidecar.service.shared.store import PREFIX, SharedStore

if TYPE_CHECKING:
    from redis import Redis

_BY_AGE = f"{PREFIX}verdicts"
_STORED_AT = struct.Struct("!d")


class SharedVerdicts:
    """`own` holds only what was decided while Redis was away."""

    def __init__(self, store: SharedStore, own: VerdictCache, *, max_entries: int) -> None:
        self._store = store
        self._own = own
        self._max_entries = max_entries

    def get(self, key: str) -> CachedVerdict | None:
        if not self._max_entries:
            return None
        return self._store.use(lambda redis: _read(redis, key), lambda: self._own.get(key))

    def put(self, key: str, entry: CachedVerdict) -> None:
        if self._max_entries:
            self._store.use(
                lambda redis: self._write(redis, key, entry), lambda: self._own.put(key, entry)
            )

    def forget(self, key: str) -> None:
        self._own.forget(key)
        self._store.use(lambda redis: redis.delete(_name(key)), lambda: 0)

    def _write(self, redis: "Redis", key: str, entry: CachedVerdict) -> None:
        batch = redis.pipeline()
        batch.set(_name(key), _STORED_AT.pack(entry.stored_unix_s) + entry.result, ex=int(KEEP_S))
        batch.zadd(_BY_AGE, {_name(key): entry.stored_unix_s})
        batch.zrange(_BY_AGE, 0, -self._max_entries - 1)
        batch.zremrangebyrank(_BY_AGE, 0, -self._max_entries - 1)
        if oldest := batch.execute()[2]:
            redis.delete(*oldest)


def _read(redis: "Redis", key: str) -> CachedVerdict | None:
    data = cast(bytes | None, redis.get(_name(key)))
    return CachedVerdict(data[_STORED_AT.size :], *_STORED_AT.unpack_from(data)) if data else None


def _name(key: str) -> str:
    return f"{PREFIX}verdict:{key}"
