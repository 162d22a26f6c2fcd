"""A repeated request gets the first answer, whichever replica it reaches."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from device_agent_protos.clock import Deadline
from device_agent_protos.v1.judge_pb2 import JudgeResponse
from device_agent_sidecar.service.shared.store import PREFIX, SharedStore

if TYPE_CHECKING:
    from redis import Redis

_AT_WORK = b""
# A dead replica's mark lapses this soon, and a waiting repeat then does the work.
_MARK_MS = 3_000
_RENEW_S = 0.75
_POLL_S = 0.05


class SharedAnswers:
    def __init__(self, store: SharedStore, *, keep_s: float) -> None:
        self._store = store
        self._keep_s = int(keep_s)

    def answer(
        self, key: str, judge: Callable[[], JudgeResponse], deadline: Deadline
    ) -> JudgeResponse:
        """Raises TimeoutError if another replica is still at work at the deadline."""
        name = f"{PREFIX}request:{key}"
        while (
            found := self._store.use(lambda r: _mark_or_read(r, name), lambda: None)
        ) is not None:
            if found != _AT_WORK:
                return JudgeResponse.FromString(found)
            if deadline.expired:
                raise TimeoutError
            deadline.sleep(_POLL_S)
        try:
            with self._renewing(name):
                response = judge()
        except Exception:
            self._tell(lambda redis: redis.delete(name))
            raise
        self._tell(lambda redis: redis.set(name, response.SerializeToString(), ex=self._keep_s))
        return response

    @contextmanager
    def _renewing(self, name: str) -> Iterator[None]:
        done = threading.Event()

        def renew() -> None:
            while not done.wait(_RENEW_S):
                self._tell(lambda redis: redis.pexpire(name, _MARK_MS))

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _tell(self, command: "Callable[[Redis], object]") -> None:
        self._store.use(command, lambda: None)


def _mark_or_read(redis: "Redis", name: str) -> bytes | None:
    """None when the work is this replica's to do."""
    if redis.set(name, _AT_WORK, nx=True, px=_MARK_MS):
        return None
    return cast(bytes | None, redis.get(name)) or _AT_WORK
