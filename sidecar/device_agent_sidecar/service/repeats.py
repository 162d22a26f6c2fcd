"""Answers a repeated request id with the first answer, so that a retry costs no second vote."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from device_agent_protos.clock import Deadline
from device_agent_protos.v1.judge_pb2 import JudgeRequest, JudgeResponse
from device_agent_sidecar.service.shared.answers import SharedAnswers
from device_agent_sidecar.service.shared.store import SharedStore

_KEEP_S = 300.0
_KEEP_COUNT = 1_000


class Repeats:
    def __init__(self, store: SharedStore | None) -> None:
        self._shared = SharedAnswers(store, keep_s=_KEEP_S) if store else None
        self._lock = threading.Lock()
        self._answers: OrderedDict[str, tuple[Deadline, Future[JudgeResponse]]] = OrderedDict()

    def answer(
        self, request: JudgeRequest, judge: Callable[[], JudgeResponse], deadline: Deadline
    ) -> JudgeResponse:
        """Raises TimeoutError if the first call outlasts this one's deadline."""
        if not request.request_id:
            return judge()
        # All of it is in the key, so a careless caller's reused id cannot borrow a verdict.
        key = hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()
        if self._shared:
            judge = partial(self._shared.answer, key, judge, deadline)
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
