"""Answers a repeated request id with the first answer, so that a retry costs no second vote."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future

from device_agent_protos.clock import Deadline
from device_agent_protos.v1.judge_pb2 import JudgeResponse

_KEEP_S = 300.0
_KEEP_COUNT = 1_000


class Repeats:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._answers: OrderedDict[str, tuple[Deadline, Future[JudgeResponse]]] = OrderedDict()

    def answer(
        self, key: str, judge: Callable[[], JudgeResponse], deadline: Deadline
    ) -> JudgeResponse:
        """Raises TimeoutError if the first call with this key outlasts the deadline."""
        mine: Future[JudgeResponse] = Future()
        with self._lock:
            self._forget_old()
            _, first = self._answers.setdefault(key, (Deadline.after(_KEEP_S), mine))
        if first is mine:
            try:
                mine.set_result(judge())
            except Exception as error:
                mine.set_exception(error)
                with self._lock:
                    self._answers.pop(key, None)
        return first.result(deadline.remaining_s)

    def _forget_old(self) -> None:
        while self._answers:
            expiry, _ = next(iter(self._answers.values()))
            if len(self._answers) < _KEEP_COUNT and not expiry.expired:
                return
            self._answers.popitem(last=False)
