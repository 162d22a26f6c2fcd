"""A Redis connection whose loss costs sharing, never a verdict."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from device_agent_protos.clock import SYSTEM_CLOCK, Clock, Deadline
from device_agent_protos.errors import InvalidInputError

if TYPE_CHECKING:
    from redis import Redis

_log = logging.getLogger(__name__)
_Value = TypeVar("_Value")

PREFIX = "device_agent:v1:"
_ANSWER_S = 1.0
_REST_S = 5.0


class SharedStore:
    def __init__(self, url: str, clock: Clock = SYSTEM_CLOCK) -> None:
        try:
            from redis import Redis, RedisError
            from redis.backoff import NoBackoff
            from redis.retry import Retry
        except ImportError:
            raise InvalidInputError("Redis needs `pip install 'device_agent[farm]'`") from None
        try:
            self._redis = Redis.from_url(
                url,
                socket_timeout=_ANSWER_S,
                socket_connect_timeout=_ANSWER_S,
                retry=Retry(NoBackoff(), 0),
            )
        except ValueError as error:
            raise InvalidInputError(f"redis_url: {error}") from None
        self._troubles = (RedisError, OSError)
        self._clock = clock
        self._resting: Deadline | None = None

    def use(self, shared: "Callable[[Redis], _Value]", alone: Callable[[], _Value]) -> _Value:
        """After a failure Redis is left alone for a while, so that few calls wait on it."""
        resting = self._resting
        if resting and not resting.expired:
            return alone()
        try:
            value = shared(self._redis)
        except self._troubles as error:
            if resting is None:
                _log.warning("going on without Redis: %s", error)
            self._resting = Deadline.after(_REST_S, self._clock)
            return alone()
        if resting:
            _log.info("Redis is back")
            self._resting = None
        return value
