"""What the vendors' providers share: a hard time limit, and learning what a server refuses."""

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from concurrent.futures import Future
from typing import ClassVar

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_sidecar.cloud.providers.base import CallFailed, Prompt, Reply
from device_agent_sidecar.cloud.providers.failures import not_a_reply, timed_out


class NegotiatingProvider(ABC):
    OPTIONAL: ClassVar[Mapping[str, str]]
    """Parts of a request that some servers refuse, each with the words that they refuse it in."""

    def __init__(self) -> None:
        self._refused: frozenset[str] = frozenset()

    def complete(self, prompt: Prompt, timeout_s: float) -> Reply:
        """HTTP time-outs restart with every byte, so a trickling server needs this outer one."""
        reply: Future[Reply] = Future()

        def work() -> None:
            try:
                reply.set_result(self._negotiate(prompt, Deadline.after(timeout_s)))
            except Exception as error:
                reply.set_exception(error)

        threading.Thread(target=work, name="provider-call", daemon=True).start()
        try:
            return reply.result(timeout_s)
        except TimeoutError:
            raise timed_out(timeout_s) from None
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            # The SDKs hand over whatever came with a 200, a proxy's login page included.
            raise not_a_reply(error) from error

    @abstractmethod
    def _send(self, prompt: Prompt, refused: Set[str], timeout_s: float) -> Reply:
        """One request without the refused parts."""

    def _negotiate(self, prompt: Prompt, deadline: Deadline) -> Reply:
        """A refused request is not billed, so it is mended and sent again in the same attempt."""
        refused = self._refused
        while True:
            try:
                reply = self._send(prompt, refused, deadline.remaining_s)
            except CallFailed as failure:
                part = self._refused_part(failure, refused)
                if part is None or deadline.expired:
                    raise
                refused |= {part}
            else:
                self._refused |= refused
                return reply

    def _refused_part(self, failure: CallFailed, refused: Set[str]) -> str | None:
        if failure.cause is not Cause.REJECTED or failure.status not in (400, 422):
            return None
        said = failure.message
        named = (part for part, words in self.OPTIONAL.items() if re.search(words, said, re.I))
        return next((part for part in named if part not in refused), None)
