"""A lease that other hosts can see: a Redis key that expires unless its holder renews it."""

import logging
import os
import socket
import threading

from device_agent._core.errors import UsageError

_log = logging.getLogger(__name__)
_ANSWER_S = 1.0
# Taking and renewing are one step, so a holder gets its key back from a Redis that restarted empty.
_CLAIM = """
local holder = redis.call('get', KEYS[1])
if holder and holder ~= ARGV[1] then return holder end
redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
return ARGV[1]"""
_RELEASE = "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end"


class RedisLease:
    def __init__(self, url: str, name: str, expiry_s: float) -> None:
        try:
            from redis import Redis, RedisError
            from redis.backoff import NoBackoff
            from redis.retry import Retry
        except ImportError:
            raise UsageError("Redis needs `pip install 'device_agent[farm]'`") from None
        try:
            self._redis = Redis.from_url(
                url,
                socket_timeout=_ANSWER_S,
                socket_connect_timeout=_ANSWER_S,
                retry=Retry(NoBackoff(), 0),
                decode_responses=True,
            )
        except ValueError as error:
            raise UsageError(f"redis_url: {error}") from None
        self._troubles = (RedisError, OSError)
        self._key = f"device_agent:v1:lease:{name}"
        self._token = f"process {os.getpid()} on {socket.gethostname()} #{os.urandom(8).hex()}"
        self._expiry_s = expiry_s
        self._released = threading.Event()
        self._renewer = threading.Thread(target=self._renew, daemon=True)
        self.trouble = ""
        """Why Redis did not answer the last time; empty if it did."""
        self.rival = ""
        """Who else holds the key. It stays set, since the device was then not ours alone."""

    def claim(self) -> None:
        expiry_ms = str(round(self._expiry_s * 1000))
        try:
            holder = str(self._redis.eval(_CLAIM, 1, self._key, self._token, expiry_ms))
        except self._troubles as error:
            self.trouble = str(error) or type(error).__name__
            return
        self.trouble = ""
        if holder != self._token:
            self.rival = holder.rpartition(" #")[0] or "another job"

    def keep(self) -> None:
        self._renewer.start()

    def release(self) -> None:
        self._released.set()
        if self._renewer.is_alive():
            self._renewer.join()
        try:
            self._redis.eval(_RELEASE, 1, self._key, self._token)
        except self._troubles:
            _log.debug("the lease is left to expire")
        self._redis.close()

    def _renew(self) -> None:
        while not self._released.wait(self._expiry_s / 10) and not self.rival:
            was_fine = not self.trouble
            self.claim()
            if was_fine and self.trouble:
                _log.warning("keeping the device without Redis: %s", self.trouble)
